"""Drawing, selecting and pasting."""

from typing import Literal

from playlife.app.messages.protocol import BoardCommand, Command, Reply, StatusField

ToolName = Literal["draw", "erase", "line", "rectangle", "select", "pan"]
Held = Literal["", "selection", "lifted", "ghost"]
PasteMode = Literal["or", "copy", "xor"]
PointerPhase = Literal["down", "move", "hold", "up", "cancel"]
Symmetry = Literal[
    "none", "mirror-x", "mirror-y", "mirror-both", "half-turn", "quarter-turn", "diagonal", "all"
]

TOOL: StatusField[ToolName] = StatusField("tool", "draw")
PEN = StatusField("pen", 1)  # The state that drawing and filling write.
# For each state from 1 up, unless there are only two: a CSS background, a name, and whether to translate that.
PALETTE: StatusField[tuple[tuple[str, str, bool], ...]] = StatusField("palette", ())
HOLDING: StatusField[Held] = StatusField("holding", "")
HELD_SIZE = StatusField("held_size", "")
PHASE = StatusField("phase", 0)
PASTE_MODE: StatusField[PasteMode] = StatusField("paste_mode", "or")
OPENABLE = StatusField("openable", False)  # Whether the ghost can be opened as the board.
CURSOR = StatusField("cursor", False)  # Whether the keyboard's cursor is on.


class Tool(Command):
    tool: ToolName


class Pen(Command):
    state: int


class Pointer(Command):
    phase: PointerPhase
    id: int
    x: float
    y: float
    kind: str  # mouse, touch or pen
    button: int


class SelectAll(BoardCommand):
    pass


class Nudge(BoardCommand):
    """Moves the ghost, the selection or the cursor by so many cells."""

    dx: int
    dy: int
    otherwise_pan: float = 0  # With none of them, the view moves this many pixels that way.


class Turn(BoardCommand):
    quarters: Literal[1, -1]  # 1 is clockwise.


class Flip(BoardCommand):
    axis: Literal["x", "y"]  # "x" swaps left and right.


class Phase(BoardCommand):
    change: Literal[1, -1]


class SetPasteMode(BoardCommand):
    mode: PasteMode


class Confirm(BoardCommand):
    """Lands the ghost, or uses the tool at the cursor."""

    otherwise: Literal["play", "step"] | None = None  # What to do if there is neither. "play" also pauses.


class Dismiss(BoardCommand):
    """Gives up the ghost, or else the selection, or else the cursor."""


class ClearInside(BoardCommand):
    pass


class ClearOutside(BoardCommand):
    pass


class Fill(BoardCommand):
    percent: float
    seed: str  # Any text, or "" for a new one.
    symmetry: Symmetry


class Copy(BoardCommand):
    """Answered by Copied."""

    cut: bool


class Copied(Reply):
    text: str


class Paste(Command):
    text: str
    floating: bool = False  # Whether to make a ghost even on an untouched board.


class Stamp(Command):
    slug: str


class OpenGhost(BoardCommand):
    pass


class Cursor(BoardCommand):
    """Switches the keyboard's cursor on or off."""


class NameAtCursor(BoardCommand):
    """Answered by ObjectNamed."""


class AskDetails(Command):
    """Answered by Details."""


class Details(Reply):
    author: str
    comments: str


class EditDetails(Command):
    name: str
    author: str
    comments: str


FROM_BUTTONS = (Nudge, Turn, Flip, Phase, Copy, ClearInside, ClearOutside, Confirm, Dismiss, OpenGhost)
"""What `data-send` in the markup may name."""
