"""What the card and the course both show."""

from collections.abc import Callable
from typing import Any

from playlife.app.messages.challenges import Picture
from playlife.app.page.challenges import progress
from playlife.app.page.shell import address, clipboard
from playlife.app.page.shell.dom import element, listen, svg_element, text

DAILY = "daily-"


def drawing(picture: Picture) -> Any:
    box = " ".join([str(number) for number in picture["box"]])
    svg = svg_element("svg", viewBox=box, aria_hidden="true")
    svg.setAttribute("class", "challenge-picture")
    for name, path in (
        ("region", picture["region"]),
        ("target", picture["target"]),
        ("cells", picture["cells"]),
    ):
        if path:
            svg.append(svg_element("path", d=path, data_part=name))
    return svg


def button(label: str, action: Callable[[], object], class_name: str = "button outlined") -> Any:
    node = element("button", class_name, label)
    listen(node, "click", lambda _: action())
    return node


def daily_result(key: str) -> Any:
    """The line that shares a day's result, with a button that copies it."""
    record = progress.read(key)
    values = {"date": key[len(DAILY) :], "tries": record.get("tries", 0)}
    if record.get("solved"):
        line = text("Play Life daily {date}: solved on try {tries}.", **values)
    else:
        line = text("Play Life daily {date}: not solved yet. Tries: {tries}.", **values)
    field = element("input", "field", readonly="", aria_label=text("Your result, to share"))
    field.value = f"{line} {address.of_page()}#challenge={key}"

    def tell(copied: bool) -> None:
        copy.textContent = text("Result copied") if copied else text("Copy it from here")

    copy = button(text("Copy result"), lambda: clipboard.copy_field(field, tell))
    row = element("div", "daily-result")
    row.append(field, copy)
    return row
