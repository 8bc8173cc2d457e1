"""The famous machines as the picker shows them: a listing each, and one strip of pictures."""

import zlib
from typing import Any

from playlife.app.messages.lexicon import MACHINE_ROLE
from playlife.catalogue import machines
from playlife.catalogue.machines import Machine
from playlife.render import png_file
from playlife.text.slugs import MACHINE

_SIDE = 48  # Pixels of a picture.
_DENSEST = 9
_FAINTEST, _OPAQUE = 70, 255


def listings() -> list[dict[str, Any]]:
    """`picture` is a machine's place in the strip."""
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


def strip() -> bytes:
    """A PNG with the pictures one below another. Only its opacity matters, as the page gives it its colour."""
    rows = [row for machine in machines.entries() for row in _squared(machine)]
    pixels = b"".join(bytes([png_file.UNFILTERED]) + b"".join(map(_pixel, row)) for row in rows)
    return png_file.write(_SIDE, len(rows), zlib.compress(pixels, 9), alpha=True)


def _squared(machine: Machine) -> list[str]:
    spare = _SIDE - len(machine.picture)
    rows = [""] * (spare // 2) + machine.picture + [""] * (spare - spare // 2)
    return [row.center(_SIDE, "0") for row in rows]


def _pixel(digit: str) -> bytes:
    density = int(digit)
    opacity = _FAINTEST + (_OPAQUE - _FAINTEST) * density // _DENSEST if density else 0
    return bytes([0, 0, 0, opacity])
