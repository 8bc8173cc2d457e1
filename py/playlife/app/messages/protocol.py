"""The base classes for messages and status fields.

A message is sent as `{json, data}`. `json` holds its `type` and all its fields except `data`. That field is
transferred separately, as an ArrayBuffer in the page and as bytes in the worker.
"""

from typing import Any, Generic, TypeVar, dataclass_transform

Value = TypeVar("Value")

STATUS = "status"
"""The type of the message that holds the status fields that have changed, each under its name."""


class ProtocolError(Exception):
    """The page and the worker disagree about a message.

    This is always a bug, never bad input from the user.
    """


@dataclass_transform(kw_only_default=True)
class Message:
    """The base of all messages.

    A subclass declares its fields as annotations, which mypy checks at both ends.
    """

    def __init__(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self, name, value)


class Command(Message):
    """A message from the page to the worker."""


class BoardCommand(Command):
    """A command that moves or changes the board. It is ignored while a lab hides the board."""


class Reply(Message):
    """A message from the worker to the page."""


class Sentence(Reply):
    """A sentence for the user, which the page translates and fills in.

    Each value is text, a list, a nested sentence or a rule's name.
    """

    template: str
    values: dict[str, Any]


class StatusField(Generic[Value]):
    """A named value that the worker sends whenever it changes.

    The page uses `initial` until the first report.
    """

    def __init__(self, name: str, initial: Value) -> None:
        self.name, self.initial = name, initial


def type_of(kind: type[Message]) -> str:
    """Return a message class's type string: `OpenLink` gives "open-link"."""
    return "".join(["-" + letter if letter.isupper() else letter for letter in kind.__name__]).lower()[1:]


def fields_of(message: Message) -> dict[str, Any]:
    return dict(message.__dict__)
