"""Finds the pattern that a parsed link stands for. The library and the board both open links here."""

from playlife.catalogue import lexicon
from playlife.formats.links.patterns import Link
from playlife.formats.records.boards import Record
from playlife.quadtree import Rect
from playlife.text.slugs import MACHINE


def linked_record(link: Link) -> Record | None:
    """The link's pattern and view, or None if it holds no pattern. Its timeline is left to the board."""
    if link.pattern and link.array:
        from playlife.catalogue.metafier import rebuild

        return Record(rebuild(link.pattern, Rect(*link.array)), view=link.view)
    if link.pattern:
        return Record(link.pattern, view=link.view)
    return None if link.slug is None else entry_record(link.slug)


def linked_term(link: Link) -> str:
    """The slug of the article that a link names, if that is something to read and not a pattern to open."""
    if not link.slug or link.pattern or link.slug.startswith(MACHINE) or lexicon.has(link.slug):
        return ""
    from playlife.catalogue.lexicon.articles.headwords import find

    return find(link.slug)


def entry_record(name: str) -> Record:
    """The Lexicon entry of this name, or the famous machine if the name starts with `MACHINE`."""
    if name.startswith(MACHINE):
        from playlife.catalogue import machines

        machine = machines.get(name.removeprefix(MACHINE))
        return Record(machine.pattern, slug=MACHINE + machine.slug)
    entry = lexicon.get(name)
    return Record(entry.pattern, slug=entry.slug)
