"""Settings for the whole suite: the tests' names and order, Hypothesis, and the garbage collector."""

import gc

from hypothesis.internal.conjecture import providers

# Hypothesis would draw constants from whichever of our modules are loaded. A seeded test would then get other
# examples according to the tests that ran before it, and each worker would spend seconds reading the source.
providers._get_local_constants = lambda: providers._local_constants

# While the first of these builds the site into the cache, the other workers run the slowest unit tests.
FIRST = ("test_vectors_in_browser.py", "test_identify.py", "test_golly_patterns.py")


def pytest_make_parametrize_id(val, argname):
    """Zips and gzips hold the time that they were made, and parallel workers must agree on each test's name."""
    return argname if isinstance(val, bytes) else None


def pytest_collection_modifyitems(items):
    """Run the slow files early and the unit tests last, so that parallel workers finish together."""

    def rank(item):
        name = item.path.name
        return FIRST.index(name) if name in FIRST else len(FIRST), not item.nodeid.startswith("tests/e2e/")

    items.sort(key=rank)


def pytest_collection_finish():
    """The imported modules and collected tests live to the end, so the collector need not look at them again."""
    gc.collect()
    gc.freeze()
