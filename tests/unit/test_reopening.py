"""Whatever is saved opens again, even where there is no room left to run it."""

import numpy as np
import pytest

import playlife
from engine_helpers import GLIDER, live, universe_of
from playlife import formats
from playlife.engine import Simulation
from playlife.engine.static_cells import StaticCells
from playlife.errors import MemoryBudgetError, PatternError
from playlife.formats import text, writing
from playlife.formats.links.patterns import parse_link, write_link
from playlife.formats.records import boards as records
from playlife.formats.records.exports import read_export
from playlife.formats.standard import leaves, life106, node_reader, plaintext, rle, rows
from playlife.quadtree import Quadtree, Rect
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

SOUP = Quadtree.from_array(np.random.default_rng(1).integers(0, 2, (300, 300)), -77, -205)
DOT = Quadtree.from_cells([(0, 0)])
TABLE = "@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:none\n010001"
ROUTES = {
    "rle": lambda pattern: formats.read(formats.write(pattern, "rle")),
    "mc": lambda pattern: formats.read(formats.write(pattern, "mc")),
    "link": lambda pattern: parse_link(write_link(pattern)).pattern,
    "record": lambda pattern: (
        records.read_record(records.RecordWriter().write(records.Record(pattern)).data).pattern
    ),
}


def picture(board, shrink):
    return board.sample(
        (-300 >> shrink) - 1, (-250 >> shrink) - 1, (500 >> shrink) + 3, (400 >> shrink) + 3, shrink
    )


@pytest.mark.parametrize(
    ("rule", "cells", "algorithm", "budget"),
    [
        ("R50,C0,M0,S0..0,B1..1,NM", DOT, None, 2**24),
        ("B2/S", SOUP, "tiles", 2**19),
        ("B2/S", SOUP, "hashlife", 2**20),
        ("/2/3:T5000,5000", SOUP, None, 2**20),
    ],
)
def test_a_board_that_ran_to_the_budget_opens_again(rule, cells, algorithm, budget):
    options = {"algorithm": algorithm, "memory_budget": budget}
    reached = Simulation(Snapshot(cells, parse_rule(rule)), **options)
    with pytest.raises(MemoryBudgetError):
        reached.advance(10**6)
    assert reached.generation > 5
    for route in ROUTES.values():
        reopened = Simulation(route(reached.snapshot()), **options)
        assert (reopened.snapshot(), reopened.population) == (reached.snapshot(), reached.population)
        assert all((picture(reopened, shrink) == picture(reached, shrink)).all() for shrink in (0, 3, 6))


def test_a_field_replays_from_a_checkpoint_as_far_as_it_ran():
    options = {"memory_budget": 2**23}
    run, checkpoints = universe_of([(0, 0)], "R7,C0,M1,S1..225,B1..225,NM", **options), []
    with pytest.raises(MemoryBudgetError):
        for _ in range(1000):
            checkpoints.append(run.snapshot())
            run.advance(1)
    for checkpoint in checkpoints[-10:]:
        replay = Simulation(checkpoint, **options)
        replay.advance(run.generation - checkpoint.generation)
        assert replay.snapshot() == run.snapshot()


@pytest.mark.usefixtures("either_mode")
@pytest.mark.parametrize("shrink", [0, 1, 2, 3, 4, 5, 7, 9, 12, 80])
def test_parked_cells_look_as_running_ones_do(shrink):
    cells = Quadtree.from_array(np.random.default_rng(2).integers(0, 3, (700, 700)), -333, -401)
    pattern = Snapshot(cells, parse_rule("/2/3:P999,999"))
    parked, running = Simulation(pattern, memory_budget=2**16), Simulation(pattern)
    assert isinstance(parked._selector.algorithm, StaticCells)
    assert (picture(parked, shrink) == picture(running, shrink)).all()
    points = [(x, 3 * x) for x in range(-340, 340, 7)]
    assert [parked.state_at(*point) for point in points] == [running.state_at(*point) for point in points]


def test_parked_cells_run_once_an_edit_makes_room():
    far = 10**30
    board = universe_of([(0, 0), (far, far)], "R1,C0,M1,S1..9,B1..9,NM")
    assert board.sample(far - 1, far, 3, 1, 0).tolist() == [[0, 1, 0]]
    with pytest.raises(PatternError, match="apart"):
        board.advance(1)
    board.paint([(far, far)], 0)
    board.advance(1)
    assert (board.generation, board.bounds, board.population) == (1, (-1, -1, 3, 3), 9)


def test_cells_painted_at_both_ends_of_the_tiles_reach_run_after_reopening():
    board = universe_of(GLIDER, "B3/S23:T0,20")
    board.paint([(x + end, y) for x, y in GLIDER for end in (-(2**60) + 9, 2**60 - 9)], 1)
    reopened = Simulation(ROUTES["rle"](board.snapshot()))
    reopened.advance(4)
    assert live(reopened) == {(x + 1, y + 1) for x, y in live(board)}


@pytest.mark.parametrize("format", ["rle", "mc", "life106"])
def test_a_pattern_too_wide_to_read_is_not_written(format):
    with pytest.raises(PatternError, match="depth limit"):
        formats.write(Snapshot(Quadtree.from_cells([(0, 0), (2**256, 0)])), format)


@pytest.mark.parametrize("format", ["rle", "mc"])
def test_a_generation_too_long_to_read_is_not_written(format):
    assert ROUTES[format](Snapshot(DOT, generation=10**4000 - 1)).generation == 10**4000 - 1
    with pytest.raises(PatternError, match="4,001 digits"):
        formats.write(Snapshot(DOT, generation=10**4000), format)


def test_the_longest_rule_name_opens_with_its_grid_written_out():
    name = "N" * 997
    file = f"@RULE {name}\n{TABLE}"
    pattern = Snapshot(DOT, parse_rule(f"{name}:T9", [file]))
    assert all(route(pattern) == pattern for route in ROUTES.values())


@pytest.mark.parametrize("name", ["A`B", "A[code]", "A,"])
def test_a_rule_name_that_rle_cannot_hold_is_saved_as_macrocell(name):
    pattern = Snapshot(DOT, parse_rule(name, [f"@RULE {name}\n{TABLE}"]))
    assert ROUTES["record"](pattern) == ROUTES["link"](pattern) == pattern
    with pytest.raises(PatternError, match="Save it as macrocell"):
        formats.write(pattern, "rle")


def test_macrocell_is_chosen_where_only_it_is_small_enough(monkeypatch):
    pattern = Snapshot(Quadtree.from_array(np.tile([1, 0], (200, 100))))
    size = len(formats.write(pattern, "rle"))
    assert rle.fits(pattern, size + 1)
    assert formats.best_format(pattern) == "rle"
    for module in (writing, text):
        monkeypatch.setattr(module, "MAX_FILE_BYTES", size - 1)
    assert formats.best_format(pattern) == "mc"
    assert ROUTES["record"](pattern) == pattern


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.rle.gz", "a.mc.gz"])
@pytest.mark.parametrize("cells", [SOUP, Quadtree.from_array(np.tile([1, 0], (300, 150)))])
def test_a_file_over_the_limit_for_other_input_opens(monkeypatch, tmp_path, name, cells):
    """The stripes compress as well as a bomb does."""
    for module in (text, node_reader):
        monkeypatch.setattr(module, "MAX_INPUT_BYTES", 100 if cells is SOUP else 1000)
    pattern = playlife.read(Snapshot(cells))
    pattern.save(tmp_path / name)
    assert playlife.read(tmp_path / name) == playlife.read(pattern.dumps()) == pattern


def test_a_file_of_over_64_mib_opens(tmp_path):
    pattern = playlife.read(Snapshot(DOT, comments=("word " * 2**18,) * 53))
    pattern.save(tmp_path / "a.rle")
    assert (tmp_path / "a.rle").stat().st_size > 64 * 2**20
    assert playlife.read(tmp_path / "a.rle") == pattern


@pytest.mark.parametrize("format", ["rle", "mc", "cells", "life106"])
def test_the_writers_limit_is_the_readers(monkeypatch, format):
    pattern = Snapshot(SOUP, name="汤")
    file = formats.write(pattern, format).encode()

    def limit_to(size):
        monkeypatch.setattr(text, "MAX_FILE_BYTES", size)
        for module in (text, life106, plaintext):
            monkeypatch.setattr(module, "MAX_INPUT_BYTES", size)

    limit_to(len(file))
    assert formats.read(formats.write(pattern, format).encode()).cells.population == SOUP.population
    limit_to(len(file) - 1)
    with pytest.raises(PatternError, match="MiB"):
        formats.read(file)
    with pytest.raises(PatternError, match="MiB"):
        formats.write(pattern, format)


def test_an_export_may_be_larger_than_one_file(monkeypatch):
    record = records.RecordWriter().write(records.Record(Snapshot(DOT))).data
    entry = b'{"name": "Dot", "thumbnail": "", "record": %s}' % record
    monkeypatch.setattr(text, "MAX_INPUT_BYTES", len(record))
    export = b'{"playlife": "patterns", "version": 1, "patterns": [%s, %s]}' % (entry, entry)
    assert [each.record.pattern.cells for each in read_export(export).patterns] == [DOT, DOT]


def test_files_read_in_many_small_parts_give_the_same_cells(monkeypatch):
    monkeypatch.setattr(leaves, "_BATCH", 500)
    monkeypatch.setattr(leaves, "_PART_BYTES", 2000)
    monkeypatch.setattr(leaves, "_LONG_RUN", 100)
    monkeypatch.setattr(rows, "_MAX_DENSE_CELLS", 0)
    monkeypatch.setattr(rows, "_CHUNK_CHARS", 777)
    monkeypatch.setattr(text, "_PIECE_CHARS", 777)
    cells = (
        SOUP.moved(77, 205).cropped(Rect(0, 0, 150, 70)).combined(Quadtree.filled(Rect(37, 21, 300, 3)), "or")
    )
    files = {format: formats.write(Snapshot(cells), format) for format in ("rle", "cells", "life106")}
    block = "#P 0 0\n" + files["cells"].partition("\n")[2].replace("O", "*")
    twice = ["#Life 1.05\n" + block * 2, files["life106"] + files["life106"].partition("\n")[2]]
    assert all(formats.read(file).cells == cells for file in [*files.values(), *twice])
    states = cells.combined(Quadtree.filled(Rect(5, 60, 200, 2), 200), "or")
    assert ROUTES["rle"](Snapshot(states, parse_rule("/2/256"))).cells == states
