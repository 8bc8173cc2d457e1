"""What any feature may say, and the life of the worker."""

from playlife.app.messages.protocol import Command, Reply, Sentence

LARGEST_FILE = 512 << 20  # bytes; the page refuses more without reading it


class Visible(Command):
    """Whether the tab can be seen."""

    visible: bool


class Habits(Command):
    reduced_motion: bool  # Whether the user has asked for less of it.
    touch: bool  # Whether the main pointer is a finger.


class Ready(Reply):
    """The first link is open and drawn."""


class Died(Reply):
    """From boot.js."""

    reason: str


class Notice(Sentence):
    pass


class Error(Sentence):
    pass


class Announce(Sentence):
    """For screen readers alone."""


class File(Reply):
    """A download."""

    name: str
    data: bytes
