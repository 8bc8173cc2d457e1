"""What a message and a field of the status are.

A message travels as `{json, data}`. `json` holds its `type` and its fields, but for the field `data`, which is
transferred beside it: an ArrayBuffer in the page, and bytes in the worker.
"""

from typing import Any, Generic, TypeVar, dataclass_transform

Value = TypeVar("Value")

STATUS = "status"
"""The type of the message that holds the status fields that have changed, each under its name."""


class ProtocolError(Exception):
    """The page and the worker disagree. It is a fault of ours, never of the user's input."""


@dataclass_transform(kw_only_default=True)
class Message:
    """A subclass declares its fields as annotations. mypy checks both ends against them."""

    def __init__(self, **fields: object) -> None:
        for name, value in fields.items():
            setattr(self, name, value)


class Command(Message):
    """From the page to the worker."""


class BoardCommand(Command):
    """One that would move or change the board. It is ignored while a lab hides the board."""


class Reply(Message):
    """From the worker to the page."""


class Sentence(Reply):
    """Words for the user, which the page translates. A value is text, the fields of another, or a rule's name."""

    template: str
    values: dict[str, Any]


class StatusField(Generic[Value]):
    """One fact that the worker keeps the page told of. It has its `initial` value until then."""

    def __init__(self, name: str, initial: Value) -> None:
        self.name, self.initial = name, initial


def type_of(kind: type[Message]) -> str:
    """OpenLink travels as "open-link"."""
    return "".join(["-" + letter if letter.isupper() else letter for letter in kind.__name__]).lower()[1:]


def fields_of(message: Message) -> dict[str, Any]:
    return dict(message.__dict__)
