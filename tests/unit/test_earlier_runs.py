"""Which of a lab's replaced runs a tab keeps."""

import json
import runpy

from paths import PROJECT

# Its package needs a browser, but the file itself does not.
MODULE = runpy.run_path(str(PROJECT / "py/playlife/app/page/labs/earlier_runs.py"))


def runs_in(storage, full=False):
    def write(key, text):
        if not full:
            storage[key] = text
        return not full

    return MODULE["EarlierRuns"](lambda key: storage.get(key, ""), write)


def run(steps, made=False, size=0):
    return json.dumps({"steps": steps, "made": made, "extras": "x" * size})


def texts(runs, lab="tierra"):
    return [runs.text_of(entry) for entry in runs.of_lab(lab)]


def test_many_short_runs_push_out_neither_a_long_one_nor_one_with_input():
    runs = runs_in(storage := {})
    for text in (run(10**9), run(0, made=True), run(0), "{", *map(run, range(30, 0, -1)), run(1)):
        runs.add("tierra", text, "12:00")
    assert texts(runs_in(storage)) == [run(10**9), run(0, made=True), *map(run, range(30, 23, -1)), run(1)]
    assert sum(map(bool, storage.values())) == 11


def test_large_runs_make_room_among_themselves():
    runs = runs_in({})
    runs.add("matrix", run(0, made=True), "12:00")
    for steps in (1, 2, 3):
        runs.add("tierra", run(steps, made=True, size=10**6), "12:00")
    assert [entry["steps"] for entry in runs.of_lab("tierra")] == [2, 3]
    assert texts(runs, "matrix") == [run(0, made=True)]


def test_a_run_that_storage_refuses_is_kept_in_memory():
    runs = runs_in({}, full=True)
    runs.add("tierra", run(5), "12:00")
    assert texts(runs) == [run(5)] and not runs.all_stored
