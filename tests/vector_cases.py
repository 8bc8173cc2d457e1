"""The conformance vectors, whose answers come from Golly 3.3."""

import hashlib
import json
from pathlib import Path

FAMILIES = ("life", "life-huge", "life-like", "torus", "plane")
_ALL = json.loads((Path(__file__).parent / "data" / "evolve.json").read_text(encoding="utf-8"))
EVOLVE = [case for case in _ALL if case["family"] in FAMILIES]


def check(case, outcome):
    found = {**outcome, "sha256": hashlib.sha256(outcome["listing"].encode()).hexdigest()}
    keys = [key for key in ("population", "width", "height", "sha256") if key in case]
    assert {key: found[key] for key in keys} == {key: case[key] for key in keys}
