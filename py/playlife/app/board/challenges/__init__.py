"""Playing challenges. All of it loads when the first challenge, or the course, is asked for."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.board.tools.toolbox import Toolbox
from playlife.app.messages import challenges as messages
from playlife.formats.links.challenges import parse_challenge_link

if TYPE_CHECKING:
    from playlife.app.board.challenges.mode import ChallengeMode
    from playlife.app.board.challenges.player import Player
    from playlife.challenges import Challenge, Verdict
    from playlife.challenges.cells import Cells

OnVerdict = Callable[["Challenge", "Cells", "Verdict"], object]
"""Called with the challenge, the answer's cells and their verdict."""

_FILE_HEAD = 64
_BEFORE_JSON = b"\0\xef\xbb\xbf\xff\xfe \t\r\n"  # Byte order marks and spaces, in UTF-8 or UTF-16.


class Challenges:
    """Handles the feature's messages, and loads the player on demand."""

    def __init__(self, context: BoardContext, toolbox: Toolbox) -> None:
        self._context, self._toolbox = context, toolbox
        channel = context.channel
        channel.on(messages.OpenChallenge, lambda sent: self.follow(sent.link))
        channel.on(messages.ChallengeAction, lambda sent: self.player.act(sent))
        channel.on(messages.KnowProgress, lambda sent: self.player.know_progress(sent.records))
        channel.on(messages.AskCourse, lambda _: self.player.send_course())
        channel.report(messages.CHALLENGE, lambda: self.mode.brief if self.mode else None)
        channel.report(messages.ATTEMPT, lambda: self.mode.attempt if self.mode else None)
        channel.report(messages.INPUT_LABELS, lambda: self.mode.input_labels if self.mode else [])

    @cached_property
    def player(self) -> "Player":
        from playlife.app.board.challenges.player import Player

        return Player(self._context, self._toolbox)

    @property
    def mode(self) -> "ChallengeMode | None":
        return self.player.mode if self._context.modes.is_active("challenge") else None

    def follow(self, source: str | bytes) -> bool:
        """Open a link to challenges, or a file of them, and say whether it was one."""
        if isinstance(source, str) and parse_challenge_link(source):
            self.player.open_link(source)
            return True
        head = source[:_FILE_HEAD]
        as_bytes = head.encode(errors="ignore") if isinstance(head, str) else head
        return as_bytes.lstrip(_BEFORE_JSON).startswith(b"{") and self.player.open_file(source)


def attach(context: BoardContext, toolbox: Toolbox) -> None:
    context.services[Challenges] = Challenges(context, toolbox)


def challenges_of(context: BoardContext) -> Challenges:
    found: Challenges = context.services[Challenges]
    return found


def open_challenge(
    context: BoardContext,
    challenge: "Challenge",
    answer: "Cells | None" = None,
    on_verdict: OnVerdict | None = None,
) -> None:
    """Set the user's board aside, and play this challenge.

    An `answer` is the whole board's cells. It is put on the board and judged at once. With an answer or with
    `on_verdict`, the play is not the user's own progress: nothing is stored, and the address stays as it is.
    """
    challenges_of(context).player.open(challenge, answer, on_verdict)


def current_answer(context: BoardContext) -> "tuple[Challenge, Cells] | None":
    """The challenge being played and the user's cells, even while its solution is shown."""
    mode = challenges_of(context).mode
    return (mode.challenge, mode.answer) if mode else None
