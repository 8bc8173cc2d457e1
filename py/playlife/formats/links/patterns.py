"""Reads and writes links to patterns. docs/links.md describes the forms."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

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

TIMELINE_VERSION = 2  # The version of a `life` link with a timeline. Version 1 has none.

_KEY = re.compile(
    r"(?:^|[#?&]|&amp;)(?P<key>(?:life|meta|fleet)[0-9]{1,9}|rle|lexicon|machine)(?P<equals>=|%3D)",
    re.IGNORECASE,
)
_SEPARATOR = re.compile(r"&(?:amp;)?|#(?=rule=)")
_FRAGMENT = re.compile("(?<!,[Nn])#")  # In a rule, "N#" names a neighbourhood and starts no fragment.
# An entry's or machine's page on a Play Life site, perhaps inside a chat message but not a file's comment.
_PAGE = re.compile(
    r"(?!!)[^#=$]*/(?P<folder>lexicon|machines)/(?P<slug>[a-z0-9-]+)/(?:index\.html)?(?![\w/#-])[^$]*",
    re.ASCII,
)
_LONGEST_ADDRESS = 500
_KEY_WITHIN = 2**16  # Only this much is searched for a key, so that large files stay quick.
_CHAT_PUNCTUATION = ".,;:!?)]}>'\"`”’»…。，、；：！？）】》」』 "


class View(NamedTuple):
    """A rectangle of cells, such as those in view."""

    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class LinkedTimeline:
    """The history that a link holds in addition to the generation that it opens on."""

    start: Snapshot | str | None
    """The starting pattern with its script, or the slug of that entry. None if the link opens on the start."""
    edits: tuple[Snapshot, ...] = ()
    replays: bool = True
    """Whether running the start, with no edits, reaches the first edit."""


@dataclass(frozen=True)
class Link:
    """A parsed link. It holds either a pattern, or the slug of a Lexicon entry or famous machine."""

    pattern: Snapshot | None = None
    slug: str | None = None
    view: View | None = None
    array: View | None = None
    """If the pattern is a drawing to rebuild from metapixels, the rectangle of cells to rebuild."""
    timeline: LinkedTimeline | None = None


def write_link(pattern: Snapshot, view: View | None = None, array: View | None = None) -> str:
    """Return the part of a compact link after the `#`."""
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
    """Return a pattern with the start's rule and generation. An entry is always Life at generation 0."""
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
    """Parse a URL or fragment. Returns None if it is not a link to a pattern."""
    text, address = _link_in(text.strip()), text
    found = _KEY.search(text)
    if found is None:
        return _entry_page(address) or _entry_elsewhere(address)
    key, rest = found["key"].lower(), text[found.end() :]
    if len(text) - found.start("key") > MAX_LINK_BYTES:
        raise compact.too_long()
    if found["equals"] != "=":  # The whole fragment was percent-encoded.
        rest = unquote(rest)
    value, *later = _SEPARATOR.split(rest)
    if key[-1].isdigit():
        form = key.rstrip("0123456789")
        return _read_compact(form, int(key.removeprefix(form)), unquote(value))
    earlier = re.split(r"&amp;|[#?&]", text[: found.start("key")])
    rule = _rule([*earlier, *(_FRAGMENT.split(parameter)[0] for parameter in later)])
    return _read_rle(value, rule, rule_files) if key == "rle" else _read_entry(key, value, rule)


def _entry_page(text: str) -> Link | None:
    page = _PAGE.fullmatch(text.strip()) if len(text) <= _LONGEST_ADDRESS else None
    if page is None:
        return None
    return Link(slug=MACHINE + page["slug"] if page["folder"] == "machines" else page["slug"])


def _entry_elsewhere(text: str) -> Link | None:
    """Read the address of a Lexicon entry on another site: `…/lexicon/NAME` or `…/lex_g.htm#NAME`."""
    if len(text) > _LONGEST_ADDRESS or len(text.split()) != 1 or "/lex" not in text:
        return None
    try:
        address = urlsplit(text.strip())
    except ValueError:
        return None
    folder, _, name = address.path.partition("/lexicon/")
    if address.fragment and address.path.endswith((".htm", ".html")):
        name = address.fragment
    elif (not folder and not address.netloc) or name.endswith(
        (".htm", ".html", ".txt", ".rle", ".cells", ".zip")
    ):
        return None
    return Link(slug=unquote(name).strip("/").replace("_", " ")) if name.strip("/") else None


def _link_in(text: str) -> str:
    """Return the part of the text that holds the link's parameters, or "" if the text is not a link."""
    first = _KEY.search(text, 0, _KEY_WITHIN)
    if first is None:
        return ""
    # Chat may surround a link. A link in a pattern file's comment is not followed.
    before = re.split(r"\s(?=\S*+\Z)", text[: first.start()])
    if len(before) > 1 and re.search(r"[#=$]|^!", before[0]):
        return ""
    if text.startswith("!") and "\n" in text:  # The link is in a plaintext file's first comment.
        return ""
    if first["key"].lower() != "rle" and rle.find_header(text.partition("\n")[2]):
        return ""
    # The fragment wins over the query, because only the fragment changes while the page is open.
    fragment = text[first.end() :].partition("#")[2]
    return fragment if "#" not in text[: first.end()] and _KEY.search(fragment, 0, _KEY_WITHIN) else text


def _rule(parameters: list[str]) -> str | None:
    if parameters[-1] in ("ru", "rul", "rule"):
        raise PatternError("This link is cut off: its rule is missing. Ask for the whole link.")
    values = [parameter[len("rule=") :] for parameter in parameters if parameter.lower().startswith("rule=")]
    if not values:
        return None
    text = unquote(values[-1]).rstrip(_CHAT_PUNCTUATION)
    # A `+` is normally a grid's shift or part of a MAP rule. It means a space only in a rule's name.
    name, colon, grid = text.partition(":")
    return (rule_named(name.replace("+", " ")) or name) + colon + grid


def _read_rle(value: str, named: str | None, rule_files: Sequence[str]) -> Link:
    # An HTML form writes spaces as `+`. If the header does not look like that, a `+` belongs to its rule.
    if re.search(r",\+|=\+|^[^=]*$", unquote(value)):
        value = value.replace("+", " ")
    parts = rle.split(unwrap(decode(unquote(value)), rle.find_header))
    if parts.tail is None:
        raise PatternError("This link is cut off: its RLE does not end in “!”. Ask for the whole link.")
    if parts.size is None:  # The link says that this is RLE, so skip the checks for headerless text.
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
    compact.check_version(version, TIMELINE_VERSION if form == "life" else compact.VERSION)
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
    # A view of impossible size is ignored. The pattern still opens, fitted to the screen.
    return view if all(0 < side <= 4**MAX_TREE_DEPTH for side in view[2:]) else None
