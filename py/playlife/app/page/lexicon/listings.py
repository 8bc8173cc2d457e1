"""The Lexicon's entries as the page knows them: the classics from the start, and the rest when asked for."""

import json
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import js

from playlife.app.messages.lexicon import entry_key, part_of
from playlife.app.page.shell.dom import listed, listen, named

if TYPE_CHECKING:
    Listing = dict[str, Any]  # See `_listing` in site/picker.py.

by_slug: "dict[str, Listing]" = {}
_files: dict[str, Any] = {}
_waiting: dict[str, list[Callable[[Any], object]]] = {}


def fetch(name: str, then: Callable[[Any], object]) -> None:
    """Call `then` with what lexicon/NAME.json holds, or with None if it does not load."""
    if name in _files:
        then(_files[name])
    elif name in _waiting:
        _waiting[name].append(then)
    else:
        _waiting[name] = [then]
        request = js.XMLHttpRequest.new()
        listen(request, "loadend", lambda _event: _arrived(name, request.responseText))
        request.open("GET", f"lexicon/{name}.json")
        request.send()


def find(name: str, then: Callable[[Any], object]) -> None:
    """Call `then` with the listing of that slug or name, cells and all, or with None."""
    key = entry_key(name)

    def search(file: Any) -> None:
        found = [each for each in (file["entries"] if file else ()) if key in each["keys"]]
        then(found[0] if found else None)

    classics = _files.get("classics")
    is_classic = classics and any(key in each["keys"] for each in classics["entries"])
    fetch("classics" if is_classic else f"parts/{part_of(key)}", search)


def names(listing: "Listing") -> tuple[str, str]:
    """Return an entry's name in the page's language, and its other names, including the English if
    translated.
    """
    name = named(listing["name"])
    english = [] if name == listing["name"] else [listing["name"]]
    return name, listed(english + listing.get("aliases", []))


def _arrived(name: str, encoded: str) -> None:
    try:
        content = _files[name] = json.loads(encoded)
    except ValueError:  # This covers a failed request, an error page and a truncated file.
        content = None
    else:
        if not name.startswith("cards/"):
            for listing in content.get("entries", []) + content.get("machines", []):
                by_slug[listing["slug"]] = listing
    for then in _waiting.pop(name):
        then(content)
