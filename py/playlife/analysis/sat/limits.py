"""A time limit on sliced work."""

import time

from playlife.quadtree.slices import Result, Stepper, Work


def within(seconds: float, work: Work[Result]) -> Work[Result]:
    """Run `work`, yielding the fraction of the time limit used. Raises TimeoutError at the limit.

    Only time spent in the work counts, so a hidden tab loses none. The work can be resumed afterwards.
    """
    stepper, spent = Stepper(work), 0.0
    while spent < seconds:
        began = time.perf_counter()
        if not stepper.step():
            return stepper.result
        spent += time.perf_counter() - began
        yield min(spent / seconds, 1)
    raise TimeoutError(f"None was found in {seconds:g} s. One may still exist.")
