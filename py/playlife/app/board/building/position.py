"""Typed positions for the selection or floating pattern."""

from playlife.app.board.building.preview import FARTHEST_AHEAD, Preview
from playlife.app.board.context import BoardContext
from playlife.app.board.tools.tool_state import ToolState
from playlife.app.messages import building as messages
from playlife.errors import MAX_TREE_DEPTH, PatternError
from playlife.text.numerals import whole_number

_MOST_BITS = MAX_TREE_DEPTH - 2


class Positioner:
    """Moves the selection or floating pattern to the position and phase that the user typed."""

    def __init__(self, context: BoardContext, tool_state: ToolState, preview: Preview) -> None:
        self._context, self._tool_state, self._preview = context, tool_state, preview
        context.channel.on(messages.Position, self._answer)

    def _answer(self, sent: messages.Position) -> None:
        try:
            x, y, phase = _number(sent.x, "x"), _number(sent.y, "y"), _number(sent.phase, "phase")
            self._apply(x, y, phase, _ahead(sent.ahead))
        except PatternError as error:
            self._context.channel.error(error, messages.PositionRefused)
        else:
            self._context.channel.send(messages.PositionAccepted())

    def _apply(self, x: int, y: int, phase: int, ahead: int) -> None:
        """A new phase moves a spaceship along its path, unless a new position is given too."""
        tool_state, document = self._tool_state, self._context.document
        if ghost := tool_state.lift():
            elsewhere = (x, y) != ghost.frame[:2]
            if phase != ghost.phase:
                ghost = ghost.rephased(phase - ghost.phase, document.rule, document.universe.generation)
            if elsewhere:
                ghost = ghost.moved(x - ghost.frame.x + ghost.nudge, y - ghost.frame.y)
            tool_state.change(ghost)
            self._context.viewport.reveal(ghost.frame)
            tool_state.announce("Moved to {x}, {y}.", x=ghost.frame.x, y=ghost.frame.y)
        self._preview.ahead = ahead


def _number(typed: str, field: str) -> int:
    number = whole_number(typed)
    if number is None:
        raise PatternError("“{label}” needs a whole number.", label=field)
    if abs(number) >> _MOST_BITS:
        raise PatternError(
            "“{label}” is too far: the number must be below 2^{limit}.", label=field, limit=_MOST_BITS
        )
    return number


def _ahead(typed: str) -> int:
    number = whole_number(typed)
    if number is None or not 0 <= number <= FARTHEST_AHEAD:
        raise PatternError(
            "“{label}” needs a whole number from {least} to {most}.",
            label="ahead",
            least=0,
            most=f"{FARTHEST_AHEAD:,}",
        )
    return number
