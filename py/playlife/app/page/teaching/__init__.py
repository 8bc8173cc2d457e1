"""The ways in to writing challenges, sharing an answer and checking a class. Each loads when first needed."""

from typing import TYPE_CHECKING

from playlife.app.page import modes
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.teaching.answer import AnswerExtras
    from playlife.app.page.teaching.class_table import ClassTable
    from playlife.app.page.teaching.set_editor import SetEditor


def wire(worker: Connection) -> None:
    @lazy("playlife.app.page.teaching.set_editor")
    def set_editor() -> "SetEditor":
        from playlife.app.page.teaching.set_editor import SetEditor

        return SetEditor(worker)

    @lazy("playlife.app.page.teaching.class_table")
    def class_table() -> "ClassTable":
        from playlife.app.page.teaching.class_table import ClassTable

        return ClassTable(worker)

    @lazy("playlife.app.page.teaching.answer")
    def extras() -> "AnswerExtras":
        from playlife.app.page.teaching.answer import AnswerExtras

        return AnswerExtras(worker)

    listen(by_id("teaching-write"), "toggle", lambda _: set_editor.use(lambda _made: None))
    listen(by_id("teaching-class"), "toggle", lambda _: class_table.use(lambda _made: None))
    modes.follow(worker, "challenge", lambda _active: extras.use(lambda _made: None))
