"""The famous machines as the picker shows them: a listing for each, and one image that holds all their pictures."""

import zlib
from typing import Any

from playlife.app.messages.lexicon import MACHINE_ROLE
from playlife.catalogue import machines
from playlife.catalogue.machines import Machine
from playlife.render import png_file
from playlife.text.slugs import MACHINE

_SIDE = 48  # A picture's width and height, in pixels.
_DENSEST = 9  # A machine's picture is rows of digits, each a density of cells from 0 to 9.
_FAINTEST, _OPAQUE = 70, 255


def listings() -> list[dict[str, Any]]:
    """A listing for each machine. Its `picture` is the index of its picture in `pictures()`."""
    return [
        {
            "slug": MACHINE + machine.slug,
            "name": machine.name,
            "finder": machine.maker,
            "year": machine.year,
            "role": MACHINE_ROLE,
            "picture": place,
        }
        for place, machine in enumerate(machines.entries())
    ]


def pictures() -> bytes:
    """A PNG with the pictures one below another. The page colours it, so only its opacity matters."""
    rows = [row for machine in machines.entries() for row in _centred(machine)]
    pixels = b"".join(bytes([png_file.UNFILTERED]) + b"".join(map(_pixel, row)) for row in rows)
    return png_file.write(_SIDE, len(rows), zlib.compress(pixels, 9), alpha=True)


def _centred(machine: Machine) -> list[str]:
    spare = _SIDE - len(machine.picture)
    rows = [""] * (spare // 2) + machine.picture + [""] * (spare - spare // 2)
    return [row.center(_SIDE, "0") for row in rows]


def _pixel(digit: str) -> bytes:
    density = int(digit)
    opacity = _FAINTEST + (_OPAQUE - _FAINTEST) * density // _DENSEST if density else 0
    return bytes([0, 0, 0, opacity])
