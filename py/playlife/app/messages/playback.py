"""The transport bar, the timeline and the population graph."""

from playlife.app.messages.protocol import BoardCommand, Command, Reply, Sentence, StatusField

_A_SECOND = (1, 2, 5, 10, 20, 30, 60, 120, 300, 1000)
_A_FRAME = tuple(1 << power for power in (10, 12, 14, 16, 20, 24, 32, 48, 64))
SPEEDS = _A_SECOND + _A_FRAME  # in generations
# The index of the first speed that is per frame. It runs only what fits in a smooth frame.
FLAT_OUT = len(_A_SECOND)
DEFAULT_SPEED = 4
GRAPH_SIDE = 1000

RUNNING = StatusField("running", False)
SPEED = StatusField("speed", DEFAULT_SPEED)  # An index into SPEEDS.
RATE = StatusField("rate", "")  # Generations a second, if the pattern set a speed that overrides the slider.
DESTINATION = StatusField("destination", "")  # The target generation of a seek, or "".
PROGRESS = StatusField("progress", 0.0)  # The seek's progress, from 0 to 1.
CAN_UNDO = StatusField("can_undo", False)
CAN_REDO = StatusField("can_redo", False)
CAN_STEP_BACK = StatusField("can_step_back", False)
# The timeline's slider: its current generation, its last generation, its value and its maximum.
TIMELINE = StatusField("timeline", ("0", "0", "0", "0"))


class Play(Command):
    pass


class Pause(Command):
    """Stops running. It also cancels a GoTo or a slow Step."""


class Step(Command):
    pass


class StepBack(BoardCommand):
    pass


class Speed(Command):
    index: int  # An index into SPEEDS.


class Reset(Command):
    pass


class Random(Command):
    pass


class Clear(BoardCommand):
    pass


class Undo(BoardCommand):
    pass


class Redo(BoardCommand):
    pass


class Scrub(BoardCommand):
    """The user moved the timeline's slider."""

    notch: str  # The slider's value.
    dragging: bool  # Whether it is part of the same drag as the last Scrub.


class GoTo(BoardCommand):
    """Goes to a generation. Answered by GoToAccepted or GoToRefused."""

    text: str  # The generation, as it was typed.


class GoToAccepted(Reply):
    pass


class GoToRefused(Sentence):
    pass


class BeforeTheStart(Reply):
    """Follows GoToRefused if the target is before the start, so that the page can offer Run backwards."""

    generations: str


class WatchGraph(Command):
    on: bool  # Whether the graph can be seen.


class Graph(Reply):
    """The population graph."""

    first: str
    last: str
    lowest: list[str]  # A generation and its population.
    highest: list[str]
    skipped: bool  # Whether some generations went uncounted.
    line: str  # SVG points in a square of GRAPH_SIDE.
    present: int  # The x of the present generation.
