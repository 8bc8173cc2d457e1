"""Editing: the pointer, the tools, what is held, and patterns as text and files."""

from playlife.page import context, dialogs, files, pointer, tools
from playlife.page.connection import Connection
from playlife.page.notices import Notices


def wire(worker: Connection, notices: Notices) -> None:
    pointer.forward(worker)
    tools.wire(worker)
    context.ContextBar(worker, notices)
    dialogs.wire(worker)
    files.wire(worker, notices)
