"""The pattern's name as it is shown. A built-in name is translated, and one that the user gave is not."""

from playlife.app.messages.document import NAME, SLUG
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import named
from playlife.text.slugs import MACHINE

# Names known to be built in: the last rule example, and the current name, since an edit clears the slug.
_ours = {"example": "", "name": ""}


def note_example(name: str) -> None:
    _ours["example"] = name


def shown_name(worker: Connection) -> str:
    name, slug = worker.status(NAME), worker.status(SLUG).replace(MACHINE, "")
    is_ours = name in _ours.values() or _letters(name) == _letters(slug)
    _ours["name"] = name if is_ours else ""
    return named(name) if is_ours else name


def _letters(name: str) -> list[str]:
    return [letter for letter in name.lower() if letter not in " -'()/."]
