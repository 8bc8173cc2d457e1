"""Runs one case of evolve.json or read.json. The same file runs on the desktop and in the browser's worker."""

import base64

import playlife


def outcome(case):
    """What the engine makes of a case, with the text that its digest is taken of."""
    universe = playlife.load(case["rle"], rule_files=[case["rule_file"]] if "rule_file" in case else [])
    universe.advance(case["generations"])
    left, top, width, height = universe.bounds or (0, 0, 0, 0)
    rows = universe.cells().tolist() if "sha256" in case else []
    listing = "".join(f"{x - left} {y - top} {state}\n" for x, y, state in rows)
    return {"population": str(universe.population), "width": width, "height": height, "listing": listing}


def readings(case):
    """What is read from a case, as a file and (if it is text) as a paste."""
    sources = [case["text"], case["text"].encode()] if "text" in case else [base64.b64decode(case["base64"])]
    return [reading(source) for source in sources]


def reading(source):
    try:
        universe = playlife.load(source)
    except playlife.PatternError as error:
        return {"error": str(error)}
    left, top, _, _ = universe.bounds or (0, 0, 0, 0)
    cells = sorted([x - left, y - top, state] for x, y, state in universe.cells().tolist())
    return {"rule": universe.rule, "cells": cells, "title": universe.snapshot().name}
