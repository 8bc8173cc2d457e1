"""The code editor: reading a Python file."""

from playlife.app.messages.protocol import Command, Reply


class ReadCode(Command):
    """Decodes a Python file, without running it. Answered by CodeRead."""

    name: str
    data: bytes
    kind: str = ""  # The editor that it was opened in, or "" to tell that from the code.


class CodeRead(Reply):
    kind: str
    name: str
    code: str
