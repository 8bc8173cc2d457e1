"""Opening, saving and sharing."""

from playlife.board.autosave import Autosave
from playlife.board.opening import Opening
from playlife.board.parts import Parts
from playlife.board.sharing import Sharing


def attach(parts: Parts) -> None:
    Opening(parts, Autosave(parts))
    Sharing(parts.channel, parts.document, parts.viewport)
