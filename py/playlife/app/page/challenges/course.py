"""The course in the Learn tab: the daily challenge, and the chapters with their progress."""

from typing import Any

import js

from playlife.app.messages.challenges import CHALLENGE, AskCourse, Course, OpenChallenge, Row
from playlife.app.messages.present import CloseCard
from playlife.app.page.challenges import progress
from playlife.app.page.challenges.widgets import DAILY, button, daily_result, drawing
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, element, on_click, ours, set_flag, text


class CourseList:
    def __init__(self, worker: Connection) -> None:
        self._worker, self._wanted, self._begun = worker, False, False
        self._rows: list[tuple[Row, Any]] = []
        self._chapters: dict[str, Any] = {}
        self._daily: object = None  # The day and the progress that are shown.
        worker.on(Course, self._fill)
        worker.watch(CHALLENGE, lambda _: self.mark())

    def begin(self) -> None:
        """Called when the style sheet and the translations have arrived."""
        self._begun = True
        if self._wanted:
            self.show()

    def show(self) -> None:
        self._wanted = True
        if self._begun and not self._rows:
            self._worker.send(AskCourse())
        self.mark()

    def reveal(self) -> None:
        by_id("course-title").focus()
        by_id("course-title").scrollIntoView()

    def reveal_after_tour(self) -> None:
        self._worker.send(CloseCard())
        panel.show("learn")
        self.reveal()

    def mark(self) -> None:
        """Show the progress, and which challenge is open."""
        if not self._rows:
            return
        brief, solved = self._worker.status(CHALLENGE), self._solved()
        for row, node in self._rows:
            set_flag(node, "aria-current", bool(brief and brief["key"] == row["key"]))
            node.lastElementChild.hidden = row["key"] not in solved
        for name, count in self._chapters.items():
            keys = [row["key"] for row, _ in self._rows if row["chapter"] == name]
            count.textContent = f"{len([key for key in keys if key in solved])} / {len(keys)}"
        by_id("course-progress").textContent = text(
            "Solved: {solved} of {count}. Take them in any order.", solved=len(solved), count=len(self._rows)
        )
        by_id("continue-course").textContent = text("Next unsolved") if solved else text("Start the course")
        self._show_daily()

    def _solved(self) -> list[str]:
        return [row["key"] for row, _ in self._rows if progress.read(row["key"]).get("solved")]

    def _fill(self, sent: Course) -> None:
        if self._rows:
            return
        upcoming = [row for row in sent.rows if not progress.read(row["key"]).get("solved")]
        for row in sent.rows:
            if row["chapter"] not in self._chapters:
                chapter, summary, grid = element("details"), element("summary"), element("div")
                count = self._chapters[row["chapter"]] = element("span")
                summary.append(element("strong", content=ours(row["chapter"])), count)
                chapter.open = bool(upcoming) and upcoming[0]["chapter"] == row["chapter"]
                chapter.append(summary, grid)
                by_id("course").append(chapter)
            self._rows.append((row, self._tile(row)))
            grid.append(self._rows[-1][1])
        on_click("continue-course", self._continue)
        on_click("open-daily", lambda: self._open("challenge=" + _today()))
        self.mark()
        if by_id("course-title").matches(":focus"):
            self.reveal()
        elif term := by_id("glossary").querySelector(":focus"):  # The course has pushed it down.
            term.scrollIntoView()

    def _tile(self, row: Row) -> Any:
        node = button("", lambda: self._open(row["link"]), "course-tile")
        tick = element("b", content="✓", role="img", aria_label=text("Solved."))
        node.append(drawing(row["picture"]), element("span", content=ours(row["title"])), tick)
        return node

    def _show_daily(self) -> None:
        record = progress.read(key := _today())
        shown = key, record.get("solved"), record.get("tries")
        if shown != self._daily:
            self._daily = shown
            by_id("daily").replaceChildren(*([daily_result(key)] if record.get("tries") else []))

    def _continue(self) -> None:
        solved, rows = self._solved(), [row for row, _ in self._rows]
        self._open(([row for row in rows if row["key"] not in solved] or rows)[0]["link"])

    def _open(self, link: str) -> None:
        self._worker.send(OpenChallenge(link=link))
        panel.close_sheet()


def _today() -> str:
    now = js.Date.new()
    return f"{DAILY}{now.getFullYear()}-{now.getMonth() + 1:02d}-{now.getDate():02d}"
