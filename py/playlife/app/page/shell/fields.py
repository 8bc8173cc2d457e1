"""Reads numbers from form fields, and shows an error beside a field that is invalid."""

from typing import TYPE_CHECKING, Any

import js
import jsffi

from playlife.app.page.shell.dom import TEXT_FIELDS, element, set_flag, text
from playlife.text.numerals import decimal_number, whole_number

if TYPE_CHECKING:
    from typing import NoReturn


class InvalidField(Exception):
    """Raised for an invalid field, after the error has been shown to the user."""


def number_in(field: Any, least: int | None = None, most: int | None = None) -> int:
    number, label = whole_number(field.value), label_of(field)
    if number is not None and (least is None or least <= number) and (most is None or number <= most):
        return number
    if least is None:
        refuse(field, text("“{label}” needs a whole number.", label=label))
    if most is None:
        refuse(field, text("“{label}” needs a whole number, {least} or more.", label=label, least=least))
    limits = {"least": f"{least:,}", "most": f"{most:,}"}
    refuse(field, text("“{label}” needs a whole number from {least} to {most}.", label=label, **limits))


def decimal_in(field: Any, least: int, most: int) -> float:
    number, label = decimal_number(field.value), label_of(field)
    if number is None or not least <= number <= most:
        refuse(
            field,
            text("“{label}” needs a number from {least} to {most}.", label=label, least=least, most=most),
        )
    return number


def label_of(field: Any) -> str:
    """Return a field's label. Only the first child is read, because the label may also contain a menu."""
    return str(field.labels.item(0).firstChild.textContent).strip()


def refuse(field: Any, sentence: str) -> "NoReturn":
    show_error(field, sentence, focus=True)
    raise InvalidField


def show_error(field: Any, sentence: str, focus: bool = False) -> None:
    clear_error()
    message = element("p", "", sentence, id="field-mistake", role="alert")
    field.closest("label, .row").after(message)
    set_flag(field, "aria-invalid", True)
    field.setAttribute("aria-errormessage", "field-mistake")
    if focus:
        nearest = jsffi.to_js({"block": "nearest"})
        message.scrollIntoView(nearest)
        if not _is_editing():
            field.focus()
        elif js.document.activeElement.closest(TEXT_FIELDS):
            js.document.activeElement.scrollIntoView(nearest)


def _is_editing() -> bool:
    """Whether the user is in a field or on the way to the next one, and has not just submitted the form."""
    event = getattr(js, "event", None)
    cause = event.type if event else ""
    return cause == "change" or (cause != "submit" and bool(js.document.activeElement.closest(TEXT_FIELDS)))


def clear_error_of(field: Any) -> None:
    if field.hasAttribute("aria-errormessage"):
        clear_error()


def clear_error() -> None:
    for message in js.document.querySelectorAll("#field-mistake"):
        message.remove()
    for field in js.document.querySelectorAll("[aria-errormessage=field-mistake]"):
        field.removeAttribute("aria-invalid")
        field.removeAttribute("aria-errormessage")
