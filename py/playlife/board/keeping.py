"""Opening, saving and sharing."""

from playlife.board.opening import Opening
from playlife.board.parts import Parts
from playlife.board.sharing import Sharing


def attach(parts: Parts) -> None:
    Opening(parts.channel, parts.document, parts.viewport, parts.navigation, parts.playback)
    Sharing(parts.channel, parts.document, parts.viewport)
