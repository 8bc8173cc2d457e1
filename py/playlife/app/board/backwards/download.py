"""Downloads the solver without blocking the worker, so that Cancel is answered on a slow network."""

import sys

from playlife.errors import PatternError
from playlife.quadtree.slices import Work


def download_solver() -> Work[None]:
    """Wait until worker.js has the solver. Outside a browser it is installed already."""
    prefetch = getattr(sys.modules.get("js"), "prefetchModule", None)
    while prefetch and (state := prefetch("z3")) != "done":
        if state == "failed":
            raise PatternError("The solver could not be downloaded. Check your connection and try again.")
        yield 0
