import pytest

import vector_cases
import vectors
from playlife.compiler import bounds_checked


@pytest.mark.parametrize("case", vector_cases.EVOLVE + vector_cases.MODERN, ids=lambda case: case["name"])
def test_evolves_as_golly_does(case):
    vector_cases.check(case, vectors.outcome(case))


@pytest.mark.parametrize("case", vector_cases.EVOLVE, ids=lambda case: case["name"])
def test_evolves_within_its_arrays(case):
    with bounds_checked():
        vector_cases.check(case, vectors.outcome(case))


@pytest.mark.parametrize("case", vector_cases.READ, ids=lambda case: case["name"])
def test_is_read_or_refused(case):
    vector_cases.check_readings(case, vectors.readings(case))
