"""Autosave, the tab's history, and My patterns, which loads when it is first shown."""

from typing import TYPE_CHECKING

from playlife.page.shell import panel
from playlife.page.shell.connection import Connection
from playlife.page.shell.late import late
from playlife.page.shell.notices import Notices
from playlife.page.storage.autosave import Autosave
from playlife.page.storage.database import DATABASE
from playlife.page.storage.tab_history import TabHistory

if TYPE_CHECKING:
    from playlife.page.storage.my_patterns import MyPatterns


def wire(worker: Connection, notices: Notices) -> Autosave:
    autosave = Autosave(worker, notices, DATABASE)
    tab_history = TabHistory(worker, notices, DATABASE, autosave)

    @late("playlife.page.storage.my_patterns")
    def my_patterns() -> "MyPatterns":
        from playlife.page.storage.my_patterns import MyPatterns

        return MyPatterns(worker, DATABASE, autosave, tab_history)

    panel.on_show("mine", lambda: my_patterns.use(lambda made: made.refresh()))
    return autosave
