"""A time limit on sliced work."""

import time

from playlife.quadtree.slices import Result, Stepper, Work


def within(seconds: float, work: Work[Result]) -> Work[Result]:
    """Yields the share of the time that is used, and raises TimeoutError when all is.

    Only time spent on the work counts, so a hidden tab loses none. The work is left as it is, and can be resumed.
    """
    stepper, spent = Stepper(work), 0.0
    while spent < seconds:
        began = time.perf_counter()
        if not stepper.step():
            return stepper.result
        spent += time.perf_counter() - began
        yield min(spent / seconds, 1)
    raise TimeoutError(f"None was found in {seconds:g} s. One may still exist.")
