"""The card in the dock that holds a challenge's task, its limits and its result."""

from typing import Any

import js

from playlife.app.messages.challenges import (
    ATTEMPT,
    CHALLENGE,
    INPUT_LABELS,
    Attempt,
    Brief,
    ChallengeAction,
    InputLabel,
    Outcome,
)
from playlife.app.messages.playback import Reset
from playlife.app.page.challenges.widgets import DAILY, button, daily_result, drawing
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, joined, named, on_click, ours, set_flag, text


class ChallengeCard:
    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._brief: Brief | None = None
        self._result: object = None  # What the result was last made from.
        on_click("leave-challenge", lambda: worker.send(ChallengeAction(action="leave")))
        on_click("previous-challenge", lambda: worker.send(ChallengeAction(action="previous")))
        for name in ("next-challenge", "skip-challenge"):
            on_click(name, lambda: worker.send(ChallengeAction(action="next")))
        on_click("show-solution", lambda: worker.send(ChallengeAction(action="solution")))
        on_click("watch-again", lambda: worker.send(ChallengeAction(action="watch")))
        on_click("try-again", lambda: worker.send(Reset()))
        on_click("show-hint", lambda: self._show_hint(not by_id("challenge-hint").textContent))
        worker.watch(CHALLENGE, lambda _: self._show())
        worker.watch(ATTEMPT, lambda _: self._show())
        self._labels = element("div", id="challenge-labels")
        by_id("labels").append(self._labels)
        worker.watch(INPUT_LABELS, self._show_labels)

    def _show(self) -> None:
        brief, attempt = self._worker.status(CHALLENGE), self._worker.status(ATTEMPT)
        had_focus = by_id("challenge").matches(":focus-within")
        changed, self._brief = brief != self._brief, brief
        by_id("challenge").hidden = not brief
        if brief and attempt:
            if changed:
                self._show_brief(brief)
            self._show_attempt(brief, attempt)
        else:
            by_id("challenge-name").textContent = ""
        # A button that had the focus may have been hidden.
        if had_focus and (not brief or js.document.activeElement.hidden):
            by_id("board").focus()

    def _show_labels(self, labels: list[InputLabel]) -> None:
        self._labels.replaceChildren()
        for label in labels:
            node = element("span", "label", self._worded(label["text"]))
            node.style.cssText = "--x:{x}px;--y:{y}px".format(**label)
            self._labels.append(node)

    def _worded(self, words: str) -> str:
        brief = self._worker.status(CHALLENGE)
        return ours(words) if brief and brief["ours"] else words

    def _show_brief(self, brief: Brief) -> None:
        by_id("challenge-name").textContent = self._worded(brief["title"]) or text("Challenge")
        by_id("challenge-task").textContent = self._worded(brief["task"])
        by_id("challenge-picture").replaceChildren(*([drawing(brief["picture"])] if brief["picture"] else []))
        by_id("challenge-place").textContent = text(
            "{number} of {count}", number=brief["number"], count=brief["count"]
        )
        by_id("challenge-set").textContent = brief["series"]
        by_id("challenge-series").hidden = brief["count"] == 1
        by_id("previous-challenge").disabled = brief["number"] == 1
        by_id("skip-challenge").disabled = last = brief["number"] == brief["count"]
        by_id("next-challenge").textContent = text("Finish") if last else text("Next")
        cases = [
            self._indexed("watch", index, self._worded(name) or str(index + 1))
            for index, name in enumerate(brief["cases"])
        ]
        by_id("challenge-cases").replaceChildren(text("Watch") if cases else "", *cases)
        by_id("challenge-parts").replaceChildren()
        for index, part in enumerate(brief["parts"]):
            node = self._indexed("place", index, "")
            node.title = text("Place {name}", name=named(part["name"]))
            node.append(drawing(part["picture"]), element("span"))
            by_id("challenge-parts").append(node)
        self._result = None
        self._show_hint(False)
        by_id("announcement").textContent = joined(
            [by_id("challenge-name").textContent, self._worded(brief["task"])], "."
        )

    def _indexed(self, action: Any, index: int, label: str) -> Any:
        return button(label, lambda: self._worker.send(ChallengeAction(action=action, index=index)))

    def _show_hint(self, shown: bool) -> None:
        by_id("challenge-hint").textContent = (
            self._worded(self._brief["hint"]) if shown and self._brief else ""
        )
        set_flag(by_id("show-hint"), "aria-pressed", shown)
        by_id("challenge-words").scrollTop = 0

    def _show_attempt(self, brief: Brief, attempt: Attempt) -> None:
        outcome, solution, left = attempt["outcome"], attempt["showing_solution"], attempt["cells_left"]
        solved, editing = bool(outcome and outcome["solved"]), not (outcome or solution)
        by_id("challenge").setAttribute(
            "data-state", "editing" if editing else "solved" if solved else "watching"
        )
        by_id("challenge-left").textContent = "" if left is None else text("Cells left: {count}", count=left)
        parts_left = attempt["parts_left"]
        by_id("challenge-parts-left").textContent = (
            text("Parts left: {count}", count=sum(parts_left)) if parts_left else ""
        )
        for index, count in enumerate(parts_left):
            label = text("Place ({count} left)", count=count)
            by_id("challenge-parts").children.item(index).lastElementChild.textContent = label
        by_id("show-hint").hidden = not (editing and brief["hint"])
        by_id("show-solution").hidden = solution or not attempt["offers_solution"]
        by_id("watch-again").hidden = not (outcome and outcome["watchable"])
        by_id("try-again").hidden = editing or solved
        by_id("try-again").textContent = text("Back to my answer") if solution else text("Try again")
        by_id("next-challenge").hidden = not solved
        result = outcome, solution, attempt["judging"], attempt["own_best"], _nothing_left(attempt)
        if result != self._result:
            self._result = result
            by_id("challenge-result").replaceChildren(*self._result_lines(brief, attempt))
            by_id("challenge-words").scrollTop = 0
            if not editing:
                self._show_hint(False)

    def _result_lines(self, brief: Brief, attempt: Attempt) -> list[Any]:
        outcome = attempt["outcome"]
        if attempt["showing_solution"]:
            return [
                _line(
                    text("This is one solution."), text("Press Play Life to watch it. Your answer is kept.")
                )
            ]
        if attempt["judging"]:
            return [element("p", content=text("Checking…"))]
        if not outcome:
            return [_line(text("Press Play Life to check."), "")] if _nothing_left(attempt) else []
        if not outcome["solved"]:
            return [_line(text("Not yet."), self._reason(brief, outcome))]
        lines = [_line(text("Solved."), _scores(brief, outcome["score"], attempt["own_best"]))]
        if brief["ours"] and brief["link"] and brief["key"].startswith(DAILY):
            lines.append(daily_result(brief["key"]))
        if brief["taught"]:
            lines.append(element("p", content=self._worded(brief["taught"])))
        if brief["lexicon"]:
            lines.append(element("p", "challenge-links", text("In the Lexicon:")))
            for slug, name in brief["lexicon"]:
                lines[-1].append(element("a", content=named(name), href="#lexicon=" + slug, data_slug=slug))
        return lines

    def _reason(self, brief: Brief, outcome: Outcome) -> str:
        reason = text(outcome["reason"]["template"], **outcome["reason"]["values"])
        case = brief["cases"][outcome["case"]] if brief["cases"] and outcome["case"] is not None else ""
        return joined([self._worded(case), reason], ":")


def _nothing_left(attempt: Attempt) -> bool:
    return attempt["cells_left"] == 0 or (bool(attempt["parts_left"]) and not any(attempt["parts_left"]))


def _line(heading: str, words: str) -> Any:
    line = element("p")
    line.append(element("b", content=heading), " ", words)
    return line


def _scores(brief: Brief, score: int | None, own_best: int | None) -> str:
    if score is None:
        return ""
    said = [
        {
            "cells": text("Cells changed: {score}.", score=score),
            "population": text("Live cells: {score}.", score=score),
            "period": text("Period: {score}.", score=score),
        }.get(brief["score"])
        or text("Generations: {score}.", score=score)
    ]
    if own_best not in (None, score):
        said.append(text("Your best: {score}.", score=own_best))
    if brief["proved"]:
        said.append(text("Best possible: {score}.", score=brief["best"]))
    elif brief["best"] is not None:
        said.append(text("Best known: {score}.", score=brief["best"]))
    return joined(said)
