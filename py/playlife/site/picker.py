"""Write what the page's picker reads: an index of the Lexicon and one sheet of thumbnails."""

import json
from importlib.resources import files
from pathlib import Path

from playlife.lexicon.catalogue import Entry, entries, live_cells

THUMBNAIL = 84
"""The side of a thumbnail in CSS pixels, as in picker.css. The largest diagram fits at a pixel a cell."""
_ROOMY = 76
_LARGEST_CELL = 12
_SMALLEST_CELL_WITH_GAP = 4


def write(site_dir: Path) -> None:
    folder = site_dir / "lexicon"
    folder.mkdir(parents=True, exist_ok=True)
    index = [
        {
            "slug": each.slug,
            "name": each.name,
            "aliases": each.aliases,
            "finder": each.finder,
            "year": each.year,
        }
        for each in entries()
    ]
    (folder / "index.json").write_text(json.dumps(index, separators=(",", ":")), encoding="ascii")
    (folder / "thumbnails.svg").write_text(_sheet(), encoding="ascii")
    (folder / "NOTICE.txt").write_bytes(files("playlife.lexicon").joinpath("NOTICE.md").read_bytes())


def _sheet() -> str:
    """A path for each entry, for `<use href="thumbnails.svg#slug">`, which gives it its colour."""
    paths = "\n".join(map(_thumbnail, entries()))
    return f'<svg xmlns="http://www.w3.org/2000/svg"><defs>\n{paths}\n</defs></svg>\n'


def _thumbnail(entry: Entry) -> str:
    """A stroke for each run of cells. Cells cover whole pixels, and dashes part them where there is room."""
    side = max(entry.width, entry.height)
    size = min(_LARGEST_CELL, _ROOMY // side)
    if size < 2:  # Large diagrams need the pixels more than the margin.
        size = THUMBNAIL // side
    gap = 1 if size >= _SMALLEST_CELL_WITH_GAP else 0
    left = (THUMBNAIL - entry.width * size + gap) // 2
    top = (THUMBNAIL - entry.height * size + gap) // 2
    dashes = f' stroke-dasharray="{size - gap} {gap}"' if gap else ""

    steps = [f"M{left} {top + (size - gap) / 2:g}"]
    pen_x = pen_y = 0
    for x, y, length in _runs(entry):
        steps.append(f"m{(x - pen_x) * size} {(y - pen_y) * size}h{length * size}")
        pen_x, pen_y = x + length, y
    return f'<path id="{entry.slug}" stroke-width="{size - gap}"{dashes} d="{"".join(steps)}"/>'


def _runs(entry: Entry) -> list[tuple[int, int, int]]:
    found: list[tuple[int, int, int]] = []
    for x, y in live_cells(entry):
        start, row, length = found[-1] if found else (0, -1, 0)
        if (x, y) == (start + length, row):
            found[-1] = (start, row, length + 1)
        else:
            found.append((x, y, 1))
    return found
