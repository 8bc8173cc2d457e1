"""The toolbars over the board: what a drag does, and the zoom."""

from playlife import messages
from playlife.page.connection import Connection
from playlife.page.dom import by_id, on_click, set_flag

TOOLS = ("draw", "pan")
ZOOM_STEP = 2


def wire(worker: Connection) -> None:
    for tool in TOOLS:
        _wire_tool(worker, tool)
    worker.on_status("tool", _show_tool)
    on_click("zoom-in", lambda: worker.send(messages.ZOOM, factor=ZOOM_STEP))
    on_click("zoom-out", lambda: worker.send(messages.ZOOM, factor=1 / ZOOM_STEP))
    on_click("fit", lambda: worker.send(messages.FIT))


def _wire_tool(worker: Connection, tool: str) -> None:
    on_click("tool-" + tool, lambda: worker.send(messages.TOOL, tool=tool))


def _show_tool(chosen: str) -> None:
    by_id("board").setAttribute("data-tool", chosen)
    for tool in TOOLS:
        set_flag(by_id("tool-" + tool), "aria-pressed", tool == chosen)
