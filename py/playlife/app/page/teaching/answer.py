"""What teaching adds to a challenge's card: Share my answer, whose answer it is, and the way back to the set."""

from typing import Any

import jsffi

from playlife.app.messages import teaching as messages
from playlife.app.messages.challenges import ATTEMPT, CHALLENGE
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, joined, listen, on_click, set_flag, text
from playlife.app.page.storage import stored_set
from playlife.app.page.teaching.link_field import LinkField


class AnswerExtras:
    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._link = LinkField(by_id("answer-link"), _say)
        by_id("challenge-extras").append(
            element("button", "button outlined", text("Share my answer"), id="answer-share"),
            element("button", "button outlined", text("Back to my set"), id="answer-back"),
        )
        # First in the card, so that a warning is read before the verdict.
        by_id("challenge-words").prepend(element("p", id="answer-from", role="status"))
        on_click("answer-share", _open_box)
        on_click("answer-back", _show_set)
        listen(by_id("answer-form"), "submit", self._ask)
        worker.on(messages.AnswerLink, lambda sent: self._link.show(sent.fragment))
        worker.on(messages.AnswerCompared, self._name_pupil)
        worker.watch(messages.AUTHORING, lambda _: self._show_buttons())
        worker.watch(messages.ANSWER_FROM, self._follow_answer)
        worker.watch(ATTEMPT, lambda _: self._place_share())
        self._show_buttons()

    def _place_share(self) -> None:
        """Once a teacher's challenge is solved, sharing is the next step, so its button goes beside Next."""
        brief, attempt = self._worker.status(CHALLENGE), self._worker.status(ATTEMPT)
        solved = attempt and attempt["outcome"] and attempt["outcome"]["solved"]
        button = by_id("answer-share")
        if solved and brief and not brief["ours"]:
            by_id("next-challenge").before(button)
        elif button.parentNode.id != "challenge-extras":
            by_id("challenge-extras").prepend(button)

    def _show_buttons(self) -> None:
        authoring = self._worker.status(messages.AUTHORING)
        by_id("answer-share").hidden = authoring or bool(self._worker.status(messages.ANSWER_FROM))
        by_id("answer-back").hidden = not authoring

    def _follow_answer(self, shown: list[str]) -> None:
        by_id("answer-from").hidden = True
        self._show_buttons()
        if shown:
            self._worker.send(messages.CompareAnswer(challenges=stored_set.read()["challenges"]))

    def _name_pupil(self, sent: messages.AnswerCompared) -> None:
        if not (shown := self._worker.status(messages.ANSWER_FROM)):
            return
        said = [text("Answer from {name}.", name=shown[0]) if shown[0] else ""]
        if not sent.known:
            said.append(text("Its challenge is not in this browser's set, and may have been altered."))
        line = by_id("answer-from")
        line.textContent, line.hidden = joined(said), False
        set_flag(line, "data-refused", not sent.known)

    def _ask(self, event: Any) -> None:
        event.preventDefault()
        self._link.expect()
        self._worker.send(messages.ShareAnswer(name=by_id("answer-name").value))


def _open_box() -> None:
    by_id("answer-link").hidden = True
    _say("")
    by_id("answer-box").togglePopover(True)
    by_id("answer-name").focus()


def _show_set() -> None:
    panel.show("learn")
    by_id("teaching-write").open = True
    by_id("teaching-write").scrollIntoView(jsffi.to_js({"block": "start"}))


def _say(sentence: str) -> None:
    by_id("answer-said").textContent = sentence
