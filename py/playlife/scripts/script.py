"""A parsed script. Positions are in board cells, and generations count from the pattern's start."""

from dataclasses import dataclass, field

FARTHEST = 2**50
"""The largest position or generation. Floats hold whole numbers exactly up to here."""
DEFAULT_RATE = 60

Pair = tuple[float, float]


@dataclass(frozen=True)
class Waypoint:
    """The camera, speed and caption at the start or at the end of a leg. None keeps the previous value."""

    generation: int = 0
    seconds: float | None = None
    """The length of a PAUSE. None for a leg that runs to a later generation."""
    x: float | None = None
    y: float | None = None
    zoom: float | None = None
    """Pixels per cell, in a view about 600 pixels wide."""
    fitting: bool = False
    even: frozenset[str] = frozenset()
    """Which of X, Y and ZOOM change linearly on the way here. The others ease in and out."""
    rate: int = DEFAULT_RATE
    caption: str = ""
    first_command: int = 0

    @property
    def aims(self) -> bool:
        return self.fitting or (self.x, self.y, self.zoom) != (None, None, None)

    def holds(self, caption: str) -> bool:
        """Whether this is a pause that keeps the view and has no other caption than the one given."""
        return self.seconds is not None and not self.aims and self.caption in ("", caption)


@dataclass(frozen=True)
class Style:
    """How the labels that follow are shown."""

    size: float = 18
    scales: bool = True
    opacity: float = 1
    angle: float = 0
    span: tuple[int, int, int] | None = None
    """The first and last generation in which they show, and how many they take to fade."""
    drift: Pair = (0, 0)
    zooms: Pair | None = None
    reach: float | None = None


@dataclass(frozen=True)
class Label:
    text: str
    x: float
    y: float
    zoom: float
    fixed: bool
    """Whether it stays in place when the camera tracks."""
    style: Style
    command: int


@dataclass
class Script:
    """Everything that a pattern's script asks for: waypoints, labels and playback settings."""

    waypoints: list[Waypoint] = field(default_factory=lambda: [Waypoint()])
    labels: list[Label] = field(default_factory=list)
    autostart: bool = False
    loop: int | None = None
    stop: int | None = None
    start_from: int = 0
    track: Pair = (0, 0)
    grid: bool | None = None
    last_style: Style = field(default_factory=Style)
    unread: list[str] = field(default_factory=list)
    """Bad words and values, as they were written."""
    changing_cells: list[str] = field(default_factory=list)
    """Commands that would change the cells, and were not obeyed."""
    not_shown: list[str] = field(default_factory=list)

    @property
    def aims(self) -> bool:
        """Whether the script sets the camera."""
        return any(self.track) or any(waypoint.aims for waypoint in self.waypoints)

    @property
    def timed(self) -> bool:
        """Whether the script depends on the generation that it starts at."""
        timed_labels = any(label.style.span or any(label.style.drift) for label in self.labels)
        plays = self.loop or self.stop or self.start_from or any(self.track)
        return bool(plays or timed_labels or len(self.waypoints) > 1)

    @property
    def steps(self) -> list[range]:
        """The waypoints of each step that Next and Back visit. A step stops at its first waypoint.

        The legs that follow belong to it for as long as they repeat its caption, and so do pauses that change
        nothing. A new view that is then held, as the editor writes it, is a step even if its caption repeats.
        """
        waypoints, steps = self.waypoints, [range(1)]
        for index, waypoint in enumerate(waypoints[1:], 1):
            caption = waypoints[steps[-1].start].caption
            held = waypoint.aims and any(each.holds(caption) for each in waypoints[index + 1 : index + 2])
            if waypoint.holds(caption) or (caption and waypoint.caption == caption and not held):
                steps[-1] = range(steps[-1].start, index + 1)
            else:
                steps.append(range(index, index + 1))
        return steps
