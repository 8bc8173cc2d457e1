"""Makes a teacher's challenges from the board, has the teacher solve them, and shares the set."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from playlife.app.board.challenges import current_answer, open_challenge
from playlife.app.board.context import BoardContext
from playlife.app.board.files.saving import file_stem
from playlife.app.board.teaching.form import challenge_of, form_of
from playlife.app.messages import teaching as messages
from playlife.app.messages.shell import File
from playlife.challenges import Challenge, Verdict, sharing
from playlife.challenges.cells import Cells, cells_of, read_cells, too_large, write_cells
from playlife.challenges.judge import oversized
from playlife.errors import PatternError
from playlife.formats.records.boards import Record
from playlife.public.sources import snapshot_of


class Writing:
    """Keeps nothing of the set: the page stores it, and sends what each command needs."""

    def __init__(self, context: BoardContext) -> None:
        self._context, self._channel, self._document = context, context.channel, context.document
        self._solving: Challenge | None = None

    @property
    def authoring(self) -> bool:
        playing = current_answer(self._context)
        return playing is not None and playing[0] is self._solving

    def fill_form(self, sent: messages.FillForm) -> None:
        with self._refusing():
            form = form_of(sent.earlier or {})
            self._context.modes.show_board()
            if sent.earlier:
                self._context.opener.open(Record(snapshot_of(Challenge(sent.earlier).start)))
            elif self.authoring:  # The next challenge starts from the teacher's own board.
                self._context.modes.leave("challenge")
            elif current_answer(self._context):  # A challenge's limits would get in the way of drawing.
                self._context.opener.open(Record(self._document.universe.snapshot()))
            elif selection := self._document.selection:
                form["region"] = list(selection)
            self._context.playback.pause()
            self._channel.send(messages.FormFilled(form=form, earlier=sent.earlier))

    def read_mark(self, sent: messages.ReadMark) -> None:
        if sent.mark == "picture":
            if not (cells := self._cells()):
                raise PatternError("Draw the picture first.")
            self._channel.send(messages.Marked(mark=sent.mark, value=write_cells(cells)))
        elif selection := self._document.selection:
            self._channel.send(messages.Marked(mark=sent.mark, value=list(selection)))
        else:
            raise PatternError("Drag over the area.")

    def save(self, sent: messages.SaveChallenge) -> None:
        with self._refusing():
            earlier, start = sent.earlier or {}, self._cells()
            slug = earlier.get("slug") or "own-" + secrets.token_hex(4)
            data = challenge_of(sent.form, slug, str(self._document.rule), start)
            code = Challenge(data).code
            # Only a change of words leaves the earlier solution good.
            if "solution" in earlier and Challenge(earlier).code == code:
                data["solution"] = earlier["solution"]
            self._channel.send(messages.ChallengeWritten(challenge=data))
            if "solution" not in data:
                self.solve(data)

    def solve(self, data: dict[str, Any]) -> None:
        def judged(challenge: Challenge, cells: Cells, verdict: Verdict) -> None:
            if not verdict.solved:
                return
            if cells == challenge.terms.start:
                self._channel.error(PatternError("The start already meets the goal. Edit the challenge."))
            else:
                self._channel.send(messages.SolutionFound(challenge=data | {"solution": write_cells(cells)}))
                self._channel.notice("This challenge is ready to share.")

        self._solving = Challenge(data)
        answer = read_cells(data["solution"], "solution") if "solution" in data else None
        open_challenge(self._context, self._solving, answer=answer, on_verdict=judged)

    def share(self, sent: messages.ShareSet) -> None:
        with self._refusing():
            challenges = [Challenge(data) for data in sent.challenges]
            for challenge in challenges:
                if challenge.solution is None:
                    raise PatternError(
                        "Solve “{title}” once before you share the set.", title=challenge.title
                    )
            if sent.as_file:
                name = file_stem(sent.title or "challenges") + ".json"
                self._channel.send(File(name=name, data=sharing.set_file(challenges, sent.title).encode()))
            else:
                self._channel.send(messages.SetLink(fragment=sharing.set_link(challenges, sent.title)))

    def _cells(self) -> Cells:
        if self._context.modes.replacement:
            raise PatternError("Your board is put aside while a lab is open. Go back to it to save it.")
        self._document.land_floating()
        cells = self._document.universe.snapshot().cells
        if oversized(cells):
            raise too_large()
        return cells_of(cells)

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        """Show an error in the panel, which on a phone covers the board's own errors."""
        try:
            yield
        except PatternError as error:
            self._channel.error(error, messages.WritingRefused)
