"""Runs one case of evolve.json. The same file runs on the desktop and in the browser's worker."""

import playlife


def outcome(case):
    """What the engine makes of a case, with the text that its digest is taken of."""
    universe = playlife.load(case["rle"])
    universe.advance(case["generations"])
    left, top, width, height = universe.bounds or (0, 0, 0, 0)
    rows = universe.cells().tolist() if "sha256" in case else []
    listing = "".join(f"{x - left} {y - top} {state}\n" for x, y, state in rows)
    return {"population": str(universe.population), "width": width, "height": height, "listing": listing}
