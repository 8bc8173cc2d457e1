"""The table of a class's answers."""

from typing import Any

from playlife.app.messages import teaching as messages
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, joined, listen, on_click, ours, set_flag, text, worded
from playlife.app.page.storage import stored_set


class ClassTable:
    """Sends the pasted text to the worker, and shows the rows that come back."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._translations: dict[str, str] = {}
        on_click("teaching-judge", self._judge)
        on_click("teaching-csv", lambda: worker.send(messages.SaveTable(translations=self._translations)))
        listen(by_id("teaching-rows"), "click", self._open_row)
        worker.on(messages.ClassJudged, self._show)
        worker.on(messages.ClassRefused, lambda sent: _end(worded(sent), True))
        worker.on_restart(lambda: _end("", False))
        worker.watch(messages.CLASS_JUDGED, lambda share: setattr(by_id("teaching-progress"), "value", share))

    def _judge(self) -> None:
        _end("", False)
        by_id("teaching-table").hidden = by_id("teaching-csv").hidden = True
        by_id("teaching-progress").hidden = False
        self._worker.send(
            messages.JudgeClass(
                text=by_id("teaching-pasted").value,
                challenges=stored_set.read()["challenges"],
                set_link=by_id("teaching-known").value,
            )
        )

    def _show(self, sent: messages.ClassJudged) -> None:
        self._translations = {words: ours(words) for words in sent.sentences}
        body = by_id("teaching-rows")
        body.replaceChildren()
        for index, row in enumerate(sent.rows):
            body.append(_row(row, index))
        by_id("teaching-table").hidden = by_id("teaching-csv").hidden = False
        solved = len([row for row in sent.rows if row["solved"]])
        _end(text("Answers: {count}. Solved: {solved}.", count=len(sent.rows), solved=solved), False)
        by_id("teaching-judge").scrollIntoView()  # The table is below it.

    def _open_row(self, event: Any) -> None:
        if button := event.target.closest("button"):
            self._worker.send(messages.OpenRow(index=int(button.value)))
            panel.close_sheet()


def _row(row: messages.ClassRow, index: int) -> Any:
    line, pupil = element("tr"), element("th", scope="row")
    if row["readable"]:
        pupil.append(element("button", content=row["name"] or text("No name given"), value=str(index)))
    result = element("td", content=ours(row["title"]) if row["ours"] else row["title"])
    reason = text(row["template"], **row["values"])
    if not row["solved"]:
        said = joined([ours(row["outcome"]), reason], ":")
    else:
        said = joined(
            [reason, "" if row["score"] is None else text("Its score is {score}.", score=row["score"])]
        )
    result.append(element("small", content=said))
    set_flag(line, "data-solved", row["solved"])
    line.append(pupil, result)
    return line


def _end(sentence: str, refused: bool) -> None:
    by_id("teaching-progress").hidden = True
    by_id("teaching-class-said").textContent = sentence
    set_flag(by_id("teaching-class-said"), "data-refused", refused)
