"""A pupil's answer as a link, and a class's answers as a table."""

from collections.abc import Iterator

from playlife.app.board.challenges import current_answer, open_challenge
from playlife.app.board.channel import spelled
from playlife.app.board.context import BoardContext
from playlife.app.messages import teaching as messages
from playlife.app.messages.shell import File
from playlife.challenges import Challenge, catalogue, sharing
from playlife.challenges.cells import Cells, cells_of, tree_of
from playlife.challenges.marking import HEADINGS, Row, judging_links, original_of, to_csv
from playlife.challenges.sharing import Answer
from playlife.errors import PatternError
from playlife.public.pattern import public_pattern
from playlife.public.sources import snapshot_of
from playlife.quadtree.slices import Stepper
from playlife.snapshot import Snapshot


class Answers:
    """Writes and opens answer links, and keeps the latest table."""

    def __init__(self, context: BoardContext) -> None:
        self._context, self._channel, self._job = context, context.channel, context.new_job()
        self._opened: tuple[Answer, Cells] | None = None
        self._rows: list[Row] = []

    @property
    def shown(self) -> list[str]:
        """The status field ANSWER_FROM."""
        if self._opened and (playing := current_answer(self._context)):
            answer, cells = self._opened
            if playing[0] is answer.challenge and playing[1] == cells:
                return [answer.name, answer.challenge.code]
        return []

    @property
    def share_judged(self) -> float:
        return round(self._job.share, 2)

    def share(self, sent: messages.ShareAnswer) -> None:
        self._context.document.land_floating()
        for (
            follow_up
        ) in self._context.after_each_message:  # The challenge takes note of what was just placed.
            follow_up()
        if playing := current_answer(self._context):
            challenge, cells = playing
            pattern = public_pattern(Snapshot(tree_of(cells), challenge.terms.rule))
            self._channel.send(
                messages.AnswerLink(fragment=sharing.answer_link(challenge, pattern, sent.name))
            )

    def follow(self, link: str) -> None:
        answer = sharing.read_link(link)
        assert isinstance(answer, Answer)
        self._open(answer)

    def compare(self, sent: messages.CompareAnswer) -> None:
        """Say whose challenge the opened answer has. If it is the teacher's, show it in the teacher's words."""
        if not (self.shown and self._opened):
            return
        answer, _ = self._opened
        original = original_of(answer.challenge, [Challenge(data) for data in sent.challenges])
        if original and original != answer.challenge:
            self._open(answer._replace(challenge=original))
        self._channel.send(messages.AnswerCompared(known=original is not None))

    def judge_class(self, sent: messages.JudgeClass) -> None:
        self._job.start(self._judging(sent))

    def open_row(self, sent: messages.OpenRow) -> None:
        if answer := self._table()[sent.index].answer:
            self._open(answer)

    def save_table(self, sent: messages.SaveTable) -> None:
        data = to_csv(self._table(), lambda words: sent.translations.get(words, words))
        self._channel.send(File(name="answers.csv", data=data))

    def _table(self) -> list[Row]:
        if not self._rows:  # The worker has been restarted since the page drew its table.
            raise PatternError("Judge the answers again first.")
        return self._rows

    def _open(self, answer: Answer) -> None:
        cells = cells_of(snapshot_of(answer.pattern).cells)
        open_challenge(self._context, answer.challenge, answer=cells)
        self._opened = answer, cells

    def _judging(self, sent: messages.JudgeClass) -> Iterator[float]:
        try:
            known = [Challenge(data) for data in sent.challenges]
            if sent.set_link.strip():
                known += sharing.read_set(sent.set_link).challenges
            judging = Stepper(judging_links(sent.text, known))
            while judging.step():
                yield judging.progress
            if not judging.result:
                raise PatternError("There is no answer link in this text.")
        except PatternError as error:
            self._channel.error(error, messages.ClassRefused)
            return
        self._rows = rows = _tidied(judging.result)
        sentences = {*HEADINGS, *(row.outcome for row in rows), *(row.verdict.template for row in rows)}
        sentences |= {row.title for row in rows if _is_ours(row)}
        self._channel.send(
            messages.ClassJudged(rows=list(map(_described, rows)), sentences=sorted(sentences))
        )


def _is_ours(row: Row) -> bool:
    return row.answer is not None and catalogue.has(row.answer.challenge)


def _tidied(rows: list[Row]) -> list[Row]:
    """Sorted by name, with unreadable links last. A link that the chat quoted again gets only one row."""
    distinct = {
        (row.name, row.code, snapshot_of(row.answer.pattern).cells): row for row in rows if row.answer
    }
    return sorted(distinct.values(), key=lambda row: row.name.casefold()) + [
        row for row in rows if not row.answer
    ]


def _described(row: Row) -> messages.ClassRow:
    verdict = row.verdict
    return messages.ClassRow(
        name=row.name,
        title=row.title,
        ours=_is_ours(row),
        readable=row.answer is not None,
        solved=verdict.solved,
        outcome=row.outcome,
        score=verdict.score,
        template=verdict.template,
        values=spelled(verdict.values),
    )
