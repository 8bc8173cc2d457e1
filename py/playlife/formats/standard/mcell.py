"""MCell files: `#` lines of settings, and `#L` lines of cells that are nearly RLE."""

import re
from collections.abc import Sequence

from playlife.errors import PatternError
from playlife.formats.extent import within_grid
from playlife.formats.standard import runs
from playlife.formats.text import Passage
from playlife.quadtree import Quadtree
from playlife.rules import ParsedRule, parse_rule
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt

# MCell's other games write rules in notations that we would misread.
_GAMES = ("life", "generations", "larger than life")
_SETTING = re.compile(r"^[ \t]*+#(GAME|RULE|GOLLY|BOARD|WRAP)\b(.*)", re.MULTILINE)
_COMMENT = re.compile(r"^[ \t]*+#D\b ?(.*)", re.MULTILINE)
_ALL_BUT_DATA = re.compile(r"^[ \t]*+#(?:L(?![A-Z]{2,}+ )|.*)", re.MULTILINE)
_FAULTY_LINE = re.compile(r"^[ \t]*+[^#\s].*", re.MULTILINE)
_FAULTY_ITEM = re.compile(r"[^0-9.$A-Xa-j\s]|[a-j](?!\s*+[A-X])|[0-9](?=\s*+\Z)")
_AS_RLE = str.maketrans("abcdefghij", "pqrstuvwxy")
_LETTERS = 24


def read(passage: Passage, rule_files: Sequence[str] = ()) -> Snapshot:
    """The pattern in a text that starts with `#MCell`."""
    settings = {key: value.strip() for key, value in reversed(_SETTING.findall(passage.text))}
    rule = _rule(settings, rule_files)
    cells = _cells(passage, rule.states)
    grid, box = rule.grid, cells.bounds
    if grid.kind and box:
        across, down = (grid.width + 1 - box.width) // 2, (grid.height + 1 - box.height) // 2
        cells = cells.moved(grid.left + across, grid.top + down)
    return within_grid(Snapshot(cells, rule, comments=tuple(_COMMENT.findall(passage.text))))


def _rule(settings: dict[str, str], rule_files: Sequence[str]) -> ParsedRule:
    game = settings.get("GAME", "Life")
    if "GOLLY" not in settings and game.lower() not in _GAMES:
        raise PatternError(
            "The MCell game “{game}” is not supported. Life, Generations and Larger than Life are.",
            game=excerpt(game),
        )
    name = settings.get("GOLLY") or settings.get("RULE", "B3/S23" if game.lower() == "life" else "")
    if "BOARD" in settings and ":" not in name:
        size = re.fullmatch(r"([0-9]++)\s*+[xX]\s*+([0-9]++)", settings["BOARD"])
        if size is None:
            raise PatternError(
                "The #BOARD line has “{text}”. It should look like “#BOARD 40x30”.",
                text=excerpt(settings["BOARD"]),
            )
        name += f":{'T' if settings.get('WRAP') == '1' else 'P'}{size[1]},{size[2]}"
    return parse_rule(name, rule_files)


def _cells(passage: Passage, states: int) -> Quadtree:
    if fault := _FAULTY_LINE.search(passage.text):
        raise PatternError(
            "Line {line}: “{text}” does not start with “#”, as every line of an MCell file does.",
            line=passage.line_at(fault.start()),
            text=excerpt(fault[0]),
        )
    if "#L" not in passage.text:
        raise PatternError("The MCell file has no #L line, and so no cells.")
    data = Passage(_ALL_BUT_DATA.sub("", passage.text), passage.first_line)
    if fault := _FAULTY_ITEM.search(data.text):
        raise PatternError(
            "Line {line}: “{text}” is not a whole item of MCell data.",
            line=data.line_at(fault.start()),
            text=excerpt(fault[0]),
        )

    def known(tag: re.Match[str]) -> str:
        """Return the tag unchanged, or state 1 if the rule lacks its state."""
        prefix = ord(tag[0][0]) - ord("a") + 1 if len(tag[0]) > 1 else 0
        return tag[0] if prefix * _LETTERS + ord(tag[0][-1]) - ord("A") + 1 < states else "A"

    lacking = f"|[{chr(ord('A') + states - 1)}-X]" if states <= _LETTERS else ""
    text = re.sub(rf"[a-j]\s*+[A-X]{lacking}", known, data.text)
    return runs.read(Passage(text.translate(_AS_RLE), data.first_line), states)
