"""Drawing, selecting and pasting."""

from playlife.board.gestures import Gestures
from playlife.board.parts import Parts
from playlife.board.tools.bench import Bench
from playlife.board.tools.clipboard import Clipboard
from playlife.board.tools.commands import Commands
from playlife.board.tools.details import Details
from playlife.board.tools.keyboard import Keyboard
from playlife.board.tools.overlay import Overlay
from playlife.board.tools.toolbox import Toolbox
from playlife.messages.inspecting import EXAMINE, INSPECT


def attach(parts: Parts) -> None:
    bench = Bench(parts)
    toolbox = Toolbox(parts, bench)
    Gestures(parts.channel, parts.viewport, toolbox.begin)
    Keyboard(parts, bench, toolbox)
    Commands(parts, bench)
    Clipboard(parts, bench)
    Details(parts.channel, parts.document)
    parts.screen.layers.append(Overlay(parts.document, bench))
    parts.channel.on(
        INSPECT,
        lambda sent: parts.channel.dispatch(
            {**sent, "type": EXAMINE, "area": None if bench.floating else bench.frame}
        ),
    )
