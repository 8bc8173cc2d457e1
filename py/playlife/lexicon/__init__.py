"""The diagrams of the Life Lexicon: `get` one by name, or list all `entries`."""

from playlife.lexicon.catalogue import Entry, entries, get

__all__ = ["Entry", "entries", "get"]
