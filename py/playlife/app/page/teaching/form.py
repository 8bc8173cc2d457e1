"""The form in which a teacher writes one challenge, and the bar for marking its areas on the board."""

from collections.abc import Callable
from typing import Any

from playlife.app.messages import teaching as messages
from playlife.app.messages.tools import Dismiss, Tool
from playlife.app.page.shell import fields, panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, listen, named, on_click, show_error, text

_OBJECTS = ("block", "beehive", "blinker", "glider", "loaf", "boat", "tub", "pond", "ship")
_MARKS = ("region", "target", "keep", "picture")
_LARGEST_NUMBER = 10_000


class ChallengeForm:
    """Calls `closed()` when the form is cancelled. Saving sends SaveChallenge."""

    def __init__(self, worker: Connection, closed: Callable[[], object]) -> None:
        self._worker = worker
        self._earlier: dict[str, Any] | None = None
        self._marks: dict[str, Any] = {}
        self._marking: messages.Mark = "region"
        options = [element("option", content=named(name), value=name) for name in _OBJECTS]
        by_id("teaching-object").replaceChildren(*options)
        for mark in _MARKS:
            on_click("teaching-" + mark, self._marker(mark))
        on_click("teaching-marked", lambda: worker.send(messages.ReadMark(mark=self._marking)))
        on_click("teaching-unmark", lambda: self._take_mark(messages.Marked(mark=self._marking, value=None)))
        on_click("teaching-cancel", closed)
        listen(by_id("teaching-goal"), "change", self._change_goal)
        listen(by_id("teaching-form"), "input", lambda event: fields.clear_error_of(event.target))
        listen(by_id("teaching-form"), "submit", self._save)
        worker.on(messages.Marked, self._take_mark)

    def fill(self, sent: messages.FormFilled) -> None:
        form: Any = sent.form
        self._earlier = sent.earlier
        for name in ("title", "task", "hint", "goal", "object", "number", "allow", "most", "score"):
            by_id("teaching-" + name).value = "" if form[name] is None else str(form[name])
        self._marks = {mark: form[mark] for mark in _MARKS}
        fields.clear_error()
        self._show()

    def _change_goal(self, _event: object) -> None:
        by_id("teaching-number").value = _number_for(by_id("teaching-goal").value)[2]
        fields.clear_error()
        self._show()

    def _show(self) -> None:
        goal = by_id("teaching-goal").value
        label, _, default = _number_for(goal)
        by_id("teaching-number-label").textContent = label
        by_id("teaching-number").placeholder = "" if default else text("Optional")
        by_id("teaching-number-row").hidden = not label
        by_id("teaching-object-row").hidden = goal != "census"
        by_id("teaching-picture-row").hidden = goal != "match"
        by_id("teaching-target-row").hidden = goal not in ("reach", "avoid")
        by_id("teaching-keep-row").hidden = goal == "predict"
        for mark in _MARKS:
            value = self._marks[mark]
            if not value:
                said = text("Mark on the board…")
            elif mark == "picture":
                said = text("Taken. Change…")
            else:
                said = text("{width} × {height}. Change…", width=value[2], height=value[3])
            by_id("teaching-" + mark).textContent = said

    def _marker(self, mark: Any) -> Callable[[], None]:
        def begin() -> None:
            self._marking, drawing = mark, mark == "picture"
            by_id("teaching-bar-text").textContent = (
                text("Draw the picture. Afterwards, set up the start.")
                if drawing
                else text("Drag over the area.")
            )
            by_id("teaching-bar").hidden, by_id("teaching-unmark").hidden = False, drawing
            self._worker.send(Tool(tool="draw" if drawing else "select"))
            panel.close_sheet()

        return begin

    def _take_mark(self, sent: messages.Marked) -> None:
        self._marks[sent.mark] = sent.value
        by_id("teaching-bar").hidden = True
        show_error("")
        self._worker.send(Dismiss())
        self._worker.send(Tool(tool="draw"))
        self._show()
        panel.show("learn")
        by_id("teaching-" + sent.mark).focus()

    def _save(self, event: Any) -> None:
        event.preventDefault()
        form: Any = dict(self._marks)
        for name in ("title", "task", "hint", "goal", "object", "allow", "score"):
            form[name] = by_id("teaching-" + name).value.strip()
        label, least, default = _number_for(form["goal"])
        try:
            for name in ("title", "task"):
                if not form[name]:
                    field = by_id("teaching-" + name)
                    fields.refuse(field, text("Fill in “{label}”.", label=fields.label_of(field)))
            form["number"] = _number(by_id("teaching-number"), least, bool(default)) if label else None
            form["most"] = _number(by_id("teaching-most"), 1, False)
        except fields.InvalidField:
            return
        self._worker.send(messages.SaveChallenge(form=form, earlier=self._earlier))


def _number(field: Any, least: int, required: bool) -> int | None:
    return fields.number_in(field, least, _LARGEST_NUMBER) if required or field.value.strip() else None


def _number_for(goal: str) -> tuple[str, int, str]:
    """The label of a goal's number, its least value, and its default. One with no default is optional."""
    if goal in ("die", "reach"):
        return text("By generation"), 0, ""
    if goal == "avoid":
        return text("Until generation"), 0, ""
    if goal in ("repeat", "travel", "gun"):
        return text("With period"), 1, ""
    return {
        "still": (text("By generation"), 0, "0"),
        "stop": (text("Spaceships that may escape"), 0, ""),
        "live": (text("Until generation"), 1, "100"),
        "census": (text("How many to leave"), 1, "1"),
        "match": (text("At generation"), 0, "1"),
        "predict": (text("At generation"), 1, "1"),
    }.get(goal, ("", 0, ""))
