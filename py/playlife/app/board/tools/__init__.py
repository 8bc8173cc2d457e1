"""Drawing, selecting and pasting."""

from playlife.app.board.files.opening import Opening
from playlife.app.board.inspect import NameAt
from playlife.app.board.parts import Parts
from playlife.app.board.tools.clearance import Clearance
from playlife.app.board.tools.clipboard import Clipboard
from playlife.app.board.tools.commands import Commands
from playlife.app.board.tools.details import Details
from playlife.app.board.tools.gestures import Gestures
from playlife.app.board.tools.holding import Holding
from playlife.app.board.tools.keyboard import Keyboard
from playlife.app.board.tools.overlay import Overlay
from playlife.app.board.tools.toolbox import Toolbox


def attach(parts: Parts, opening: Opening, name_at: NameAt) -> Toolbox:
    parts.document.floating_owner = holding = Holding(parts)
    toolbox = Toolbox(parts, holding)
    parts.frame_tasks.append(Clearance(parts, holding, Gestures(parts, toolbox, name_at)))
    Keyboard(parts, toolbox, name_at)
    Commands(parts, holding)
    Clipboard(parts, holding, opening)
    Details(parts.channel, parts.document)
    parts.screen.layers.append(Overlay(parts.document, holding))
    return toolbox
