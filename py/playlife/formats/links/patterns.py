"""Links: the part of an address that names a pattern. docs/links.md describes the forms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import quote, unquote

from playlife.errors import MAX_LINK_BYTES, MAX_TREE_DEPTH, PatternError
from playlife.formats.dispatch import read_stored, with_pastes
from playlife.formats.links import compact
from playlife.formats.pasted.wrapping import unwrap
from playlife.formats.records.edits import read_edits, write_edits
from playlife.formats.standard import rle
from playlife.formats.standard.embedded_rules import rule_in_file
from playlife.formats.text import decode
from playlife.formats.writing import best_format, formats_for, write
from playlife.rules import LIFE, parse_rule
from playlife.rules.names import rule_named
from playlife.snapshot import Snapshot
from playlife.text.slugs import MACHINE

TIMELINE_VERSION = 2  # Of a `life` link. Version 1 holds one generation.

_KEY = re.compile(
    r"(?:^|[#?&]|&amp;)(?P<key>(?:life|meta|fleet)[0-9]{1,9}|rle|lexicon|machine)(?P<equals>=|%3D)",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"&(?:amp;)?|#(?=rule=)")
_FRAGMENT = re.compile("(?<!,[Nn])#")  # In a rule, N# is a neighbourhood.
_KEY_WITHIN = 2**16  # So that a large pattern file is not searched to its end.
_CHAT_PUNCTUATION = ".,;:!?)]}>'\"`”’»…。，、；：！？）】》」』 "


class View(NamedTuple):
    """A rectangle of cells, such as those in view."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class LinkedTimeline:
    """What a link holds of a board beside the generation that it opens on."""

    start: Snapshot | str | None
    """The start, with the board's script; or the slug of the entry that it is; or None if the link opens on it."""
    edits: tuple[Snapshot, ...] = ()
    replays: bool = True
    """Whether the rule alone leads from the start to the first edit."""


@dataclass(frozen=True)
class Link:
    """Either a pattern, or the slug of a Lexicon entry or a famous machine."""

    pattern: Snapshot | None = None
    slug: str | None = None
    view: View | None = None
    array: View | None = None
    """If the pattern is a drawing to rebuild out of metapixels, the cells that get one."""
    timeline: LinkedTimeline | None = None


def write_link(pattern: Snapshot, view: View | None = None, array: View | None = None) -> str:
    """The compact link: what follows the `#`."""
    header: dict[str, object] = {"view": list(view)} if view else {}
    if array:
        header["array"] = list(array)
    return _compact_link(f"{'meta' if array else 'life'}{compact.VERSION}", header, pattern)


def write_timeline_link(pattern: Snapshot, timeline: LinkedTimeline, view: View | None = None) -> str:
    """A compact link that opens on `pattern`, and holds the rest of its board's timeline too."""
    header: dict[str, object] = {"view": list(view)} if view else {}
    if isinstance(start := timeline.start, str):
        header["entry"] = start
    elif start:
        header["start"] = write(start, best_format(start))
    header["edits"] = write_edits(timeline.edits, _known_start(start, pattern), pattern)
    header["replays"] = timeline.replays
    return _compact_link(f"life{TIMELINE_VERSION}", header, pattern)


def _known_start(start: Snapshot | str | None, present: Snapshot) -> Snapshot:
    """The start's rule and generation. Every entry is Life at generation 0."""
    return Snapshot() if isinstance(start, str) else start or present


def _compact_link(key: str, header: dict[str, object], pattern: Snapshot) -> str:
    for format in formats_for(pattern):
        packed = compact.pack(header, write(pattern, format))
        if packed and len(fragment := f"{key}={packed}") <= MAX_LINK_BYTES:
            return fragment
    raise PatternError(
        "This pattern is over the limit of {limit} MiB in a link. Save it as a file instead.",
        limit=MAX_LINK_BYTES >> 20,
    )


def entry_link(slug: str) -> str:
    key = "machine" if slug.startswith(MACHINE) else "lexicon"
    return f"{key}={quote(slug.removeprefix(MACHINE), safe='')}"


def parse_link(text: str, rule_files: Sequence[str] = ()) -> Link | None:
    """What an address or a fragment names, or None if it is no link to a pattern."""
    text = _link_in(text.strip())
    found = _KEY.search(text)
    if found is None:
        return None
    key, rest = found["key"].lower(), text[found.end() :]
    if len(text) - found.start("key") > MAX_LINK_BYTES:
        raise PatternError(
            "This link is over the limit of {limit} MiB in a link.", limit=MAX_LINK_BYTES >> 20
        )
    if found["equals"] != "=":  # The whole fragment was percent-encoded.
        rest = unquote(rest)
    value, *later = _SEPARATOR.split(rest)
    if key[-1].isdigit():
        form = key.rstrip("0123456789")
        return _read_compact(form, int(key.removeprefix(form)), unquote(value))
    earlier = re.split(r"&amp;|[#?&]", text[: found.start("key")])
    rule = _rule([*earlier, *(_FRAGMENT.split(parameter)[0] for parameter in later)])
    return _read_rle(value, rule, rule_files) if key == "rle" else _read_entry(key, value, rule)


def _link_in(text: str) -> str:
    """The part of the text whose parameters count, or nothing if the text is no link."""
    first = _KEY.search(text, 0, _KEY_WITHIN)
    if first is None:
        return ""
    # Chat may surround a link, but a link that a pattern file quotes is only a comment.
    before = re.split(r"\s(?=\S*+\Z)", text[: first.start()])
    if len(before) > 1 and re.search(r"[#=$]|^!", before[0]):
        return ""
    if text.startswith("!") and "\n" in text:  # A plaintext file, whose first comment it is.
        return ""
    if first["key"].lower() != "rle" and rle.find_header(text.partition("\n")[2]):
        return ""
    # The fragment outranks the query: it is what changes while the page is open.
    fragment = text[first.end() :].partition("#")[2]
    return fragment if "#" not in text[: first.end()] and _KEY.search(fragment, 0, _KEY_WITHIN) else text


def _rule(parameters: list[str]) -> str | None:
    if parameters[-1] in ("ru", "rul", "rule"):
        raise PatternError("This link is cut off: its rule is missing. Ask for the whole link.")
    values = [parameter[len("rule=") :] for parameter in parameters if parameter.lower().startswith("rule=")]
    if not values:
        return None
    text = unquote(values[-1]).rstrip(_CHAT_PUNCTUATION)
    # A `+` is a grid's shift or part of a MAP rule. Only in a name can it stand for a space.
    name, colon, grid = text.partition(":")
    return (rule_named(name.replace("+", " ")) or name) + colon + grid


def _read_rle(value: str, named: str | None, rule_files: Sequence[str]) -> Link:
    # An HTML form spells spaces as `+`. If the header is not spelled so, a `+` is part of its rule.
    if re.search(r",\+|=\+|^[^=]*$", unquote(value)):
        value = value.replace("+", " ")
    parts = rle.split(unwrap(decode(unquote(value)), rle.find_header))
    if parts.tail is None:
        raise PatternError("This link is cut off: its RLE does not end in “!”. Ask for the whole link.")
    if parts.size is None:  # The key says that this is RLE, so there is no need to guess.
        parts = replace(parts, size=(0, 0))
    rule = None if named is None else rule_in_file(named, parts.tail or "", rule_files)
    return Link(with_pastes(rle.read(parts, rule, rule_files)))


def _read_entry(key: str, value: str, named: str | None) -> Link:
    slug = unquote(value.partition("#")[0].replace("+", " ")).rstrip(_CHAT_PUNCTUATION)
    if not slug:
        raise PatternError("This link is cut off: it names no pattern. Ask for the whole link.")
    if named is not None and (rule := parse_rule(named)) != LIFE:
        raise PatternError(
            "Famous machines open under B3/S23, but this link asks for {rule}."
            if key == "machine"
            else "Lexicon patterns open under B3/S23, but this link asks for {rule}.",
            rule=str(rule),
        )
    return Link(slug=MACHINE + slug if key == "machine" else slug)


def _read_compact(form: str, version: int, value: str) -> Link:
    if version > (TIMELINE_VERSION if form == "life" else compact.VERSION):
        raise PatternError("This link was made by a newer version of Play Life. Reload or update to open it.")
    if version < 1:
        raise compact.damaged()
    header, file = compact.unpack(value)
    if form == "fleet":
        from playlife.formats.links import fleets

        return Link(fleets.rebuilt(header, read_stored(file)))
    array = None
    if form == "meta" and not (array := read_view(header.get("array"))):
        raise compact.damaged()
    pattern = read_stored(file)
    timeline = _read_timeline(header, pattern) if version == TIMELINE_VERSION else None
    return Link(pattern, view=read_view(header.get("view")), array=array, timeline=timeline)


def _read_timeline(header: dict[str, object], present: Snapshot) -> LinkedTimeline:
    entry, file, replays = header.get("entry"), header.get("start"), header.get("replays")
    if not (isinstance(entry, str | None) and isinstance(file, str | None) and isinstance(replays, bool)):
        raise compact.damaged()
    start = entry or (read_stored(file) if file else None)
    known = _known_start(start, present)
    if known.generation > present.generation:
        raise compact.damaged()
    try:
        return LinkedTimeline(start, read_edits(header.get("edits"), known, present), replays)
    except (ValueError, TypeError, KeyError):
        raise compact.damaged() from None


def read_view(numbers: object) -> View | None:
    if numbers is None:
        return None
    if not isinstance(numbers, list) or [type(number) for number in numbers] != [int] * 4:
        raise compact.damaged()
    view = View(*numbers)
    # The cells matter more than the view: without one that makes sense, they are shown fitted.
    return view if all(0 < side <= 4**MAX_TREE_DEPTH for side in view[2:]) else None
