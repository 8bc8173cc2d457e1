"""The rule picker's pop-up."""

from typing import Any

import js

from playlife.app.messages import rules as messages
from playlife.app.messages.document import RULE
from playlife.app.messages.playback import Play
from playlife.app.page.rules.explorer import RuleExplorer
from playlife.app.page.shell import fields
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import (
    by_id,
    element,
    joined,
    listen,
    named,
    on_click,
    set_flag,
    show_error,
    text,
    worded,
)

_LISTS = ("birth", "survival")
_MOST_NEIGHBOURS = 8

js.document.head.append(element("link", rel="stylesheet", href="static/rules/picker.css"))


class RulePicker:
    """Sends each change to the worker's draft of the rule, and updates the other controls from the answer."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._asked: messages.Redraft = messages.BeginDraft(serial=0)
        self._explorer = RuleExplorer(worker, self._choose, self._surprise)
        for name in _LISTS:
            for count in range(_MOST_NEIGHBOURS + 1):
                box = element("label", "count")
                box.append(
                    element("input", type="checkbox", value=str(count)), element("span", content=str(count))
                )
                by_id("rule-" + name).append(box)
        listen(by_id("rule-text"), "input", lambda _: self._send_text())
        listen(by_id("rule-counts"), "change", lambda _: self._send_counts())
        listen(by_id("rule-grid"), "input", lambda _: self._send_grid())
        listen(by_id("rule-form"), "submit", self._submit)
        listen(by_id("rule-gallery"), "click", self._click_gallery)
        on_click("rule-agree", lambda: worker.send(messages.UseRule(sure=True)))
        on_click("rule-keep", _withdraw_question)
        worker.on(messages.Gallery, _show_gallery)
        worker.on(messages.Draft, self._show_draft)
        worker.on(messages.RuleRefused, lambda sent: _show_verdict(worded(sent), False))
        worker.on(messages.Loss, _ask)
        worker.on(messages.RuleUsed, lambda _: _put_away())

    def show(self) -> None:
        by_id("rule-text").value = self._worker.status(RULE)
        self._redraft(messages.BeginDraft(serial=self._next_serial))
        by_id("rule-box").togglePopover(True)

    @property
    def _next_serial(self) -> int:
        return self._asked.serial + 1

    def _redraft(self, change: messages.Redraft) -> None:
        self._asked = change
        by_id("rule-question").hidden = True
        self._worker.send(change)

    def _send_text(self) -> None:
        self._redraft(messages.DraftText(serial=self._next_serial, text=by_id("rule-text").value))

    def _choose(self, rule: str) -> None:
        """Put a rule in the draft, and keep the grid."""
        _, colon, grid = by_id("rule-text").value.partition(":")
        by_id("rule-text").value = rule + colon + grid
        self._send_text()

    def _surprise(self) -> None:
        self._redraft(messages.DraftSurprise(serial=self._next_serial))

    def _send_counts(self) -> None:
        birth, survival = ("".join(box.value for box in _boxes(name) if box.checked) for name in _LISTS)
        self._redraft(messages.DraftCounts(serial=self._next_serial, birth=birth, survival=survival))

    def _send_grid(self) -> None:
        _show_grid_fields()
        if grid := _typed_grid():
            self._redraft(messages.DraftGrid(serial=self._next_serial, grid=grid))

    def _submit(self, event: Any) -> None:
        event.preventDefault()
        if _typed_grid():
            self._worker.send(messages.UseRule(sure=False))

    def _click_gallery(self, event: Any) -> None:
        if not (button := event.target.closest("button")):
            return
        if button.name == "show":
            self._worker.send(messages.ShowRule(name=button.value))
            self._worker.send(Play())
            _put_away()
        else:
            self._choose(button.value)
            self._worker.send(messages.UseRule(sure=False))

    def _show_draft(self, draft: messages.Draft) -> None:
        """Update the controls, except the one being edited. An answer to an outdated request is ignored."""
        if draft.serial != self._asked.serial:
            return
        if not isinstance(self._asked, messages.DraftText):
            by_id("rule-text").value = draft.text
        if draft.canonical:
            _show_verdict(text("Reads as {rule}", rule=draft.canonical), True)
        _show_counts(draft.counts)
        self._explorer.refresh()
        if (grid := draft.grid) and not isinstance(self._asked, messages.DraftGrid):
            for name, value in grid.items():
                # An endless grid has no size, so keep the size fields for the next shape that is picked.
                if grid["kind"] or name in ("kind", "shift"):
                    by_id("grid-" + name).value = value
            _show_grid_fields()


def _boxes(name: str) -> list[Any]:
    return list(by_id("rule-" + name).querySelectorAll("input"))


def _show_counts(counts: messages.Counts | None) -> None:
    by_id("rule-uncounted").hidden = bool(counts)
    ticked = {"birth": counts["birth"], "survival": counts["survival"]} if counts else {}
    most = counts["most"] if counts else _MOST_NEIGHBOURS
    for name in _LISTS:
        for count, box in enumerate(_boxes(name)):
            box.checked, box.disabled = str(count) in ticked.get(name, ""), count > most


def _typed_grid() -> messages.GridFields | None:
    """Return the grid's fields, or show an error and return None if a number is invalid."""

    def number(field: Any, least: int | None) -> str:
        return "0" if field.closest("label").hidden else str(fields.number_in(field, least))

    try:
        return {
            "kind": by_id("grid-kind").value,
            "width": number(by_id("grid-width"), 0),
            "height": number(by_id("grid-height"), 0),
            "shift": number(by_id("grid-shift"), None),
            "axis": by_id("grid-axis").value,
        }
    except fields.InvalidField:
        return None


def _show_grid_fields() -> None:
    fields.clear_error()
    kind = by_id("grid-kind").value
    for node in by_id("rule-grid").querySelectorAll("[data-grids]"):
        node.hidden = kind not in node.getAttribute("data-grids").split()


def _show_verdict(sentence: str, good: bool) -> None:
    by_id("rule-verdict").textContent = sentence
    set_flag(by_id("rule-text"), "aria-invalid", not good)


def _ask(loss: messages.Loss) -> None:
    sentences = [text("Changing to {rule} removes cells.", rule=loss.rule)]
    if loss.outside:
        sentences.append(text("Outside its grid: {count}.", count=loss.outside))
    if loss.stateless:
        sentences.append(
            text("In states above {highest}: {count}.", highest=loss.states - 1, count=loss.stateless)
        )
    by_id("rule-loss").textContent = joined(sentences)
    by_id("rule-question").hidden = False
    by_id("rule-box").togglePopover(True)
    by_id("rule-keep").focus()


def _withdraw_question() -> None:
    by_id("rule-question").hidden = True
    by_id("rule-apply").focus()


def _put_away() -> None:
    show_error("")
    by_id("rule-box").togglePopover(False)


def _show_gallery(gallery: messages.Gallery) -> None:
    files, gallery_cards = by_id("rule-files"), by_id("rule-named")
    files.replaceChildren()
    if gallery.files:
        files.append(element("h3", content=text("Your rule files")))
        for name in gallery.files:
            files.append(_card(name, name))
    if gallery_cards.children.length:
        return
    family = ""
    for entry in gallery.rules:
        if entry["family"] != family:
            family = entry["family"]
            gallery_cards.append(element("h3", content=text(family)))
        card = _card(entry["name"], entry["rule"], text(entry["line"]))
        card.prepend(_picture(entry["slug"]))
        gallery_cards.append(card)


def _picture(slug: str) -> Any:
    picture, image = element("picture"), element("img", alt="", loading="lazy")
    still = element(
        "source", media="(prefers-reduced-motion: reduce)", srcset=f"static/rules/{slug}-still.png"
    )
    picture.append(still, image)
    image.src = f"static/rules/{slug}.png"  # Set last, so that the browser fetches only one of the two.
    return picture


def _card(name: str, rule: str, line: str = "") -> Any:
    """Build a gallery card. A rule from a file has no description (`line`) and no example."""
    label = named(name) if line else name
    card, title = element("div", "rule-card", role="group", aria_label=label), element("h4", content=label)
    actions = element("div", "rule-actions")
    card.append(title)
    if rule != label:
        title.append(" ", element("code", content=rule))
    if line:
        card.append(element("p", content=line))
        hint = text("Replace the board with an example. Undo brings it back")
        actions.append(element("button", "button", text("Show me"), name="show", value=name, title=hint))
    actions.append(element("button", "button", text("Use on my board"), name="use", value=rule))
    card.append(actions)
    return card
