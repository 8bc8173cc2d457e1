"""Drawing, selecting and pasting."""

from playlife.board.files.opening import Opening
from playlife.board.inspect import NameAt
from playlife.board.parts import Parts
from playlife.board.tools.clearance import Clearance
from playlife.board.tools.clipboard import Clipboard
from playlife.board.tools.commands import Commands
from playlife.board.tools.details import Details
from playlife.board.tools.gestures import Gestures
from playlife.board.tools.holding import Holding
from playlife.board.tools.keyboard import Keyboard
from playlife.board.tools.overlay import Overlay
from playlife.board.tools.toolbox import Toolbox


def attach(parts: Parts, opening: Opening, name_at: NameAt) -> Toolbox:
    parts.document.holder = holding = Holding(parts)
    toolbox = Toolbox(parts, holding)
    parts.chores.append(Clearance(parts, holding, Gestures(parts, toolbox, name_at)))
    Keyboard(parts, toolbox, name_at)
    Commands(parts, holding)
    Clipboard(parts, holding, opening)
    Details(parts.channel, parts.document)
    parts.screen.layers.append(Overlay(parts.document, holding))
    return toolbox
