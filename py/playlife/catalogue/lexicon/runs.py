"""The catalogue's cells, as two-state RLE runs.

`playlife.formats` needs NumPy, which the machine that builds the site may not have.
"""

import re
from collections.abc import Iterator
from itertools import groupby


def encode(rows: list[str]) -> str:
    """The runs for rows of `.` and `O`."""
    plain = "$".join(row.rstrip(".") for row in rows).replace(".", "b").replace("O", "o")
    counted = ((len(list(run)), tag) for tag, run in groupby(plain))
    return "".join(f"{count}{tag}" if count > 1 else tag for count, tag in counted) + "!"


def live_cells(runs: str) -> Iterator[tuple[int, int]]:
    x = y = 0
    for digits, tag in re.findall(r"(\d*)([bo$])", runs):
        count = int(digits or 1)
        if tag == "$":
            x, y = 0, y + count
            continue
        if tag == "o":
            yield from ((x + step, y) for step in range(count))
        x += count


def wrapped(runs: str) -> str:
    """The runs in lines of at most 70 characters, as an RLE file has them."""
    return "\n".join(re.findall(r".{0,69}[bo$!]", runs))
