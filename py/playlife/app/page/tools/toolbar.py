"""The toolbars over the board: what a drag does, and the zoom."""

from typing import get_args

import js

from playlife.app.messages.tools import TOOL, Tool, ToolName
from playlife.app.messages.view import Fit, Zoom
from playlife.app.page.shell import keys
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, on_click, set_flag, text
from playlife.app.page.tools.palette import Palette

ZOOM_STEP = 2


def wire(worker: Connection) -> None:
    _wire_tool(worker, "draw", "d", text("Draw"))
    _wire_tool(worker, "erase", "e", text("Erase"))
    _wire_tool(worker, "line", "l", text("Line"))
    _wire_tool(worker, "rectangle", "r", text("Rectangle"))
    _wire_tool(worker, "select", "s", text("Select"))
    _wire_tool(worker, "pan", "h", text("Pan"))
    Palette(worker)
    worker.watch(TOOL, _show_tool)
    listen(by_id("shape-tools"), "beforetoggle", lambda _: _place_pop_up())
    on_click("zoom-in", lambda: worker.send(Zoom(factor=ZOOM_STEP)))
    on_click("zoom-out", lambda: worker.send(Zoom(factor=1 / ZOOM_STEP)))
    on_click("fit", lambda: worker.send(Fit()))


def _wire_tool(worker: Connection, tool: ToolName, key: str, name: str) -> None:
    def choose() -> None:
        by_id("shape-tools").togglePopover(False)
        worker.setting(Tool(tool=tool))

    on_click("tool-" + tool, choose)
    keys.bind(key, choose, name)


def _place_pop_up() -> None:
    above = js.innerHeight - by_id("more-tools").getBoundingClientRect().top
    by_id("shape-tools").style.setProperty("--above-tools", str(above) + "px")


def _show_tool(chosen: str) -> None:
    js.document.querySelector(".stage").setAttribute("data-tool", chosen)
    for tool in get_args(ToolName):
        set_flag(by_id("tool-" + tool), "aria-pressed", tool == chosen)
