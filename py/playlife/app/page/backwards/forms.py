"""The forms of Run backwards and Search a box."""

from collections.abc import Callable
from typing import Any

from playlife.app.messages import backwards as messages
from playlife.app.page.backwards.drawing import Drawing, typed_word
from playlife.app.page.backwards.results import SearchResults
from playlife.app.page.shell import fields, panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, listen, on_click, text
from playlife.app.page.shell.notices import Notices
from playlife.limits import MOST_GENERATIONS
from playlife.text.numerals import whole_number

_MOST_SECONDS = 3600
_LONGEST_PERIOD = 100


class Forms:
    """Validates either form, and starts its search."""

    def __init__(self, worker: Connection, notices: Notices) -> None:
        self._results = SearchResults(worker, notices)
        self._drawing = Drawing(worker, changed=self._results.follow_form)
        listen(by_id("past-form"), "submit", lambda _: self._ask("past-form", self._for_past))
        listen(by_id("box-form"), "submit", lambda _: self._ask("box-form", _for_box))
        listen(by_id("box-kind"), "input", lambda _: _show_box_fields())
        on_click("solving-next", lambda: self._ask("box-form", self._for_next))
        for name in ("past-form", "box-form"):
            listen(by_id(name), "input", lambda _: self._results.follow_form())
        for name in ("past-begin", "box-begin"):
            on_click(name, fields.clear_error)
        self._drawing.trace()
        _show_box_fields()

    def take_picture(self, file: Any) -> None:
        self._show_source("picture")
        self._drawing.take_picture(file)

    def ask_for_word(self) -> None:
        self._show_source("word")
        by_id("past-word").focus()
        by_id("past-word").select()
        by_id("past-word-row").scrollIntoView()  # On a phone, the preview and the button are below the fold.

    def look_before_start(self, generations: str) -> None:
        by_id("go-to-box").togglePopover(False)
        self._show_source("start")
        by_id("past-generations").value = generations
        by_id("past-begin").focus()
        self._ask("past-form", self._for_past)

    def _show_source(self, source: str) -> None:
        panel.show("inspect")
        by_id("run-backwards").open = True
        by_id("past-source").value = source
        self._drawing.change()

    def _ask(self, form: str, question: Callable[[], messages.Search]) -> None:
        fields.clear_error()
        try:
            search = question()
        except fields.InvalidField:
            return
        if form == "past-form":
            self._results.begin(by_id(form), search, _past_subject(), self._past_settings)
        else:
            self._results.begin(by_id(form), search, _chosen("box-kind"), _box_settings)

    def _past_settings(self) -> object:
        return self._drawing.settings(), whole_number(by_id("past-generations").value)

    def _for_next(self) -> messages.Search:
        if self._results.staleness.form_changed:
            return _for_box()
        return messages.SearchOn(seconds=_box_seconds())

    def _for_past(self) -> messages.Search:
        source = by_id("past-source").value
        if source in ("word", "picture"):
            self._drawing.require()
            source = "drawing"
        return messages.FindPast(
            source=source,
            generations=fields.number_in(by_id("past-generations"), 1, MOST_GENERATIONS),
            seconds=fields.number_in(by_id("past-seconds"), 1, _MOST_SECONDS),
        )


def _chosen(menu: str) -> str:
    return str(by_id(menu).selectedOptions.item(0).textContent)


def _past_subject() -> str:
    if by_id("past-source").value == "word":
        return text("The word “{word}”", word=typed_word())
    return _chosen("past-source")


def _box_settings() -> object:
    kind = by_id("box-kind").value
    used = {"still life": [], "oscillator": ["box-period"], "spaceship": ["box-period", "box-dx", "box-dy"]}
    return kind, [whole_number(by_id(name).value) for name in used[kind]]


def _show_box_fields() -> None:
    kind = by_id("box-kind").value
    fields.clear_error()
    by_id("box-period-row").hidden = kind == "still life"
    by_id("box-move-rows").hidden = kind != "spaceship"


def _for_box() -> messages.Search:
    kind, period, dx, dy = by_id("box-kind").value, 1, 0, 0
    if kind != "still life":
        period = fields.number_in(by_id("box-period"), 2 if kind == "oscillator" else 1, _LONGEST_PERIOD)
    if kind == "spaceship":
        dx = fields.number_in(by_id("box-dx"), -period, period)
        dy = fields.number_in(by_id("box-dy"), -period, period)
        if not (dx or dy):
            fields.refuse(
                by_id("box-dx"), text("A spaceship moves: “Cells right” and “Cells down” cannot both be 0.")
            )
    return messages.SearchBox(period=period, dx=dx, dy=dy, seconds=_box_seconds())


def _box_seconds() -> int:
    return fields.number_in(by_id("box-seconds"), 1, _MOST_SECONDS)
