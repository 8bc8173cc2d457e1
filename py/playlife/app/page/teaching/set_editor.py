"""The teacher's set: its list, the form for one challenge, and sharing it."""

from typing import Any

import js
import jsffi

from playlife.app.messages import teaching as messages
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, listen, on_click, set_flag, text, worded
from playlife.app.page.storage import stored_set
from playlife.app.page.teaching.form import ChallengeForm
from playlife.app.page.teaching.link_field import LinkField


class SetEditor:
    """Shows the stored set, and stores what the worker makes of the form and of the teacher's solutions."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._deleted: list[tuple[dict[str, Any], int]] = []
        self._form = ChallengeForm(worker, closed=lambda: self._show_form(False))
        self._link = LinkField(by_id("teaching-link"), _say)
        on_click("teaching-new", lambda: worker.send(messages.FillForm(earlier=None)))
        on_click("teaching-restore", lambda: self._changed(stored_set.put(*self._deleted.pop())))
        on_click("teaching-share", lambda: self._share(False))
        on_click("teaching-file", lambda: self._share(True))
        listen(by_id("teaching-list"), "click", self._act)
        listen(by_id("teaching-set-title"), "input", self._rename)
        listen(js.window, "storage", lambda event: self._changed("") if event.key == stored_set.KEY else None)
        worker.on(messages.FormFilled, self._fill)
        worker.on(messages.ChallengeWritten, self._keep)
        worker.on(messages.SolutionFound, self._keep_solution)
        worker.on(messages.SetLink, lambda sent: self._link.show(sent.fragment))
        worker.on(messages.WritingRefused, lambda sent: _say(worded(sent), True))
        panel.on_show("learn", self._list)
        self._list()

    def _show_form(self, shown: bool) -> None:
        by_id("teaching-form").hidden, by_id("teaching-set").hidden = not shown, shown
        by_id("teaching-bar").hidden = True
        _say("")
        by_id("teaching-title" if shown else "teaching-new").focus()

    def _fill(self, sent: messages.FormFilled) -> None:
        self._form.fill(sent)
        self._show_form(True)
        by_id("teaching-write").scrollIntoView()

    def _keep(self, sent: messages.ChallengeWritten) -> None:
        self._show_form(False)
        problem = stored_set.put(sent.challenge)
        self._changed(problem)
        if not problem and "solution" not in sent.challenge:
            panel.close_sheet()

    def _keep_solution(self, sent: messages.SolutionFound) -> None:
        stored = stored_set.find(sent.challenge["slug"])
        # It may have been edited or deleted since the teacher began to solve it.
        if stored and stored_set.without("solution", stored) == stored_set.without(
            "solution", sent.challenge
        ):
            self._changed(stored_set.put(sent.challenge))

    def _rename(self, event: Any) -> None:
        written = stored_set.read()
        written["title"] = event.target.value
        by_id("teaching-link").hidden = True
        _say(stored_set.write(written), True)

    def _share(self, as_file: bool) -> None:
        written = stored_set.read()
        _say("")
        if not as_file:
            self._link.expect()
        self._worker.send(
            messages.ShareSet(
                title=written["title"].strip(), challenges=written["challenges"], as_file=as_file
            )
        )

    def _act(self, event: Any) -> None:
        button = event.target.closest("button")
        if not button:
            return
        action, written = button.value, stored_set.read()
        challenges, slug = written["challenges"], button.parentNode.getAttribute("data-slug")
        places = [place for place, each in enumerate(challenges) if each["slug"] == slug]
        if not places:
            self._list()
        elif action == "edit":
            self._worker.send(messages.FillForm(earlier=challenges[places[0]]))
        elif action == "solve":
            self._worker.send(messages.SolveChallenge(challenge=challenges[places[0]]))
            panel.close_sheet()
        elif action == "delete":
            self._deleted.append((challenges.pop(places[0]), places[0]))
            self._changed(stored_set.write(written))
            by_id("teaching-restore").focus()
        else:
            place = max(0, min(len(challenges) - 1, places[0] + (1 if action == "down" else -1)))
            challenges.insert(place, challenges.pop(places[0]))
            self._changed(stored_set.write(written))
            row = by_id("teaching-list").children.item(place)
            (row.querySelector(f"[value={action}]:enabled") or row.firstChild.nextSibling).focus()

    def _changed(self, problem: str) -> None:
        by_id("teaching-link").hidden = True
        self._list()
        _say(problem, True)

    def _list(self) -> None:
        written = stored_set.read()
        challenges = written["challenges"]
        rows = [_row(each, place, len(challenges)) for place, each in enumerate(challenges)]
        by_id("teaching-list").replaceChildren(*rows)
        by_id("teaching-set-title").value = written["title"]
        by_id("teaching-sharing").hidden = not challenges
        by_id("teaching-restore").hidden = not self._deleted


def _row(challenge: dict[str, Any], place: int, count: int) -> Any:
    row, solved = element("li", data_slug=challenge["slug"]), "solution" in challenge
    heading = element("p", content=f"{place + 1}. {challenge['title']}")
    state = element(
        "small", content=text("Ready to share") if solved else text("Solve it once before sharing")
    )
    set_flag(state, "data-refused", not solved)
    heading.append(state)
    up = element("button", "button", "↑", value="up", aria_label=text("Move up the list"))
    down = element("button", "button", "↓", value="down", aria_label=text("Move down the list"))
    up.disabled, down.disabled = place == 0, place == count - 1
    row.append(
        heading,
        element("button", "button", text("Solve it"), value="solve"),
        element("button", "button", text("Edit"), value="edit"),
        element("button", "button", text("Delete"), value="delete"),
        up,
        down,
    )
    return row


def _say(sentence: str, refused: bool = False) -> None:
    said = by_id("teaching-said")
    said.textContent = sentence
    set_flag(said, "data-refused", refused)
    if sentence:
        said.scrollIntoView(jsffi.to_js({"block": "nearest"}))
