"""To be wired."""

from playlife.page.connection import Connection
from playlife.page.notices import Notices


def wire(worker: Connection, notices: Notices) -> None:
    pass
