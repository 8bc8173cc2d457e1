"""Which board a document holds."""

from dataclasses import dataclass


@dataclass(eq=False)
class Origin:
    """Each opening makes one. The board's undo steps share it, so Undo knows when it brings back another board."""

    edited: bool = False
    """Whether the board holds cells or words of the user's own."""
    changed: bool = False
    """Whether anything has happened to it since it was opened, even a run."""
    scratch: bool = False
    """Whether Clear or Random made it. Until it is edited, the next such board takes its place."""
    slot: str = ""
    """Where it is stored. For a board that has just been read, where it was."""
    digest: str = ""
    """Of the stored board or saved pattern that it was read from."""
    copy: bool = False
    """Whether that one stays stored in another place."""
    saved_as: str = ""
    """The id of the saved pattern that it was opened from or saved as."""
