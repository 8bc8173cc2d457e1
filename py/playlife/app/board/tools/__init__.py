"""Drawing, selecting and pasting."""

from playlife.app.board.context import BoardContext
from playlife.app.board.files.opening import Opening
from playlife.app.board.inspect import NameAt
from playlife.app.board.tools.clipboard import Clipboard
from playlife.app.board.tools.commands import Commands
from playlife.app.board.tools.details import Details
from playlife.app.board.tools.gestures import Gestures
from playlife.app.board.tools.keyboard import Keyboard
from playlife.app.board.tools.overlay import Overlay
from playlife.app.board.tools.reveal import SelectionRevealer
from playlife.app.board.tools.tool_state import ToolState
from playlife.app.board.tools.toolbox import Toolbox


def attach(context: BoardContext, opening: Opening, name_at: NameAt) -> Toolbox:
    context.document.floating_owner = tool_state = ToolState(context)
    toolbox = Toolbox(context, tool_state)
    context.frame_tasks.append(SelectionRevealer(context, tool_state, Gestures(context, toolbox, name_at)))
    Keyboard(context, toolbox, name_at)
    Commands(context, tool_state)
    Clipboard(context, tool_state, opening)
    Details(context.channel, context.document)
    context.screen.layers.append(Overlay(context.document, tool_state))
    return toolbox
