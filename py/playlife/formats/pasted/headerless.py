"""Reads text that has no RLE header and no line that names its format."""

from collections.abc import Sequence

from playlife.formats.pasted import advice, boards, coordinates, posts
from playlife.formats.pasted.surrounding_text import apply_surrounding_text
from playlife.formats.standard import apgcode, dblife, life1, rle, tables
from playlife.formats.text import LONGEST_POST, Passage
from playlife.snapshot import Snapshot


def read(passage: Passage, rule_files: Sequence[str]) -> Snapshot | None:
    """Try each reader, the most distinctive formats first. Returns None if none recognises the text."""
    if passage.text.lstrip().startswith("!"):
        return dblife.read(passage, rule_files) or boards.read(passage, rule_files)
    if tables.section_of(passage.text):
        raise tables.not_a_pattern()
    distinctive = (life1.read_under_chat, dblife.read, _read_rle_among_chat, apgcode.read)
    for reader in (*distinctive, coordinates.read, boards.read):
        if pattern := reader(passage, rule_files):
            return pattern
    advice.check_for_advice(passage.text)
    return None


def _read_rle_among_chat(passage: Passage, rule_files: Sequence[str]) -> Snapshot | None:
    found = posts.bare_rle(passage.text) if len(passage.text) <= LONGEST_POST or "$" in passage.text else None
    if found is None:
        return None
    start, end = found
    above, data = passage.part(0, start), passage.part(start, end)
    notes = "".join(f"{line}\n" for line in above.text.split("\n")[:-1] if line.lstrip().startswith("#"))
    parts = rle.split(Passage(notes + data.text.replace("！", "!"), data.first_line - notes.count("\n")))
    return apply_surrounding_text(rle.read(parts, None, rule_files), above, passage.after(end), rule_files)
