"""Copying as text, and the ghosts that pasted text and Lexicon stamps become."""

from playlife import formats
from playlife.app.board.context import BoardContext
from playlife.app.board.files import pattern_warnings
from playlife.app.board.files.opening import Opening
from playlife.app.board.tools.commands import clear_inside
from playlife.app.board.tools.ghost import Ghost, middle
from playlife.app.board.tools.tool_state import ToolState
from playlife.app.messages import tools as messages
from playlife.catalogue.lexicon.collisions import diagram
from playlife.errors import PatternError, PatternWarning
from playlife.formats.links.patterns import parse_link
from playlife.rules import Grid, ParsedRule
from playlife.snapshot import Snapshot


class Clipboard:
    """Copies the selection as text, and turns pasted text and Lexicon stamps into ghosts."""

    def __init__(self, context: BoardContext, tool_state: ToolState, opening: Opening) -> None:
        self._channel, self._document, self._viewport = context.channel, context.document, context.viewport
        self._modes, self._tool_state, self._opening = context.modes, tool_state, opening
        self._copied = ""
        self._pasted = ""  # The ghost's text, if it came from elsewhere.
        context.opener.listeners.append(lambda *_: setattr(self, "_pasted", ""))
        self._channel.on(messages.Copy, self._copy)
        self._channel.on(messages.Paste, lambda sent: opening.take_text(sent.text, lambda: self._paste(sent)))
        self._channel.on(messages.Stamp, self._stamp)
        self._channel.on(messages.OpenGhost, lambda _: self._open_ghost())
        self._channel.report(messages.OPENABLE, self._openable)

    def _openable(self) -> bool:
        return bool(self._tool_state.floating and self._pasted)

    def _open_ghost(self) -> None:
        if self._openable():
            self._opening.open_text(self._pasted)

    def _copy(self, message: messages.Copy) -> None:
        tool_state = self._tool_state
        if not tool_state.frame:
            return
        cells = tool_state.ghost.cells if tool_state.ghost else tool_state.board.cropped(tool_state.frame)
        if not (box := cells.bounds):
            self._channel.notice("There are no live cells to copy.")
            return
        rule = self._document.rule
        pattern = Snapshot(
            cells.moved(rule.points_up(box.x, box.y) - box.x, -box.y), ParsedRule(rule.transition)
        )
        self._copied = formats.write(pattern, formats.best_format(pattern))
        self._channel.send(messages.Copied(text=self._copied))
        if message.cut:
            clear_inside(tool_state)

    def _paste(self, message: messages.Paste) -> None:
        text, rule = message.text, self._document.rule
        ours = text.split() == self._copied.split()  # Windows changes the line ends.
        files = self._document.rule_files.texts
        if parse_link(text, files) or (self._untouched() and not (ours or message.floating)):
            self._opening.open_text(text)
            return
        pattern = self._opening.read(text)
        same_grid = pattern.rule.grid in (Grid(), rule.grid)
        if not (pattern.rule.transition.acts_within(rule.transition) and same_grid):
            warning = PatternWarning(
                "This pattern has the rule {rule}, so it was opened by itself. Undo brings your board back.",
                rule=pattern.rule,
            )
            self._opening.open_pattern(pattern, warning)
        else:
            self._float(pattern)
            self._pasted = "" if ours else text

    def _stamp(self, message: messages.Stamp) -> None:
        pattern, rule = diagram(message.slug).pattern, self._document.rule
        self._float(pattern)
        self._pasted = ""
        if not pattern.rule.transition.acts_within(rule.transition):
            self._channel.notice(
                "This is a Life pattern. It may act differently under {rule}.",
                rule=ParsedRule(rule.transition),
            )

    def _untouched(self) -> bool:
        """Whether nothing is selected and the board is empty or unedited, so that a paste may replace it."""
        document, opened_board = self._document, self._document.opened_board
        own = opened_board.edited or opened_board.scratch or bool(opened_board.saved_as)
        unchanged = not own and (bool(document.slug) or not document.history.latest)
        return not self._tool_state.frame and (unchanged or not document.universe.population)

    def _float(self, pattern: Snapshot) -> None:
        if not (box := pattern.cells.bounds):
            raise PatternError("This pattern has no live cells to add.")
        self._modes.show_board()
        tool_state, view = self._tool_state, self._viewport.cells_in_view
        in_view = tool_state.cursor if tool_state.cursor and view.holds(*tool_state.cursor) else None
        rule = self._document.rule
        across = int(pattern.rule.points_up(0, 0) != rule.points_up(0, 0))
        cells, box = pattern.cells.moved(across, 0), box._replace(x=box.x + across)
        ghost = Ghost.of(cells, box, rule).centred(*in_view or middle(view))
        tool_state.float(ghost)
        if box.width > view.width or box.height > view.height:
            self._viewport.fit(ghost.frame)
        else:
            self._viewport.hold()
        tool_state.announce("The pattern is floating. Arrows move it, Enter places it, Escape cancels.")
        pattern_warnings.report(self._channel, pattern)
