import contextlib
import json
import os
import signal
import subprocess
import sys
from collections import Counter
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

import numpy as np
import psutil
import pytest
from distributed import LocalCluster

import playlife
from paths import PROJECT
from playlife import PatternError
from playlife.analysis.objects import Splitter, codes_of
from playlife.analysis.soups import distribute, pool, shape_kernels
from playlife.analysis.soups.result import SoupResult
from playlife.analysis.soups.searcher import Searcher
from playlife.analysis.soups.seeds import SYMMETRIES, soups_of
from playlife.analysis.symmetry import symmetry_of
from playlife.commands import cli
from playlife.compiler import bounds_checked
from playlife.engine import Simulation
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import finish
from playlife.rules import LIFE, parse_rule
from playlife.snapshot import Snapshot

# apgsearch's own results. The benchmark runs the largest.
SMALL, MEDIUM, _ = json.loads((PROJECT / "tests/data/soups.json").read_bytes())
SYMMETRIC = json.loads((PROJECT / "tests/data/symmetric-soups.json").read_bytes())  # From lifelib 2.5.6.
ENDLESS = 10**9  # Soups.
ENVIRONMENT = os.environ | {"PYTHONPATH": str(PROJECT / "py")}


def agrees(found, case):
    return (found["soups"], found["counts"], found["samples"]) == (
        case["soups"],
        case["counts"],
        case["first_soup"],
    )


@pytest.mark.parametrize("case", [SMALL, MEDIUM], ids=lambda case: case["name"])
def test_a_haul_is_apgsearchs(case):
    assert agrees(vars(playlife.soups(case["soups"], root=case["root"])), case)


def test_a_soup_is_catagolues():
    assert "\nbobob6o2bo$5o2b4o3b2o$" in playlife.soups(0, root="k_playlife").soup(0).dumps()


@pytest.mark.parametrize(
    ("rule", "symmetry", "count"),
    [("B3/S23", "D8_1", 12), ("B3/S23", "C2_4", 12), ("B36/S125", "C1", 20), ("B3/S2-i34q", "D2_+1", 20)],
)
def test_the_kernels_count_what_a_long_run_leaves(rule, symmetry, count):
    with bounds_checked():
        found = playlife.soups(count, "twin", rule, symmetry)
    naive, splitter = Counter(), Splitter(parse_rule(rule))
    for number in range(count):
        (cells,) = soups_of("twin", symmetry, range(number, number + 1))
        simulation = Simulation(Snapshot(Quadtree.from_array(cells), parse_rule(rule)))
        simulation.advance(20_000)
        naive.update(codes_of(finish(splitter.split(simulation.snapshot()))))
    assert found.counts == naive


def test_a_lifespan_is_right_to_within_the_interval():
    found = playlife.soups(40, "span")
    for number, lifespan in found.longest[1:4]:
        assert 0 <= lifespan - playlife.identify(found.soup(number)).generation + 12 <= 24


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_a_soup_has_its_symmetry_and_no_more(symmetry):
    cells = playlife.soups(0, "shape", symmetry=symmetry).soup(1).to_array()
    images = [np.rot90(side, quarters) for side in (cells, cells.T) for quarters in range(4)]
    assert sum(np.array_equal(cells, image) for image in images) == int(symmetry[1])


@pytest.mark.parametrize("case", SYMMETRIC, ids=lambda case: case["name"])
def test_a_symmetric_soup_is_catagolues(case):
    cells = playlife.soups(0, case["root"], symmetry=case["symmetry"]).soup(case["number"]).to_array()
    images = [np.rot90(side, quarters) for side in (cells, cells.T) for quarters in range(4)]
    assert cells.sum() == case["population"]
    assert any(np.array_equal(playlife.read(case["rle"]).to_array(), image) for image in images)


@pytest.mark.parametrize("symmetry", SYMMETRIES)
def test_soups_have_the_symmetry_of_their_name_and_fill_their_square(symmetry):
    soups = soups_of("shape", symmetry, range(40))
    assert {symmetry_of(Quadtree.from_array(cells)) for cells in soups[:8]} == {symmetry}
    height, width, _ = SYMMETRIES[symmetry]
    # A half turn of the seed fills two quadrants, as on Catagolue.
    reached = 2 * 16**2 - (symmetry == "C2_1") if symmetry.startswith("C2") else height * width
    assert soups.any(axis=0).sum() == reached


def test_a_soup_that_grows_or_boils_is_cut_off_and_kept():
    assert Searcher(LIFE).search("k_playlife", "C1", range(51340, 51341)).samples == {"yl144": 51340}
    assert playlife.soups(5, "a", "B2/S").counts == {"zz_EXPLOSIVE": 5}


def test_the_split_does_not_matter():
    with ThreadPoolExecutor(3) as threads:
        assert playlife.soups(300, SMALL["root"], executor=threads) == playlife.soups(300, SMALL["root"])
    searcher = Searcher(LIFE)
    parts = [searcher.search(SMALL["root"], "C1", part) for part in (range(77, 300), range(1), range(1, 77))]
    assert sum(parts, SoupResult()) == searcher.search(SMALL["root"], "C1", range(300))


def test_shapes_are_forgotten_before_their_table_fills(monkeypatch):
    searcher = Searcher(LIFE)
    monkeypatch.setattr("playlife.analysis.soups.searcher.MOST_SHAPES", 45)
    assert agrees(vars(searcher.search(SMALL["root"], "C1", range(300))), SMALL)
    assert 0 < np.count_nonzero(searcher._shapes.keys) <= 45 < shape_kernels.SLOTS


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"rule": "B0/S8"}, "without B0"),
        ({"rule": "LifeHistory"}, "Life-like or isotropic"),
        ({"rule": "B3/S23:T64,64"}, "endless plane"),
        ({"symmetry": "D9"}, "no symmetry “D9”"),
        ({"count": -1}, "cannot be negative"),
    ],
)
def test_bad_settings_are_named(settings, cause):
    with pytest.raises(PatternError, match=cause):
        playlife.soups(**{"count": 10} | settings)


def test_the_command_names_its_finds(capsys):
    assert cli.main(["soups", "-n", "300", "--root", SMALL["root"]]) == 0
    assert "2,221           0  block (xs4_33)" in capsys.readouterr().out


def workers_of(pid):
    children = psutil.Process(pid).children()
    alive = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in alive if "LokyProcess" in " ".join(child.cmdline())]


def without_progress(errors):
    return [line for line in errors.splitlines() if " soups, " not in line]


@contextlib.contextmanager
def search_under_way():
    """Start a search that is too long to finish, and give its process once it has counted some soups."""
    quick = "from playlife.commands import cli, progress; progress.LOG_SECONDS = 0.1; exit(cli.main())"
    command = [
        sys.executable,
        "-c",
        quick,
        "soups",
        "-n",
        str(ENDLESS),
        "--root",
        "k",
        "--jobs",
        "2",
        "--json",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=ENVIRONMENT, start_new_session=True, **pipes) as search:
        try:
            next(line for line in search.stderr if " soups, " in line and ": 0 of" not in line)
            assert len(workers_of(search.pid)) == 2
            yield search
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(search.pid, signal.SIGKILL)


def ended(search):
    """Its workers share its pipes, so this waits for them too."""
    output, errors = search.communicate(timeout=120)
    return output, without_progress(errors)


@pytest.mark.parametrize(
    ("send", "number", "said"),
    [(os.killpg, signal.SIGINT, ["playlife: Interrupted."]), (os.kill, signal.SIGTERM, [])],
)
def test_a_signal_keeps_what_the_processes_found(send, number, said):
    with search_under_way() as search:
        send(search.pid, number)
        output, errors = ended(search)
    found = json.loads(output)
    assert (search.returncode, errors) == (128 + number, said)
    assert 0 < found["soups"] < ENDLESS
    assert found["counts"] == playlife.soups(found["soups"], "k").counts


def test_workers_end_with_a_parent_that_is_killed():
    with search_under_way() as search:
        search.kill()
        assert ended(search)[0] == ""


def kill_one_worker(monkeypatch, marker):
    """Make the first process that is given soup 100 create the file `marker`, and die."""

    def search_batch(rule, symmetry, root, numbers):
        from playlife.analysis.soups import distribute  # In the worker, where nothing is patched.

        if 100 in numbers and not marker.exists():
            marker.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return distribute.search_batch(rule, symmetry, root, numbers)

    monkeypatch.setattr(distribute, "search_batch", search_batch)


def test_a_search_that_loses_a_process_counts_each_soup_once(monkeypatch, capfd, tmp_path):
    kill_one_worker(monkeypatch, tmp_path / "killed")
    assert cli.main(["soups", "-n", "300", "--root", SMALL["root"], "--jobs", "2", "--json"]) == 0
    output, errors = capfd.readouterr()
    assert (tmp_path / "killed").exists()
    assert without_progress(errors) == []
    assert workers_of(os.getpid()) == []
    assert agrees(json.loads(output), SMALL)


def as_case(found):
    return {"soups": found.soups, "counts": found.counts, "first_soup": found.samples}


def failing_after(soups, error):
    real = distribute.search_batch

    def search_batch(rule, symmetry, root, numbers):
        if numbers.start >= soups:
            raise error
        return real(rule, symmetry, root, numbers)

    return search_batch


def test_an_interrupt_in_python_carries_what_was_counted(monkeypatch):
    monkeypatch.setattr(distribute, "search_batch", failing_after(64, KeyboardInterrupt))
    with pytest.raises(KeyboardInterrupt) as interrupt:
        playlife.soups(200, "k")
    assert interrupt.value.found == playlife.soups(64, "k")


def test_processes_that_keep_dying_end_the_search_with_a_report(monkeypatch, capsys):
    monkeypatch.setattr(distribute, "search_batch", failing_after(64, BrokenExecutor))
    monkeypatch.setattr(pool, "process_pool", ThreadPoolExecutor)
    assert cli.main(["soups", "-n", "200", "--root", "k", "--jobs", "2", "--json"]) == 1
    output, errors = capsys.readouterr()
    assert "keep dying" in errors
    assert agrees(json.loads(output), as_case(playlife.soups(64, "k")))


def test_a_cluster_that_loses_a_worker_counts_each_soup_once(monkeypatch, capsys, tmp_path):
    monkeypatch.setenv("PYTHONPATH", ENVIRONMENT["PYTHONPATH"])
    kill_one_worker(monkeypatch, tmp_path / "killed")
    local = {"host": "127.0.0.1", "dashboard_address": None, "n_workers": 2, "threads_per_worker": 1}
    with LocalCluster(**local) as cluster:
        arguments = ["soups", "-n", "2000", "--root", MEDIUM["root"], "--json"]
        assert cli.main([*arguments, "--scheduler", cluster.scheduler_address]) == 0
    assert (tmp_path / "killed").exists()
    assert agrees(json.loads(capsys.readouterr().out), MEDIUM)
