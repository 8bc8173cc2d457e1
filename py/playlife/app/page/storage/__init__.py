"""Autosave, the tab's history, and My patterns, which loads when it is first shown."""

from typing import TYPE_CHECKING

from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.lazy import lazy
from playlife.app.page.shell.notices import Notices
from playlife.app.page.storage.autosave import Autosave
from playlife.app.page.storage.database import DATABASE
from playlife.app.page.storage.tab_history import TabHistory

if TYPE_CHECKING:
    from playlife.app.page.storage.my_patterns import MyPatterns


def wire(worker: Connection, notices: Notices) -> Autosave:
    autosave = Autosave(worker, notices, DATABASE)
    TabHistory(worker, notices, DATABASE, autosave)

    @lazy("playlife.app.page.storage.my_patterns")
    def my_patterns() -> "MyPatterns":
        from playlife.app.page.storage.my_patterns import MyPatterns

        return MyPatterns(worker, DATABASE, autosave)

    panel.on_show("mine", lambda: my_patterns.use(lambda made: made.refresh()))
    return autosave
