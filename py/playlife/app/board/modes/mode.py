"""What a mode can declare: a layer, a use for presses, a limit on editing, or a replacement for the board."""

from typing import TYPE_CHECKING, Protocol

from playlife.app.messages.protocol import Command
from playlife.app.messages.tools import Pointer
from playlife.render.painter import Pixels
from playlife.render.theme import Theme
from playlife.render.viewport import Window

if TYPE_CHECKING:
    from playlife.app.board.document.edit_limit import EditLimit


class Layer(Protocol):
    """Something drawn over the cells."""

    def scene(self) -> object:
        """A value that differs whenever the layer would look different."""

    def paint(self, pixels: Pixels, window: Window, ratio: float, theme: Theme) -> None: ...


class Player(Protocol):
    """What the transport bar controls: the board, or its replacement."""

    @property
    def running(self) -> bool: ...

    @property
    def figures(self) -> tuple[int, int]:
        """The generation and the population."""

    def play(self) -> None: ...

    def pause(self) -> None: ...

    def step(self) -> None: ...

    def reset(self) -> None: ...

    def randomise(self) -> None: ...


class BoardReplacement(Protocol):
    """Takes the board's place on the canvas, under the pointer and in the transport bar, as a lab does."""

    @property
    def player(self) -> Player: ...

    def point(self, pointer: Pointer) -> None: ...

    def link(self) -> str:
        """The part of a share link after the #."""

    @property
    def link_repeats_run(self) -> bool:
        """Whether the link's run, played from its start, arrives at what is on screen."""

    @property
    def pending(self) -> bool:
        """Whether it needs another frame."""

    def tick(self, now: float) -> None: ...

    def scene(self) -> object:
        """A value that differs whenever the picture would look different."""

    def paint(self, width: int, height: int, ratio: float, theme: Theme) -> Pixels: ...


class Mode:
    """A way of using the board that lasts until it is left. A subclass overrides only what it needs."""

    name: str
    """As it appears in the status field MODES."""
    layer: Layer | None = None
    """Drawn over the cells and all other layers."""
    takes_presses = False
    """If so, presses go to `press` and drags pan the view. Choosing a tool or pasting leaves the mode."""
    edit_limit: "EditLimit | None" = None
    """Edits beyond it are refused. Opening another board leaves the mode."""
    replacement: BoardReplacement | None = None
    """Shown in place of the board. Any change to the board leaves the mode."""

    def stays_under(self, other: "Mode") -> bool:
        """Whether this mode stays active when `other` is entered."""
        return False

    def intercept(self, message: Command) -> bool:
        """Called before a message is handled. Return True if the mode has dealt with it instead."""
        return False

    def on_enter(self) -> None:
        pass

    def on_leave(self) -> None:
        pass

    def press(self, x: float, y: float) -> None:
        """A pointer went down at this place on the canvas, in CSS pixels."""
