from pathlib import Path

import pytest

import vector_cases
import vectors

SOURCE = Path(vectors.__file__).read_text(encoding="utf-8")


@pytest.mark.parametrize("case", vector_cases.EVOLVE, ids=lambda case: case["name"])
def test_evolves_as_golly_does(shared_app, case):
    vector_cases.check(case, shared_app.python(SOURCE + "outcome(case)", case=case))
