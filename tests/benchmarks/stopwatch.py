"""Times one run. The same file runs on the desktop and in the browser's worker."""

import base64
import gc
import time

from playlife import formats
from playlife.engine import Universe


def timed(content, generations, algorithm):
    """The final population and the stepping seconds of a file, in a new universe with nothing cached."""
    gc.collect()
    universe = Universe(formats.read(base64.b64decode(content)), algorithm=algorithm)
    start = time.perf_counter()
    universe.advance(generations)
    seconds = time.perf_counter() - start
    return universe.population, seconds
