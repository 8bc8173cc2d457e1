"""The Learn tab's small boards: a cell and its eight neighbours, in Life."""

from playlife.app.board.learn.forecast import Forecast
from playlife.app.board.learn.reasons import explain
from playlife.app.messages.learn import Example
from playlife.engine import Simulation
from playlife.quadtree import Quadtree, Rect
from playlife.rules import LIFE
from playlife.snapshot import Snapshot


def stepped(name: str, states: list[int]) -> Example:
    """The nine states a generation later, and the reason for the middle one."""
    cells = Quadtree.from_array([states[:3], states[3:6], states[6:]])
    forecast = Forecast(Simulation(Snapshot(cells)), LIFE)
    after = forecast.next(Rect(0, 0, 3, 3)).ravel().tolist()
    return Example(name=name, cells=after, reason=explain(forecast, (1, 1)))
