"""The form for a pattern's name, author and comments, and the button that opens Fill."""

from typing import TYPE_CHECKING, Any

from playlife.app.messages import tools as messages
from playlife.app.messages.document import NAME
from playlife.app.messages.files import OpenFile, OpenLink, OpenText
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, on_click, text
from playlife.app.page.shell.lazy import lazy
from playlife.app.page.tools.details_draft import DetailsDraft
from playlife.app.page.view.naming import shown_name

if TYPE_CHECKING:
    from playlife.app.page.tools.fill import FillForm


def wire(worker: Connection) -> None:
    name, author, comments = by_id("details-name"), by_id("details-author"), by_id("details-comments")

    as_shown: list[str] = []
    draft = DetailsDraft(worker)

    def typed() -> list[str]:
        return [name.value, author.value, comments.value]

    def show_details(sent: messages.Details) -> None:
        name.value, author.value, comments.value = shown_name(worker), sent.author, sent.comments
        as_shown[:] = typed()
        by_id("details-box").togglePopover(True)
        name.focus()

    def apply_details(event: Any) -> None:
        event.preventDefault()
        by_id("details-box").togglePopover(False)

    def as_edit() -> messages.EditDetails:
        new = worker.status(NAME) if name.value == shown_name(worker) else name.value
        return messages.EditDetails(name=new, author=author.value, comments=comments.value)

    def keep_details() -> None:
        """Send what was typed to the board, however the form was closed."""
        draft.discard()
        if as_shown and as_shown != typed():
            as_shown.clear()
            worker.send(as_edit())

    def label_opener(_changed: str) -> None:
        """Give the button a label that differs from that of the pattern's card in the picker."""
        by_id("edit-details").setAttribute(
            "aria-label", text("{name}: edit details", name=shown_name(worker) or text("Untitled"))
        )

    @lazy("playlife.app.page.tools.fill")
    def fill_form() -> "FillForm":
        from playlife.app.page.tools.fill import FillForm

        return FillForm(worker)

    on_click("edit-details", lambda: worker.send(messages.AskDetails()))
    label_opener("")
    worker.watch(NAME, label_opener)
    worker.on(messages.Details, show_details)
    listen(by_id("details-form"), "input", lambda _: draft.store(as_edit()))
    listen(by_id("details-form"), "submit", apply_details)
    listen(
        by_id("details-box"),
        "beforetoggle",
        lambda event: keep_details() if event.newState == "closed" else None,
    )
    # Save the text before Back or a dropped file opens another board.
    worker.on_send((OpenLink, OpenFile, OpenText), lambda _: by_id("details-box").togglePopover(False))
    on_click("show-fill", lambda: fill_form.use(lambda form: form.show()))
