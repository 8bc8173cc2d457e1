"""The Python console."""

from playlife.app.messages.protocol import Command, Reply


class RunScript(Command):
    """Answered by ScriptStarted, any number of ScriptOutput, ScriptPicture and ScriptFile, and then ScriptEnded."""

    code: str
    seconds: float  # Its time limit.


class ScriptStarted(Reply):
    data: bytes  # The board and its undo steps. Held in memory only, never stored.


class ScriptOutput(Reply):
    text: str


class ScriptPicture(Reply):
    """Of the last value, if that is a pattern or a universe."""

    address: str  # A data: address.
    width: int
    height: int


class ScriptFile(Reply):
    """One that the run wrote."""

    name: str
    data: bytes


class ScriptEnded(Reply):
    error: str  # A traceback, or "".
    late: bool  # Whether it ran out of time.
    cut: bool  # Whether some output was left out.
    advice: str = ""  # A sentence on the error.


class Rescue(Command):
    """For a worker that was restarted during a run."""

    data: bytes  # As ScriptStarted gave it.
