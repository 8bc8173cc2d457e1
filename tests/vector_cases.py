"""The conformance vectors. The answers of evolve.json come from Golly 3.3; those of read*.json are model-labelled."""

import hashlib
import json
import re
from pathlib import Path

_DATA = Path(__file__).parent / "data"
EVOLVE = json.loads((_DATA / "evolve.json").read_text(encoding="utf-8"))
READ = [case for name in ("read.json", "read-more.json") for case in json.loads((_DATA / name).read_bytes())]

# The vectors give each cause in their own words. These are ours.
_CAUSES = {
    "empty": "no pattern",
    "only-comments": "no pattern",
    "prose": "not in a known pattern format",
    "web-page": "web page",
    "unknown-rule": "Unknown rule “MyOwnRule”",
    "nine-neighbours": "9.*neighbour|neighbour.*9",
    "hensel-letter": "letter",
    "map-length": "MAP.*(characters|length)",
    "odd-wolfram": "[Oo]dd|even",
    "two-shifts": "shift both",
    "state-beyond-rule": "[Ss]tate 4",
    "life106-missing-y": "Line 3.*pair",
    "mc-undefined-node": "node 7",
    "apgcode-without-cells": "holds no cells",
    "gzip-cut-short": "incomplete or damaged",
    "old-rule-table-1": "rule table, not a pattern",
    "two-state-table-1": "rule table, not a pattern",
}


MODERN = json.loads((_DATA / "modern.json").read_text(encoding="utf-8"))
"""Model-written soups in the rules that Golly 5 adds, with the answers of Golly 5.1b1."""


def check(case, outcome):
    found = {**outcome, "sha256": hashlib.sha256(outcome["listing"].encode()).hexdigest()}
    keys = [key for key in ("population", "width", "height", "sha256") if key in case]
    assert {key: found[key] for key in keys} == {key: case[key] for key in keys}


def check_readings(case, readings):
    assert readings
    for reading in readings:
        if "error" in case:
            assert re.search(_CAUSES[case["name"]], reading.get("error", "")), reading
        else:
            keys = [key for key in ("rule", "cells", "title") if key in case]
            assert {key: reading.get(key) for key in keys} == {key: case[key] for key in keys}, reading
