"""Opens labs. The user's board is hidden meanwhile, and does not change."""

from importlib import import_module
from types import ModuleType

from playlife.app.board.channel import spelled
from playlife.app.board.context import BoardContext
from playlife.app.board.decoding import decode
from playlife.app.board.labs.experiment import Experiment, Settings
from playlife.app.board.labs.mode import LabMode
from playlife.app.board.labs.runner import LabRunner
from playlife.app.lab_catalogue import LABS
from playlife.app.messages import labs
from playlife.app.messages.labs.tierra import RestoreSoup
from playlife.app.messages.protocol import ProtocolError, type_of
from playlife.errors import PatternError
from playlife.text.excerpt import excerpt


class LabSwitcher:
    """Opens a lab from the list, a link or a file, and keeps each lab's latest run."""

    def __init__(self, context: BoardContext) -> None:
        self._context = context
        self._latest: dict[str, LabRunner] = {}

    @property
    def showing(self) -> str:
        mode = self._context.modes.replacement
        return mode.player.lab if isinstance(mode, LabMode) else ""

    def open(self, sent: labs.OpenLab) -> None:
        """Open a lab chosen from the list. A lab that was open before comes back as it was left, paused."""
        lab, stored, runner = sent.lab, sent.stored, self._latest.get(sent.lab)
        # The row of a run that is playing is a little behind it. Choosing that row does not go back.
        if sent.earlier and not (runner and runner.stored_text == stored):
            self._start(self._restored(lab, stored), labs.SetAside(reopened=stored))
        elif runner:
            self._show(runner, resumed=True)
            runner.resume()
        elif stored:
            self._restore(lab, stored)
        else:
            self.enter(lab, {}, may_autoplay=True)

    def _restored(self, lab: str, stored: str) -> LabRunner:
        runner = LabRunner(lab, self._context)
        runner.take_up(_module(lab).EXPERIMENT.restored(stored, runner))
        return runner

    def _restore(self, lab: str, stored: str) -> None:
        try:
            runner = self._restored(lab, stored)
        except PatternError:
            self.enter(lab, {})
            raise
        self._start(runner)

    def enter(self, lab: str, settings: Settings, may_autoplay: bool = False) -> None:
        kind: type[Experiment] = _module(lab).EXPERIMENT
        runner = LabRunner(lab, self._context)
        runner.begin(kind, settings)
        runner.running = may_autoplay and kind.PLAYS_AT_ONCE and not runner.reduced_motion
        self._start(runner, labs.SetAside())

    def open_soup(self, data: bytes) -> None:
        """A saved Tierra soup. One that cannot be read leaves the screen as it was."""
        runner = LabRunner("tierra", self._context)
        runner.begin(_module("tierra").EXPERIMENT, {})
        runner.experiment.receive(RestoreSoup(data=data))
        self._start(runner, labs.SetAside())

    def _start(self, runner: LabRunner, replacing: labs.SetAside | None = None) -> None:
        self._show(runner, resumed=False, replacing=replacing)
        runner.update_controls()

    def receive(self, sent: labs.ToLab) -> None:
        if sent.lab != self.showing:
            return  # The message was sent before the lab was left.
        runner = self._latest[sent.lab]
        match sent:
            case labs.LabSpeed():
                speeds = runner.experiment.SPEEDS
                runner.speed = speeds[max(0, min(sent.index, len(speeds) - 1))]
                runner.note_change()
            case labs.StopLabWork():
                runner.stop_work()
            case labs.FromControls():
                try:
                    _apply(sent, runner)
                except PatternError as error:
                    if sent.field is None:
                        raise
                    values = spelled(error.values)
                    runner.send(labs.FieldRefused(field=sent.field, template=error.template, values=values))

    def _show(self, runner: LabRunner, resumed: bool, replacing: labs.SetAside | None = None) -> None:
        if self.showing:
            self._latest[self.showing].store()
        self._latest[runner.lab] = runner
        self._context.playback.pause()
        self._context.modes.enter(LabMode(runner, self._context.viewport))
        speeds, seeded = list(runner.experiment.SPEEDS), "seed" in runner.experiment.DEFAULTS
        runner.send(
            labs.Entered(speeds=speeds, speed=speeds.index(runner.rate), seeded=seeded, resumed=resumed)
        )
        runner.note_entered()
        if replacing and runner.experiment.RUNS_IN_FRAMES:
            runner.send(replacing)
        runner.store()


def _apply(sent: labs.FromControls, runner: LabRunner) -> None:
    match sent:
        case labs.ChangeLab():
            runner.change(**sent.settings)
        case labs.WithAction():
            try:
                runner.experiment.receive(_action(sent))
            finally:
                runner.revision += runner.experiment.has_news
                runner.note_change()
    runner.update_controls()


def _action(sent: labs.WithAction) -> labs.Action:
    fields = sent.fields if sent.data is None else sent.fields | {"data": sent.data}
    for kind in vars(import_module(f"playlife.app.messages.labs.{sent.lab}")).values():
        if isinstance(kind, type) and issubclass(kind, labs.Action) and type_of(kind) == sent.action:
            return decode(kind, fields)
    raise ProtocolError(f"The lab {sent.lab!r} has no action {sent.action!r}.")


def _module(lab: str) -> ModuleType:
    if lab not in LABS:
        raise PatternError("This version of Play Life has no lab called “{name}”.", name=excerpt(lab))
    return import_module(f"playlife.app.board.labs.{lab}")
