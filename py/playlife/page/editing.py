"""Editing."""

from playlife.page import files, pointer, tools
from playlife.page.connection import Connection
from playlife.page.notices import Notices


def wire(worker: Connection, notices: Notices) -> None:
    pointer.forward(worker)
    tools.wire(worker)
    files.wire(worker, notices)
