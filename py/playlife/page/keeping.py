"""Storage and links."""

from playlife.page import links
from playlife.page.connection import Connection
from playlife.page.notices import Notices


def wire(worker: Connection, notices: Notices) -> None:
    links.wire(worker)
