"""Shows coordinates. The position form and the list of glider collisions load when first used."""

from typing import TYPE_CHECKING, Any

import js

from playlife.app.messages import building as messages
from playlife.app.messages.tools import HOLDING, TOOL
from playlife.app.page.shell import keys
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, on_click, text
from playlife.app.page.shell.figures import brief
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.building.collisions import CollisionList
    from playlife.app.page.building.position import PositionForm

_MEASURING_TOOLS = ("select", "line", "rectangle")


def wire(worker: Connection) -> None:
    @lazy("playlife.app.page.building.position")
    def form() -> "PositionForm":
        from playlife.app.page.building.position import PositionForm

        return PositionForm(worker)

    @lazy("playlife.app.page.building.collisions")
    def collisions() -> "CollisionList":
        from playlife.app.page.building.collisions import CollisionList

        return CollisionList(worker)

    def ask_position() -> None:
        form.use(lambda made: made.show())

    def build_from_gliders() -> None:
        slug = by_id("entry-build").value
        collisions.use(lambda made: made.build(slug))

    _wire_pointer(worker)
    worker.watch(messages.HELD_AT, lambda cell: setattr(by_id("held-at"), "textContent", _written(cell)))
    worker.watch(HOLDING, lambda _: _explain_preview(worker))
    worker.watch(messages.AHEAD, lambda _: _explain_preview(worker))
    worker.watch(messages.TOO_LARGE, lambda _: _explain_preview(worker))
    on_click("edit-position", ask_position)
    keys.bind("p", ask_position, text("Type a position"), lambda: worker.status(HOLDING))
    on_click("entry-build", build_from_gliders)
    listen(by_id("collisions"), "toggle", lambda _: collisions.use(lambda made: made.fill()))


def _wire_pointer(worker: Connection) -> None:
    def wanted() -> bool:
        return worker.status(TOOL) in _MEASURING_TOOLS or bool(worker.status(HOLDING))

    def move(event: Any) -> None:
        if event.type != "pointerout" and event.target.id == "board" and worker.ready and wanted():
            worker.send(messages.Hover(x=event.clientX, y=event.clientY))
        elif event.target.id == "board" and (event.type == "pointerout" or worker.status(messages.POINTED)):
            worker.send(messages.Unhover())

    def show(cell: tuple[str, ...]) -> None:
        by_id("pointed").textContent = _written(cell)

    for name in ("pointerdown", "pointermove", "pointerout"):
        listen(js.document.querySelector(".stage"), name, move)
    worker.watch(messages.POINTED, show)


def _written(cell: tuple[str, ...]) -> str:
    if not cell:
        return ""
    x, y = ["−" + brief(each[1:]) if each[0] == "-" else brief(each) for each in cell]
    return f"x {x}  y {y}"


def _explain_preview(worker: Connection) -> None:
    ahead = worker.status(messages.AHEAD)
    if not ahead or worker.status(HOLDING) not in ("ghost", "lifted"):
        words = ""
    elif worker.status(messages.TOO_LARGE):
        words = text("Too large to preview")
    else:
        words = text("After {count}", count=brief(str(ahead)))
    by_id("held-ahead").textContent = words
