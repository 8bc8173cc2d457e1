"""Which board a document holds, and whether it has work that is stored nowhere else."""

from dataclasses import dataclass
from enum import Enum, auto


class BoardState(Enum):
    """Whether a board holds unsaved work. Any edit makes it UNSAVED."""

    WATCHED = auto()
    """Opened from an entry, a link, a file or a saved pattern, and not edited."""
    SCRATCH = auto()
    """Made by Clear or Random. It reuses the previous board's slot, unless that holds work."""
    COPY = auto()
    """A copy of work that another slot holds.

    Once changed, it becomes UNSAVED and supersedes the original.
    """
    UNSAVED = auto()
    """Holds work that is stored only in its own autosave slot."""
    SAVING = auto()
    """Being saved under a name. It becomes WATCHED when the page confirms that."""


@dataclass(eq=False)
class OpenedBoard:
    """Identifies one opened board, and says where it is stored and whether it has unsaved work.

    All of a board's undo steps share this object, so Undo can tell when it switches to another board.
    """

    state: BoardState = BoardState.WATCHED
    slot: str = ""
    """The key of its autosave. For a board that has just been read, the key that it was read from."""
    digest: str = ""
    """The digest of the stored board or saved pattern that it was read from."""
    saved_as: str = ""
    """The id of the saved pattern that it was opened from or saved as."""

    @property
    def edited(self) -> bool:
        """Whether the board holds cells or words of the user's own that are not saved under a name."""
        return self.state not in (BoardState.WATCHED, BoardState.SCRATCH)

    @property
    def scratch(self) -> bool:
        return self.state is BoardState.SCRATCH

    def note_edit(self) -> None:
        self.state = BoardState.UNSAVED
