"""The Python console."""

from playlife.app.messages.protocol import Command, Reply


class RunScript(Command):
    """Runs Python code.

    Answered by ScriptStarted, any ScriptOutput, ScriptFrame, ScriptPicture and ScriptFile, then ScriptEnded.
    """

    code: str
    seconds: float  # Its time limit.


class ScriptStarted(Reply):
    data: bytes  # The board and its undo steps. Held in memory only, never stored.


class ScriptOutput(Reply):
    text: str


class ScriptFrame(Reply):
    """The whole canvas, as the running code has made the board."""

    width: int
    height: int
    data: bytes  # RGBA pixels.


class ScriptFramesEnded(Reply):
    """The worker's own canvas shows the board again."""


class ScriptPicture(Reply):
    """A picture of the code's last value, if that is a pattern or a universe."""

    address: str  # A data: address.
    width: int
    height: int


class ScriptFile(Reply):
    """A file that the code wrote, offered for download."""

    name: str
    data: bytes


class ScriptEnded(Reply):
    error: str  # A traceback, or "".
    late: bool  # Whether it ran out of time.
    cut: bool  # Whether some output was left out.
    advice: str = ""  # A hint about the error, if there is one.


class MakeBackup(Command):
    """Sent before a lab runs the user's code. Answered by Backup."""


class Backup(Reply):
    data: bytes  # As in ScriptStarted.


class Rescue(Command):
    """Restores the board in a worker that was restarted while code was running."""

    data: bytes  # The data from ScriptStarted or Backup.
