"""The worker's side of the rule picker."""

from functools import cached_property

from playlife import formats
from playlife.analysis.random_fill import seeded_soup
from playlife.app.board.context import BoardContext
from playlife.app.board.rules import forms
from playlife.app.board.rules.draft import RuleDraft
from playlife.app.board.rules.explorer import RuleExplorer
from playlife.app.messages import rules as messages
from playlife.engine.seams import extent
from playlife.errors import PatternError
from playlife.formats.records.boards import Record
from playlife.quadtree import Quadtree, Rect
from playlife.quadtree.slices import Work
from playlife.rules import ParsedRule, parse_rule
from playlife.rules.gallery import EXAMPLES, FAMILIES, RandomStart, RuleExample
from playlife.rules.names import rule_named
from playlife.snapshot import Snapshot


class RuleChooser:
    """Validates the rule being typed, applies it to the board, and opens the gallery's examples."""

    def __init__(self, context: BoardContext) -> None:
        self._context, self._channel, self._document = context, context.channel, context.document
        self._draft = self._fresh_draft()
        self._surprise = context.new_job()
        self._asked: tuple[ParsedRule, int] | None = None

    def redraft(self, sent: messages.Redraft) -> None:
        self._surprise.stop()
        match sent:
            case messages.BeginDraft():
                self._draft = self._fresh_draft()
                self._send_gallery()
            case messages.DraftText():
                self._draft.write(sent.text)
            case messages.DraftCounts():
                self._draft.set_counts(sent.birth, sent.survival)
            case messages.DraftGrid():
                self._draft.set_grid(**sent.grid)
            case messages.DraftSurprise():
                self._surprise.start(self._find_surprise(sent.serial))
                return
        self._send_draft(sent.serial)

    def _find_surprise(self, serial: int) -> Work[None]:
        rule = yield from self._explorer.surprise()
        _, colon, grid = self._draft.text.partition(":")
        self._draft.write(f"{rule}{colon}{grid}")
        self._send_draft(serial)

    def _send_draft(self, serial: int) -> None:
        draft, canonical = self._draft, ""
        try:
            canonical = str(draft.read())
        except PatternError as error:
            self._channel.error(error, messages.RuleRefused)
        self._channel.send(
            messages.Draft(
                serial=serial, text=draft.text, canonical=canonical, counts=draft.counts, grid=draft.grid
            )
        )

    def explore(self, sent: messages.StepExplorer) -> None:
        theme = self._context.screen.theme
        assert theme, "The page sends its colours before anything else."
        self._explorer.step(self._draft.life_like, sent, theme)

    @cached_property
    def _explorer(self) -> RuleExplorer:
        return RuleExplorer(self._channel)

    def use(self, sure: bool) -> None:
        self._surprise.stop()
        try:
            rule = self._draft.read()
            if rule == self._document.rule or self._change(rule, sure):
                self._channel.send(messages.RuleUsed())
        except PatternError as error:
            self._channel.error(error, messages.RuleRefused)

    def show(self, name: str) -> None:
        example, viewport = EXAMPLES[name], self._context.viewport
        pattern, side = example_pattern(example), example.view
        self._context.opener.open(Record(pattern))
        growing_down = example in FAMILIES["One row at a time"]
        view = Rect(-side // 2, 0, side, side // 2) if growing_down else _square(side)
        viewport.fit(extent(pattern.rule.grid, view))

    def _fresh_draft(self) -> RuleDraft:
        return RuleDraft(self._document.rule, self._document.rule_files.texts)

    def _send_gallery(self) -> None:
        rules = [
            messages.GalleryRule(
                family=family,
                name=each.name,
                rule=rule_named(each.name) or each.name,
                line=each.line,
                slug=each.slug,
            )
            for family, examples in FAMILIES.items()
            for each in examples
        ]
        files = sorted(self._document.rule_files.names, key=str.lower)
        self._channel.send(messages.Gallery(rules=rules, files=files))

    def _change(self, rule: ParsedRule, sure: bool) -> bool:
        """Apply the rule, or ask for confirmation and return False if cells would be lost.

        A confirmation is valid only for the same rule and the same cells.
        """
        document = self._document
        document.land_floating()
        cells, grid = document.universe.snapshot().cells, document.rule.grid
        if (rule.grid.width, rule.grid.height) != (grid.width, grid.height):
            cells = _centred(cells, document.rule, rule)
        inside = cells.cropped(extent(rule.grid, cells.bounds)) if cells.bounds else cells
        kept = forms.below(inside, rule.states)
        if kept.population < cells.population and not (sure and self._asked == (rule, document.revision)):
            self._context.playback.pause()
            self._asked = rule, document.revision
            outside, stateless = _lost(cells, inside), _lost(inside, kept)
            self._channel.send(
                messages.Loss(rule=str(rule), states=rule.states, outside=outside, stateless=stateless)
            )
            return False
        document.edit(rule=rule, cells=kept)
        if rule.grid != grid and rule.grid.kind:
            self._context.navigation.fit()
        self._channel.notice("The rule is now {rule}.", rule=rule)
        return True


def example_pattern(example: RuleExample) -> Snapshot:
    """An example's start, centred on the origin."""
    rule, start = parse_rule(example.name + example.grid), example.start
    if isinstance(start, RandomStart):
        cells = seeded_soup(_square(start.side), start.percent, start.seed, "none", 1)
    else:
        cells = formats.read(f"x = 0, y = 0, rule = {rule}\n{start}").cells
        if box := cells.bounds:
            cells = cells.moved(-box.x - box.width // 2, -box.y - box.height // 2)
    return Snapshot(cells, rule, name=example.name, comments=(example.line,))


def _centred(cells: Quadtree, old: ParsedRule, rule: ParsedRule) -> Quadtree:
    """Move the cells to the middle of the rule's grid, along each axis that has an end."""
    if not (box := cells.bounds):
        return cells
    grid = extent(rule.grid, box)
    dx = grid.x + grid.width // 2 - box.x - box.width // 2
    dy = grid.y + grid.height // 2 - box.y - box.height // 2
    triangles = old.traits.lattice == rule.traits.lattice == "triangles"
    if triangles and old.points_up(box.x, box.y) != rule.points_up(box.x + dx, box.y + dy):
        dx += 1 if box.x + dx <= grid.x else -1  # Keep every triangle the same way up.
    return cells.moved(dx, dy)


def _square(side: int) -> Rect:
    return Rect(-(side // 2), -(side // 2), side, side)


def _lost(before: Quadtree, after: Quadtree) -> str:
    count = before.population - after.population
    return f"{count:,}" if count else ""
