"""The boards of programming exercises, pasted into the page."""

import json
from pathlib import Path

import pytest

import playlife

CASES = json.loads((Path(__file__).parents[3] / "data/read-exercises.json").read_bytes())


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_paste_opens_what_the_library_reads(page, case):
    page.send("paste", text=case["text"])
    expected = playlife.read(case["text"])
    assert (page.status["rule"], int(page.status["population"])) == (case["rule"], expected.population)
