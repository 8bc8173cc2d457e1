"""Copying as text, and the ghosts that pasted text and Lexicon stamps become."""

from playlife import formats, lexicon
from playlife.board.channel import Message
from playlife.board.parts import Parts
from playlife.board.rules import known_files
from playlife.board.tools.bench import Bench
from playlife.board.tools.commands import clear_inside
from playlife.board.tools.ghost import Ghost, middle
from playlife.errors import PatternError
from playlife.formats.links import parse_link
from playlife.messages import OPEN_TEXT
from playlife.messages import tools as messages
from playlife.pattern import Pattern
from playlife.rules import LIFE, Grid, Rule
from playlife.rules.multistate import LIFE_HISTORY


class Clipboard:
    def __init__(self, parts: Parts, bench: Bench) -> None:
        self._channel, self._document, self._viewport = parts.channel, parts.document, parts.viewport
        self._bench = bench
        self._copied = ""
        self._pasted = ""  # The ghost's text, if it came from elsewhere.
        self._channel.on(messages.COPY, self._copy)
        self._channel.on(messages.PASTE, self._paste)
        self._channel.on(messages.STAMP, self._stamp)
        self._channel.on(messages.OPEN_GHOST, lambda _: self._open(self._pasted))
        self._channel.watch(openable=lambda: bench.floating and bool(self._pasted))

    def _copy(self, message: Message) -> None:
        bench = self._bench
        if not bench.frame:
            return
        cells = bench.ghost.cells if bench.ghost else bench.board.cropped(bench.frame)
        if not (box := cells.bounds):
            self._channel.notice("There are no live cells to copy.")
            return
        pattern = Pattern(cells.moved(-box.x, -box.y), Rule(self._document.rule.transition))
        self._copied = formats.write(pattern, formats.best_format(pattern))
        self._channel.send(messages.COPIED, text=self._copied)
        if message["cut"]:
            clear_inside(bench)

    def _paste(self, message: Message) -> None:
        text, rule = message["text"], self._document.rule
        ours = text.split() == self._copied.split()  # Windows changes the line ends.
        files = known_files(self._document)
        if parse_link(text, files) or (self._untouched() and not (ours or message.get("floating"))):
            self._open(text)
            return
        pattern = formats.read(text, files)
        if not _acts_alike(pattern.rule, rule) or pattern.rule.grid not in (Grid(), rule.grid):
            self._channel.notice(
                "This pattern has the rule {rule}, so it was opened by itself. Undo brings your board back.",
                rule=pattern.rule,
            )
            self._open(text)
        else:
            self._float(pattern)
            self._pasted = "" if ours else text

    def _stamp(self, message: Message) -> None:
        pattern, rule = lexicon.get(message["slug"]).pattern, self._document.rule
        self._float(pattern)
        self._pasted = ""
        if not _acts_alike(pattern.rule, rule):
            self._channel.notice(
                "This is a Life pattern. It may act differently under {rule}.", rule=rule.name
            )

    def _untouched(self) -> bool:
        document = self._document
        unchanged = bool(document.slug) or not document.history.latest
        return not self._bench.frame and (unchanged or not document.universe.population)

    def _open(self, text: str) -> None:
        self._channel.dispatch({"type": OPEN_TEXT, "text": text})
        self._bench.cancel()
        self._bench.select(None)

    def _float(self, pattern: Pattern) -> None:
        if not (box := pattern.cells.bounds):
            raise PatternError("This pattern has no live cells to add.")
        bench, view = self._bench, self._viewport.cells_in_view
        in_view = bench.cursor if bench.cursor and view.holds(*bench.cursor) else None
        ghost = Ghost.of(pattern.cells, box).centred(*in_view or middle(view))
        bench.float(ghost)
        if box.width > view.width or box.height > view.height:
            self._viewport.fit(ghost.frame)
        else:
            self._viewport.hold()
        bench.announce("The pattern is floating. Arrows move it, Enter places it, Escape cancels.")
        if pattern.dropped:
            self._channel.notice(
                "Cells outside the grid of {rule} were left out: {count}.",
                rule=pattern.rule,
                count=pattern.dropped,
            )


def _acts_alike(own: Rule, board: Rule) -> bool:
    """Whether a pattern does on the board what it does under its own rule."""
    return own.transition == board.transition or (own.transition, board.transition) == (
        LIFE.transition,
        LIFE_HISTORY,
    )
