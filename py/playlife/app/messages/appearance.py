"""How the board is coloured, and which of its switches are stored."""

from playlife.app.messages.protocol import BoardCommand, Command, StatusField

EVER_COUNT = StatusField("ever_count", "")  # The number of cells ever alive, or "" if the overlay is off.
EVER_SINCE = StatusField("ever_since", "")  # The first generation counted.
# The last generation counted, or "" once the count has caught up.
EVER_REACHED = StatusField("ever_reached", "")
HAS_HISTORY = StatusField("has_history", False)  # Whether the rule is a History, Super or Investigator form.

SWITCHES = ("grid", "ages", "ever")
_DEFAULTS = {"grid": True, "ever": False}  # The default of "ages" depends on the theme.


class Theme(Command):
    """Sets the board's colours."""

    colours: dict[str, list[int]]  # [r, g, b] for each of the page's --board-NAME properties.


class Colouring(Command):
    """Turns the grid, colouring by age and the "ever alive" overlay on or off."""

    grid: bool
    ages: bool
    ever: bool


class RecordHistory(BoardCommand):
    """Changes the board to its rule's History form, or back to the plain rule."""

    on: bool


def without_defaults(switches: dict[str, bool]) -> dict[str, bool]:
    return {name: on for name, on in switches.items() if on != _DEFAULTS.get(name)}


def ages_may_be_off_unchosen(stored: dict[str, bool]) -> bool:
    """Whether ages are off in a record that also holds defaults. Version 0.1.0 stored every switch at once."""
    return len(stored) == len(SWITCHES) and not stored["ages"] and stored != without_defaults(stored)
