"""The base class of a lab's run, and the services that it can use."""

import time
import zlib
from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar, NamedTuple, Protocol

from playlife.app.board.labs.painter import LabPainter
from playlife.app.board.labs.runs import VERSION, Run, damaged, read_run, write_run
from playlife.app.board.labs.settings import Settings as Settings
from playlife.app.board.labs.settings import completed
from playlife.app.messages.labs import Action, Event, Store
from playlife.formats.links.labs import write_lab_link
from playlife.formats.records.boards import Record
from playlife.render.viewport import Cell

_LONG_SECONDS = 2


class Touch(NamedTuple):
    phase: str
    """One of down, move, up and cancel."""
    cell: Cell | None
    """In the first array that the experiment showed, unless the pointer is outside it."""
    x: float
    y: float
    """Device pixels, as on the painter."""


class LabHost(Protocol):
    """What an experiment can ask of the runner that steps it."""

    running: bool
    """Whether the run is playing. An experiment may set it."""
    kept: dict[str, Any]
    """Values that are kept from one run to the next, until a link opens the lab again."""

    steps_owed: int
    """Those that `catch_up` or Step has still to take."""
    speed: int | None
    """The steps a second that the user chose, if any."""

    @property
    def working(self) -> bool:
        """Whether the job given to `work` is still going."""

    @property
    def reduced_motion(self) -> bool: ...

    def send(self, event: Event) -> None:
        """Tell the lab's controls."""

    def notice(self, template: str, /, **values: object) -> None: ...

    def download(self, name: str, data: bytes) -> None: ...

    def play(self) -> None:
        """As the Play button does."""

    def catch_up(self, steps: int) -> None:
        """Pause, and take so many steps between frames, with progress. Play and Pause do not cut it short."""

    def store(self) -> None:
        """Have the page keep the run for after a reload. Entering and leaving the lab do so too."""

    def set_aside(self) -> None:
        """Have the page list the run, as it is now, under Earlier runs."""

    def change(self, **settings: object) -> None:
        """Replace the experiment by one with these settings changed. The old run is set aside if that loses work."""

    def amend(self, **settings: object) -> None:
        """Like `change`, for a small edit: the old run is not listed under Earlier runs."""

    def work(self, job: Iterator[float]) -> None:
        """Run a job between frames, in place of any other. Every few milliseconds it yields its share done."""

    def open_on_board(self, record: Record) -> None:
        """Leave the lab, and open a pattern on the main board."""


class Experiment(ABC):
    """One run of a lab: it steps, paints and reports. Reset, Random and a change of settings each make a new one.

    A constructor that raises PatternError leaves the earlier run as it was.
    """

    DEFAULTS: ClassVar[Settings]
    """Every setting, with a value of its type. Random is offered if one is called "seed"."""
    SPEEDS: ClassVar[tuple[int, ...]] = (1, 2, 5, 10, 20, 30, 60, 120, 300, 1000)
    """Steps a second. The last may be FLAT_OUT."""
    SPEED: ClassVar[int] = 20
    STEP: ClassVar[int] = 1
    """How many steps the Step button takes."""
    PLAYS_AT_ONCE: ClassVar[bool] = False
    """When opened from the list, unless motion is reduced. A link always opens paused."""
    STORE_SECONDS: ClassVar[float] = 2
    """How often it is stored while it runs."""
    REPORTS_WHOLE_STATE: ClassVar[bool] = True
    """Whether each report stands alone, so that a page that is behind may skip to the latest."""
    RUNS_IN_FRAMES: ClassVar[bool] = True
    """If not, it takes no steps here: it runs on the actions that it receives."""

    def __init__(self, settings: Settings, host: LabHost) -> None:
        self.settings, self.host = settings, host

    @classmethod
    def reseeded(cls, settings: Settings, seed: int) -> Settings:
        """The settings after Random."""
        return settings | {"seed": seed}

    @classmethod
    def restored(cls, text: str, host: LabHost) -> "Experiment":
        """The run whose `stored` gave this text."""
        run = read_run(text)
        run["settings"] = completed(run["settings"], cls.DEFAULTS)
        try:
            experiment = cls.from_run(run, host)
        except (KeyError, IndexError, TypeError, ValueError, zlib.error):
            raise damaged() from None
        host.speed = run["speed"] if run["speed"] in cls.SPEEDS else None
        # The same settings give the same run, so steps that the extras do not cover are taken again.
        host.catch_up(max(0, run["steps"] - experiment.figures[0]))
        return experiment

    @classmethod
    def from_run(cls, run: Run, host: LabHost) -> "Experiment":
        experiment = cls(run["settings"], host)
        if "state" in run["extras"]:
            experiment.restore_state(run["extras"]["state"])
        return experiment

    def stored(self) -> Store:
        """The run, for after a reload."""
        run = Run(
            version=VERSION,
            settings=self.settings,
            steps=self.place,
            speed=self.host.speed,
            made=bool(self.made),
            extras=self.extras(),
        )
        return Store(
            text=write_run(run),
            begun=run["steps"] > 0 or run["made"],
            worth_listing=self.is_long or run["made"],
        )

    def extras(self) -> dict[str, Any]:
        """What `from_run` needs besides the settings."""
        return {"state": self.state()}

    def state(self) -> dict[str, Any]:
        """JSON from which `restore_state` gets back to this step, or to one shortly before it."""
        raise NotImplementedError

    def restore_state(self, state: dict[str, Any]) -> None:
        """On a new experiment. It may raise KeyError, TypeError or ValueError if the state is damaged."""
        raise NotImplementedError

    @property
    def place(self) -> int:
        """The step that the run is at, or is on its way to."""
        return self.figures[0] + self.host.steps_owed

    @property
    def is_long(self) -> bool:
        """Whether it has run for more than a few seconds at the default speed."""
        return self.place >= _LONG_SECONDS * self.SPEED

    @property
    def made(self) -> object:
        """What the user typed, drew or measured here, or None. A change that alters it sets the run aside."""
        return None

    def link(self, lab: str) -> str:
        return write_lab_link(lab, self.settings)

    @property
    def link_repeats_run(self) -> bool:
        """False once the run has had a change that its settings do not hold."""
        return True

    def play(self) -> None:
        self.host.running = True

    @property
    def has_news(self) -> bool:
        """Whether the action that it has just received calls for a new picture and report."""
        return True

    @property
    @abstractmethod
    def figures(self) -> tuple[int, int]:
        """The two numbers shown in place of the generation and the population."""

    @abstractmethod
    def paint(self, painter: LabPainter) -> None: ...

    def step(self) -> None:
        """Take one step. An experiment has either this or an `advance` of its own."""
        raise NotImplementedError

    def advance(self, steps: int, seconds: float) -> int:
        """Take up to `steps` steps, stopping after about `seconds`. Gives the number taken."""
        deadline, done = time.perf_counter() + seconds, 0
        while done < steps and (not done or time.perf_counter() < deadline):
            self.step()
            done += 1
        return done

    @abstractmethod
    def report(self) -> Event:
        """The state that the controls show. It is asked for after each change, and a few times a second in a run."""

    def touch(self, touch: Touch) -> None:  # noqa: B027
        """A press, a drag or a release on the canvas."""

    def receive(self, action: Action) -> None:  # noqa: B027
        """What the controls sent."""
