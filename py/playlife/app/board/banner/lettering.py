"""Turns text that the page has drawn into a preview, or into a fleet on the board."""

import numpy as np
from numpy.typing import NDArray

from playlife.app.board.context import BoardContext
from playlife.app.messages.banner import Banner, Lettering
from playlife.errors import PatternError
from playlife.formats.records.boards import Record
from playlife.labs.fleet import fleet
from playlife.public.sources import snapshot_of

_FAINTEST_INK = 120  # Opacity out of 255. It is under half, so that a thin stroke across two pixels is kept.
_LIGHTEST_INK = 128


def preview(message: Lettering) -> Banner:
    dots = _dots(message)
    height, width = dots.shape
    path = "".join(f"M{x} {y}h0" for y, x in np.argwhere(dots).tolist())
    return Banner(text=message.text, ships=int(dots.sum()), width=width, height=height, path=path)


def launch(context: BoardContext, message: Lettering) -> None:
    pattern = snapshot_of(fleet(_dots(message), message.text))
    if not pattern.cells.population:
        raise PatternError("This message has nothing to draw. Type a letter or two.")
    context.opener.open(Record(pattern))


def _dots(message: Lettering) -> NDArray[np.bool_]:
    """Return which pixels have ink, cropped to them.

    A coloured emoji gives its outline and its dark parts.
    """
    pixels = np.frombuffer(message.data, np.uint8).reshape(-1, message.width, 4)
    covered = pixels[..., 3] >= _FAINTEST_INK
    around = np.pad(covered, 1)
    inside = around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:]
    dots: NDArray[np.bool_] = covered & (~inside | (pixels[..., 1] < _LIGHTEST_INK))
    rows, columns = dots.nonzero()
    if not rows.size:
        return dots[:0, :0]
    return dots[rows.min() : rows.max() + 1, columns.min() : columns.max() + 1]
