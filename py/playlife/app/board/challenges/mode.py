"""One challenge being played."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from playlife.app.board.challenges import ready_made
from playlife.app.board.challenges.camera import ChallengeView
from playlife.app.board.challenges.limit import ChallengeLimit
from playlife.app.board.challenges.pictures import Scene
from playlife.app.board.channel import spelled
from playlife.app.board.context import BoardContext
from playlife.app.board.document.document import starting_step
from playlife.app.board.document.history import UndoHistory, UndoStep
from playlife.app.board.job import Job
from playlife.app.board.modes.mode import Mode
from playlife.app.board.tools.toolbox import Toolbox
from playlife.app.messages.challenges import Attempt, Brief, InputLabel, Outcome
from playlife.app.messages.files import OpenLink
from playlife.app.messages.playback import Clear, Play, Random, Reset
from playlife.app.messages.protocol import Command
from playlife.app.messages.share import Link, Share
from playlife.app.messages.starter import TakeOver
from playlife.app.messages.tools import Confirm, Pointer
from playlife.app.messages.view import Fit
from playlife.challenges import Challenge, Verdict
from playlife.challenges.cells import Cells, cells_of, read_cells, tree_of, write_cells
from playlife.challenges.judge import judge
from playlife.errors import PatternError
from playlife.formats.records.progress import Progress
from playlife.public.sources import snapshot_of
from playlife.quadtree.slices import Stepper
from playlife.snapshot import Snapshot

TRIES_BEFORE_SOLUTION = 3
_SECONDS_TO_WATCH = 4
_SMALL_SCENE = 12  # Cells a side.
_FEW_CELLS = 20  # The view follows a pattern of no more, which may grow or fly away.
_SLOW, _BRISK, _FASTEST = 4, 20, 600  # Generations a second.
_GOALS_AT_ONE_GENERATION = ("match", "population", "predict")


class ChallengeMode(Mode):
    """Limits the edits to a temporary board, judges it when Play is pressed, and shows what happens."""

    name = "challenge"

    def __init__(
        self,
        context: BoardContext,
        toolbox: Toolbox,
        job: Job,
        challenge: Challenge,
        brief: Brief,
        on_verdict: Callable[[Cells, Verdict], object],
    ) -> None:
        self._context, self._document, self._toolbox, self._job = context, context.document, toolbox, job
        self.challenge, self._terms, self.brief = challenge, challenge.terms, brief
        self._on_verdict, self._tool_before = on_verdict, toolbox.tool
        self.layer = self._scene = Scene(self._terms)
        self.edit_limit = ChallengeLimit.of(self._terms)
        self._view = ChallengeView(context, self._scene, drawn_by_hand=not self._terms.limits.parts)
        self.answer = self._terms.start
        self.progress = Progress(brief["key"])
        self._parts_left = [part.most for part in self._terms.limits.parts]
        self._verdict: Verdict | None = None
        self._tried = {self._terms.start}
        self._stop: int | None = None  # The generation at which the run pauses.
        self._seen_revision = -1
        # The answer's board and undo steps, while the solution or a case is shown in their place.
        self._set_aside: tuple[UndoStep, UndoHistory] | None = None
        self._solution: Cells | None = None  # While it is shown.

    def board_with(self, cells: Cells) -> Snapshot:
        return Snapshot(tree_of(cells), self._terms.rule, name=self.challenge.title)

    @property
    def attempt(self) -> Attempt:
        limit, verdict, progress = self._terms.limits.cells, self._verdict, self.progress
        earned = progress.solved or progress.tries >= TRIES_BEFORE_SOLUTION
        return Attempt(
            cells_left=None if limit is None else max(0, limit - len(self.answer ^ self._terms.start)),
            parts_left=self._parts_left,
            judging=self._job.pending,
            outcome=None if verdict is None else _outcome(verdict),
            showing_solution=self._solution is not None,
            offers_solution=earned and self.challenge.solution is not None,
            own_best=progress.score,
        )

    @property
    def input_labels(self) -> list[InputLabel]:
        places = [(words, self._context.viewport.on_canvas(x, y)) for words, x, y in self._scene.labels]
        return [InputLabel(text=words, x=round(x), y=round(y)) for words, (x, y) in places]

    def stays_under(self, other: Mode) -> bool:
        return other.name in ("why", "present", "captions")

    def on_enter(self) -> None:
        self._toolbox.tool = "draw"
        self._context.playback.suit_speed(None)
        self._view.show_for_editing()
        self.catch_up()

    def on_leave(self) -> None:
        self._job.stop()
        self._pause_at(None)
        self._toolbox.tool = self._tool_before
        self._context.playback.suit_speed(None)
        self._context.opener.close_temporary()

    def intercept(self, message: Command) -> bool:
        tool_state = self._toolbox.tool_state
        ready = self._document.at_start and not self._context.playback.running
        match message:
            case Play() if ready:
                self._play()
            case Confirm(otherwise="play") if ready and not (tool_state.ghost or tool_state.cursor):
                self._play()
            case Reset():
                self._back_to_answer()
            case Clear():
                self._back_to_answer()
                tool_state.cancel()
                tool_state.write(tree_of(self._terms.start))
            case Random():
                raise PatternError("Random is not available in a challenge.")
            case Fit() if ready:
                self._view.switch()
            case Share() if self.brief["link"]:
                self._context.channel.send(Link(fragment=self.brief["link"], holds="start", choices=[]))
            case Pointer(phase="down", button=0) if ready and self._can_pick_up():
                cell = self._context.viewport.cell_at(message.x, message.y)
                return ready_made.pick_up(tool_state, self._terms, self.answer, cell)
            case OpenLink():
                self._context.modes.leave(self.name)
                return False
            case TakeOver():
                message.progress = None  # The starter was playing the user's own board.
                return False
            case _:
                return False
        return True

    def catch_up(self) -> None:
        """Follow the edits, the run and the layout. Called after each message and in each frame."""
        document, playback = self._document, self._context.playback
        self._view.follow_layout()
        at_stop = self._stop is not None and document.universe.generation >= self._stop
        if at_stop or (playback.running and not document.universe.population):
            playback.pause()
            self._pause_at(None)
        verdict = self._verdict
        at_failure = verdict is not None and document.universe.generation == verdict.generation
        self._scene.failure = verdict.place if verdict is not None and at_failure else None
        if self._set_aside or not document.at_start or self._seen_revision == document.revision:
            return
        self._seen_revision = document.revision
        if (cells := cells_of(document.universe.snapshot().cells)) != self.answer:
            self.answer, self._parts_left = cells, ready_made.parts_left(self._terms, cells)
            self.progress = replace(self.progress, answer=write_cells(cells))
            self._forget_verdict()

    def restore(self, cells: Cells) -> None:
        """Put an earlier answer on the board. It is no undo step, and the limits are left to the judge."""
        self._switch_to(cells)
        self.catch_up()

    def take_up(self, stored: Progress) -> None:
        """Adopt stored progress, and its answer too unless the user has begun another."""
        own = self.progress
        if own.answer is None and stored.answer and not self._set_aside:
            with suppress(PatternError):  # A damaged answer leaves the start on the board.
                self.restore(read_cells(stored.answer, "answer"))
        self.progress = replace(
            stored, answer=own.answer or stored.answer, tries=max(own.tries, stored.tries)
        )
        if own.solved:
            self.progress = self.progress.after_solving(own.score, own.higher_is_better)

    def start_judging(self) -> None:
        self._document.land_floating()
        self.catch_up()
        self._forget_verdict()
        self._job.start(self._judge(self.answer))

    def place(self, index: int) -> None:
        self._back_to_answer()
        self._document.land_floating()
        self.catch_up()
        if not self._parts_left[index]:
            raise PatternError("All of these are placed. Tap one on the board to move it.")
        ready_made.offer(self._toolbox.tool_state, self._terms, index, self._context.viewport.cells_in_view)

    def show_solution(self) -> None:
        if self.attempt["offers_solution"] and self.challenge.solution is not None:
            self._back_to_answer()
            self._solution = cells_of(snapshot_of(self.challenge.solution).cells)
            self._show_instead(self._solution)

    def watch(self, case: int | None = None) -> None:
        """Run the answer, or the solution if that is shown, from its start and with a case's cells added."""
        verdict, cases, playback = self._verdict, self._terms.cases, self._context.playback
        if case is None:
            case = len(cases) - 1 if verdict is None or verdict.case is None else verdict.case
        failed = verdict is not None and not verdict.solved and verdict.case in (None, case)
        goals, stop = cases[case].goals, None
        if verdict is not None and failed:
            stop = verdict.generation or 0
        elif all(goal.kind in _GOALS_AT_ONE_GENERATION for goal in goals):
            stop = max(goal.after for goal in goals)
        if stop == 0 or self._scene.predicts:
            return
        self._document.land_floating()
        self.catch_up()
        cells = (self.answer if self._solution is None else self._solution) | cases[case].add
        if cells == self.answer and self._solution is None:
            self._rewind_answer()
        else:
            self._show_instead(cells)
        self._view.show_run(follow=not (self._scene.wanted or self._scene.places or len(cells) > _FEW_CELLS))
        if not playback.speed_is_users:
            usual = _SLOW if max(self._scene.box[2:]) <= _SMALL_SCENE else _BRISK
            playback.run_at(min(max(usual, (stop or 0) // _SECONDS_TO_WATCH), _FASTEST))
        self._pause_at(stop)
        playback.play()

    def _play(self) -> None:
        if self._solution is None:
            self._rewind_answer()
            self.start_judging()
        else:
            self.watch()

    def _judge(self, cells: Cells) -> Iterator[float]:
        judging = Stepper(judge(self._terms, self.board_with(cells)))
        while judging.step():
            yield judging.progress or 0
        self._verdict = verdict = judging.result
        if cells not in self._tried and not self.progress.solved:
            self._tried.add(cells)
            self.progress = replace(self.progress, tries=self.progress.tries + 1)
        if verdict.solved:
            self.progress = self.progress.after_solving(verdict.score, self.challenge.higher_is_better)
        self.watch()
        self._on_verdict(cells, verdict)

    def _can_pick_up(self) -> bool:
        busy = self._set_aside or self._toolbox.tool_state.ghost or self._context.modes.taking_presses
        return bool(self._terms.limits.parts) and self._toolbox.tool == "draw" and not busy

    def _forget_verdict(self) -> None:
        self._job.stop()
        self._pause_at(None)
        self._verdict = self._scene.failure = None

    def _pause_at(self, generation: int | None) -> None:
        self._stop = self._context.playback.barrier = generation

    def _back_to_answer(self) -> None:
        self._rewind_answer()
        self._view.end_run()
        self._solution = None
        self._forget_verdict()

    def _rewind_answer(self) -> None:
        document = self._document
        self._context.playback.pause()
        if self._set_aside:
            (step, history), self._set_aside = self._set_aside, None
            self._context.modes.set_edit_limit(self, ChallengeLimit.of(self._terms))
            document.switch_to(step, history)
        if not document.at_start:
            document.jump(document.start, "", starting_step(document.start).timeline)

    def _show_instead(self, cells: Cells) -> None:
        document = self._document
        self._context.playback.pause()
        self._toolbox.tool_state.cancel()
        self._set_aside = self._set_aside or (document.present(), document.history)
        self._context.modes.set_edit_limit(self, ChallengeLimit.of(self._terms, locked=True))
        self._switch_to(cells)

    def _switch_to(self, cells: Cells) -> None:
        step = replace(starting_step(self.board_with(cells)), opened_board=self._document.opened_board)
        self._document.switch_to(step, UndoHistory())


def _outcome(verdict: Verdict) -> Outcome:
    return Outcome(
        solved=verdict.solved,
        reason={"template": verdict.template, "values": spelled(verdict.values)},
        score=verdict.score,
        case=verdict.case,
        watchable=bool(verdict.generation),
    )
