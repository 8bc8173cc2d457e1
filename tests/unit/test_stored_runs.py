"""Which of a lab's runs the page keeps, with a database that the test controls."""

import runpy
import sys
from itertools import count
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from paths import PROJECT

CLOCK = count()


class Database:
    enabled = True

    def __init__(self):
        self.rows, self.problem, self.held = {}, "", None

    def summaries(self, _table, then):
        then(list(self.rows.values()), "")

    def replace(self, _table, keys, entries, then):
        def write():
            if not self.problem:
                self.rows = {key: row for key, row in self.rows.items() if key not in keys}
                self.rows |= {entry.id: entry for entry in entries}
            then(self.problem)

        write() if self.held is None else self.held.append(write)


@pytest.fixture
def database():
    return Database()


@pytest.fixture
def runs(database, monkeypatch):
    """The module, without the parts of the page that need a browser."""
    parts = ("shell", "shell.web_storage", "storage.database", "storage.entries", "storage.transactions")
    for name in ("js", *(f"playlife.app.page.{part}" for part in parts)):
        monkeypatch.setitem(sys.modules, name, Mock(DATABASE=database))
    return SimpleNamespace(**runpy.run_path(str(PROJECT / "py/playlife/app/page/storage/runs.py")))


def store(runs, steps, made=False, replaces="", lab="tierra"):
    key = f"{lab} {steps}"
    entry = SimpleNamespace(id=key, name=lab, generation=str(steps), edited=made, time=next(CLOCK))
    runs.store(entry, replaces, lambda _problem: None)
    return key


def listed(runs):
    found = []
    runs.of_lab("tierra", found.extend)
    return [runs.steps(each) for each in found]


def test_many_short_runs_push_out_neither_a_long_one_nor_one_with_changes(runs, database):
    store(runs, 1, lab="matrix")
    store(runs, 10**12)
    for steps in range(100, 115):
        store(runs, steps, made=True)
    for steps in range(30, 0, -1):
        store(runs, steps)
    assert listed(runs) == [1, *range(23, 31), *range(114, 99, -1), 10**12]
    assert len(database.rows) == 26 and "matrix 1" in database.rows


def test_stores_during_a_write_become_one_write_of_the_latest(runs, database):
    database.held, key, writes = [], "", 0
    for steps in range(1, 50):
        key = store(runs, steps, replaces=key)
    while database.held:
        database.held.pop()()
        writes += 1
    assert (writes, list(database.rows), runs.unstored) == (2, ["tierra 49"], {})


def test_a_refused_run_stays_listed_and_goes_with_the_next_write(runs, database):
    key = store(runs, 1)
    database.problem = "Full."
    store(runs, 2, replaces=key)
    assert (listed(runs), list(database.rows)) == ([2], ["tierra 1"])
    database.problem = ""
    store(runs, 3)
    assert list(database.rows) == ["tierra 2", "tierra 3"]
