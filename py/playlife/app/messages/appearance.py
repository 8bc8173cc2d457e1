"""How the board is coloured."""

from playlife.app.messages.protocol import Command, StatusField

EVER_COUNT = StatusField("ever_count", "")  # Cells ever alive, while they are counted.
EVER_SINCE = StatusField("ever_since", "")  # The first generation counted.
EVER_REACHED = StatusField("ever_reached", "")  # The last one counted, while that is behind the board's.


class Theme(Command):
    colours: dict[str, list[int]]  # [r, g, b] for each of the page's --board-NAME properties.


class Colouring(Command):
    """Whether each is on."""

    grid: bool
    ages: bool
    ever: bool
