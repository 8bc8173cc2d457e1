"""Which board a document holds, and whether it has work that is stored nowhere else."""

from dataclasses import dataclass
from enum import Enum, auto


class BoardState(Enum):
    """Any edit makes a board UNSAVED."""

    WATCHED = auto()
    """It is an entry, a link, a file or a saved pattern that has at most been run."""
    SCRATCH = auto()
    """Clear or Random made it. It takes the slot of the board before it, unless that holds work."""
    COPY = auto()
    """It holds work that is stored in another slot too. Once it changes, it is UNSAVED and replaces that one."""
    UNSAVED = auto()
    """It holds work that only its own slot has."""
    SAVING = auto()
    """It is UNSAVED until the page has stored it under a name, and then WATCHED."""


@dataclass(eq=False)
class Origin:
    """Each opening makes one. The board's undo steps share it, so Undo knows when it brings back another board."""

    state: BoardState = BoardState.WATCHED
    slot: str = ""
    """Where it is stored. For a board that has just been read, where it was."""
    digest: str = ""
    """Of the stored board or saved pattern that it was read from."""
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
