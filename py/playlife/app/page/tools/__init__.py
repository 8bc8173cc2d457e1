"""Editing: the pointer, the tools, and the selection's bar."""

from playlife.app.page.shell.connection import Connection
from playlife.app.page.tools import dialogs, pointer, toolbar
from playlife.app.page.tools.selection_bar import SelectionBar


def wire(worker: Connection) -> None:
    pointer.forward(worker)
    toolbar.wire(worker)
    SelectionBar(worker)
    dialogs.wire(worker)
