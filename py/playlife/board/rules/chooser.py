"""The rule picker's half in the worker: checks the draft, puts it on the board, and shows the gallery's rules."""

from playlife import formats
from playlife.board.channel import Message
from playlife.board.parts import Parts
from playlife.board.rules import known_files
from playlife.board.rules.draft import Draft
from playlife.board.soup import seeded_soup
from playlife.engine.seams import extent
from playlife.errors import PatternError
from playlife.messages import rules as messages
from playlife.pattern import Pattern
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.nodes import Leaves, pack, unpack
from playlife.rules import Rule, parse_rule
from playlife.rules.gallery import EXHIBITS, FAMILIES, Exhibit, Soup
from playlife.rules.names import rule_named
from playlife.rules.rule import RULE_FILE_NAME


class Chooser:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._channel, self._document = parts, parts.channel, parts.document
        self._draft = self._fresh_draft()
        self._asked: tuple[Rule, int] | None = None

    def redraft(self, sent: Message) -> None:
        match sent["type"]:
            case messages.BEGIN_DRAFT:
                self._draft = self._fresh_draft()
                self._send_gallery()
            case messages.DRAFT_TEXT:
                self._draft.write(sent["text"])
            case messages.DRAFT_COUNTS:
                self._draft.set_counts(sent["birth"], sent["survival"])
            case messages.DRAFT_GRID:
                self._draft.set_grid(sent["kind"], sent["width"], sent["height"], sent["shift"], sent["axis"])
        draft, canonical = self._draft, ""
        try:
            canonical = str(draft.read())
        except PatternError as error:
            self._channel.error(error, messages.RULE_REFUSED)
        self._channel.send(
            messages.DRAFT,
            serial=sent["serial"],
            text=draft.text,
            canonical=canonical,
            counts=draft.counts,
            grid=draft.grid,
        )

    def use(self, sure: bool) -> None:
        try:
            rule = self._draft.read()
            if rule == self._document.rule or self._change(rule, sure):
                self._channel.send(messages.RULE_USED)
        except PatternError as error:
            self._channel.error(error, messages.RULE_REFUSED)

    def show(self, name: str) -> None:
        exhibit, viewport = EXHIBITS[name], self._parts.viewport
        pattern, side = exhibited(exhibit), exhibit.view
        self._keep_rule_file()
        self._document.load(pattern, leaving=viewport.cells_in_view)
        growing_down = exhibit in FAMILIES["One row at a time"]
        view = Rect(-side // 2, 0, side, side // 2) if growing_down else _square(side)
        viewport.fit(extent(pattern.rule.grid, view))

    def _fresh_draft(self) -> Draft:
        return Draft(self._document.rule, known_files(self._document))

    def _send_gallery(self) -> None:
        rules = [
            {
                "family": family,
                "name": each.name,
                "rule": rule_named(each.name) or each.name,
                "line": each.line,
            }
            for family, exhibits in FAMILIES.items()
            for each in exhibits
        ]
        files = {match[1] for file in known_files(self._document) if (match := RULE_FILE_NAME.search(file))}
        self._channel.send(messages.GALLERY, rules=rules, files=sorted(files, key=str.lower))

    def _change(self, rule: Rule, sure: bool) -> bool:
        """Returns False if it had to ask. A yes holds only for the rule and the cells that were asked about."""
        document = self._document
        cells, grid = document.universe.snapshot().cells, document.rule.grid
        inside = cells.cropped(extent(rule.grid, cells.bounds)) if cells.bounds else cells
        kept = _below(inside, rule.states)
        if kept.population < cells.population and not (sure and self._asked == (rule, document.revision)):
            self._parts.playback.pause()
            self._asked = rule, document.revision
            self._channel.send(
                messages.LOSS,
                rule=str(rule),
                outside=_lost(cells, inside),
                stateless=_lost(inside, kept),
                states=rule.states,
            )
            return False
        self._keep_rule_file()
        document.edit(rule=rule, cells=kept)
        if rule.grid != grid and rule.grid.kind:
            self._parts.navigation.fit()
        self._channel.notice("The rule is now {rule}.", rule=rule)
        return True

    def _keep_rule_file(self) -> None:
        """One that came in a link would otherwise leave the picker along with the board's rule."""
        document = self._document
        if document.rule.file and document.rule.file not in document.rule_files:
            document.rule_files.insert(0, document.rule.file)


def exhibited(exhibit: Exhibit) -> Pattern:
    """An exhibit's start, centred on the origin."""
    rule, start = parse_rule(exhibit.name + exhibit.grid), exhibit.start
    if isinstance(start, Soup):
        cells = seeded_soup(_square(start.side), start.percent, start.seed, "none", 1)
    else:
        cells = formats.read(f"x = 0, y = 0, rule = {rule}\n{start}").cells
        if box := cells.bounds:
            cells = cells.moved(-box.x - box.width // 2, -box.y - box.height // 2)
    return Pattern(cells, rule, name=exhibit.name, comments=(exhibit.line,))


def _square(side: int) -> Rect:
    return Rect(-(side // 2), -(side // 2), side, side)


def _below(cells: Quadtree, states: int) -> Quadtree:
    """The cells whose state a rule with so many states has."""

    def sift(leaves: Leaves, _same: Leaves) -> Leaves:
        squares = unpack(leaves)
        return pack(squares * (squares < states))

    return cells.merged(cells, sift) if cells.highest_state >= states else cells


def _lost(before: Quadtree, after: Quadtree) -> str:
    count = before.population - after.population
    return f"{count:,}" if count else ""
