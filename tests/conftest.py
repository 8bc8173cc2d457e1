"""Settings for the whole suite: the tests' names and order, Hypothesis, Ctrl-C and the garbage collector."""

import gc
import signal

import pytest
from hypothesis.internal.conjecture import providers

# Hypothesis would draw constants from whichever of our modules are loaded. A seeded test would then get other
# examples according to the tests that ran before it, and each worker would spend seconds reading the source.
providers._get_local_constants = lambda: providers._local_constants

# The tests that use one of these fixtures run in one process, so that what it holds is started only once.
SHARED = ("_shared_page", "visit_on_disk")
# While the first of these builds the site into the cache, the other workers run the slowest unit tests.
FIRST = (
    "_shared_page",
    "test_identify.py",
    "test_golly_patterns.py",
    "visit_on_disk",
    "test_other_browsers.py",
    "test_storage.py",
)


def pytest_configure():
    """A background job starts with Ctrl-C ignored, as would its children, and the tests of Ctrl-C would never end."""
    signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_make_parametrize_id(val, argname):
    """Zips and gzips hold the time that they were made, and parallel workers must agree on each test's name."""
    return argname if isinstance(val, bytes) else None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Make a group for each shared fixture, and one of each file's other tests.

    The slow groups run early and the unit tests last, so that parallel workers finish together.
    """

    def group(item):
        return next((name for name in SHARED if name in item.fixturenames), item.nodeid.partition("::")[0])

    def rank(item):
        name = group(item).rpartition("/")[2]
        return FIRST.index(name) if name in FIRST else len(FIRST), not item.nodeid.startswith("tests/e2e/")

    items.sort(key=rank)
    for item in items:
        item.add_marker(pytest.mark.xdist_group(group(item)))


def pytest_collection_finish():
    """The imported modules and collected tests live to the end, so the collector need not look at them again."""
    gc.collect()
    gc.freeze()
