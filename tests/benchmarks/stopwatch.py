"""Times runs. The same file runs on the desktop and in the browser's worker."""

import base64
import gc
import sys
import time

from playlife import PatternError, formats
from playlife.engine import Simulation

NEVER = 1e9
"""The seconds of a run that was not finished. JSON has no infinity."""

# Processor time leaves out other programs. A browser has only the time of day.
now = time.perf_counter if sys.platform == "emscripten" else time.process_time


def run(pattern, generations, algorithm, most_seconds=NEVER):
    """The final population and the stepping seconds, in a new universe with nothing cached."""
    gc.collect()
    universe = Simulation(pattern, algorithm=algorithm)
    start = now()
    done = universe.advance_within(generations, most_seconds)
    seconds = now() - start
    return (universe.population, seconds) if done == generations else (None, NEVER)


def timed(content, generations, algorithm):
    return run(formats.read(base64.b64decode(content)), generations, algorithm)


def timed_twice(content, rule_file, generations, most_seconds, race):
    """With the engine choosing: the population, and the seconds of a first run and of a second.

    The first includes making the universe, where some kernels are compiled. Last come the seconds of the better
    fixed algorithm, if there is a `race` and it beats the second run.
    """
    pattern = formats.read(base64.b64decode(content), [rule_file])
    gc.collect()
    start = now()
    Simulation(pattern).advance_within(generations, most_seconds)
    first = now() - start
    population, second = run(pattern, generations, None, most_seconds)
    best = second
    for algorithm in ("hashlife", "tiles") if race else ():
        try:
            run(pattern, 1, algorithm)
            best = min(best, run(pattern, generations, algorithm, best)[1])
        except PatternError:  # It cannot run this rule, or not within the budget.
            continue
    return population, first, second, best
