"""Drawing, selecting and pasting."""

from playlife.app.board.files.opening import Opening
from playlife.app.board.inspect import NameAt
from playlife.app.board.parts import Parts
from playlife.app.board.tools.clipboard import Clipboard
from playlife.app.board.tools.commands import Commands
from playlife.app.board.tools.details import Details
from playlife.app.board.tools.gestures import Gestures
from playlife.app.board.tools.keyboard import Keyboard
from playlife.app.board.tools.overlay import Overlay
from playlife.app.board.tools.reveal import SelectionRevealer
from playlife.app.board.tools.tool_state import ToolState
from playlife.app.board.tools.toolbox import Toolbox


def attach(parts: Parts, opening: Opening, name_at: NameAt) -> Toolbox:
    parts.document.floating_owner = tool_state = ToolState(parts)
    toolbox = Toolbox(parts, tool_state)
    parts.frame_tasks.append(SelectionRevealer(parts, tool_state, Gestures(parts, toolbox, name_at)))
    Keyboard(parts, toolbox, name_at)
    Commands(parts, tool_state)
    Clipboard(parts, tool_state, opening)
    Details(parts.channel, parts.document)
    parts.screen.layers.append(Overlay(parts.document, tool_state))
    return toolbox
