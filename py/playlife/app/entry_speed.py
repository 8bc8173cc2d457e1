"""The speed at which an entry is best watched."""

from playlife.app.speed_notch import Notch
from playlife.catalogue.lexicon import ENDING, Entry

# In generations a second.
_SLOWEST, _FASTEST = 2, 60
_SLOWEST_SHIP = 10
_SLOWEST_GROWTH = 20

_SECONDS_A_PERIOD = 1.5
_SECONDS_A_LIFETIME = 12
_CELLS_A_SECOND = 3


def speed_for(entry: Entry) -> Notch:
    """Return the slider's speed at which a period, a flight or a lifetime is easiest to watch."""
    period = entry.period or 1
    if entry.kind == "oscillator":
        wanted = period / _SECONDS_A_PERIOD
    elif entry.kind == "spaceship" and entry.displacement:
        wanted = max(_SLOWEST_SHIP, _CELLS_A_SECOND * period / max(map(abs, entry.displacement)))
    elif entry.kind in ("gun", "puffer", "rake"):
        wanted = max(_SLOWEST_GROWTH, period / _SECONDS_A_PERIOD)
    elif entry.kind in ENDING:
        wanted = (entry.generation or 0) / _SECONDS_A_LIFETIME
    else:
        return Notch()
    return Notch.nearest(max(_SLOWEST, min(wanted, _FASTEST)))
