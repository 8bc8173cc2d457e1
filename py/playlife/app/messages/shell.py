"""Messages that all features share, and those about the worker's starting and stopping."""

from playlife.app.messages.protocol import Command, Reply, Sentence

LARGEST_FILE = 512 << 20  # bytes; the page refuses more without reading it


class Visible(Command):
    """Whether the tab can be seen."""

    visible: bool


class Preferences(Command):
    """The user's input and motion preferences."""

    reduced_motion: bool  # Whether the user has asked for reduced motion.
    touch: bool  # Whether the main pointer is a finger.


class Ready(Reply):
    """The first link is open and drawn."""


class Died(Reply):
    """The worker has stopped. boot.js sends this on its behalf."""

    reason: str


class Notice(Sentence):
    """A message that goes away by itself."""


class Error(Sentence):
    """An error that stays until it is dismissed."""


class Announce(Sentence):
    """A sentence for screen readers only."""


class File(Reply):
    """A file for the page to download."""

    name: str
    data: bytes
