"""Storage and links."""

from playlife.page import links, panel
from playlife.page.autosave import Autosave
from playlife.page.connection import Connection
from playlife.page.dom import is_embedded, load
from playlife.page.notices import Notices
from playlife.page.store import Store
from playlife.page.visits import Visits

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def wire(worker: Connection, notices: Notices) -> None:
    store = Store(enabled=not is_embedded())
    autosave = Autosave(worker, notices, store)
    visits = Visits(worker, notices, store, autosave)
    links.wire(worker)
    mine: Any = None
    name = ""

    def note_name(value: str) -> None:
        nonlocal name
        name = value
        if mine:
            mine.suggest(name)

    def show_mine(module: "Any") -> None:
        nonlocal mine
        if not mine:
            mine = module.Mine(worker, store, autosave, visits)
            mine.suggest(name)
        mine.refresh()

    worker.on_status("name", note_name)
    panel.on_show("mine", lambda: load("playlife.page.mine", show_mine))
