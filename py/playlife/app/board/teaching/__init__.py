"""Writing challenges, and sharing and judging answers. Each part loads when it is first used."""

from functools import cached_property
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.messages import teaching as messages
from playlife.formats.links.challenges import parse_challenge_link

if TYPE_CHECKING:
    from playlife.app.board.teaching.answers import Answers
    from playlife.app.board.teaching.writing import Writing


class Teaching:
    """Routes the feature's messages."""

    def __init__(self, context: BoardContext) -> None:
        self._context, channel = context, context.channel
        channel.on(messages.FillForm, lambda sent: self._writing.fill_form(sent))
        channel.on(messages.ReadMark, lambda sent: self._writing.read_mark(sent))
        channel.on(messages.SaveChallenge, lambda sent: self._writing.save(sent))
        channel.on(messages.SolveChallenge, lambda sent: self._writing.solve(sent.challenge))
        channel.on(messages.ShareSet, lambda sent: self._writing.share(sent))
        channel.on(messages.ShareAnswer, lambda sent: self._answers.share(sent))
        channel.on(messages.CompareAnswer, lambda sent: self._answers.compare(sent))
        channel.on(messages.JudgeClass, lambda sent: self._answers.judge_class(sent))
        channel.on(messages.OpenRow, lambda sent: self._answers.open_row(sent))
        channel.on(messages.SaveTable, lambda sent: self._answers.save_table(sent))
        channel.report(messages.AUTHORING, lambda: self._has("_writing") and self._writing.authoring)
        channel.report(messages.ANSWER_FROM, lambda: self._answers.shown if self._has("_answers") else [])
        channel.report(
            messages.CLASS_JUDGED, lambda: self._answers.share_judged if self._has("_answers") else 0.0
        )

    def follow(self, source: str | bytes) -> bool:
        """Open a link to an answer, and say whether it was one."""
        if isinstance(source, str) and (link := parse_challenge_link(source)) and link.form == "answer":
            self._answers.follow(source)
            return True
        return False

    def _has(self, part: str) -> bool:
        """Whether that part has been loaded."""
        return part in self.__dict__

    @cached_property
    def _writing(self) -> "Writing":
        from playlife.app.board.teaching.writing import Writing

        return Writing(self._context)

    @cached_property
    def _answers(self) -> "Answers":
        from playlife.app.board.teaching.answers import Answers

        return Answers(self._context)


def attach(context: BoardContext) -> Teaching:
    return Teaching(context)
