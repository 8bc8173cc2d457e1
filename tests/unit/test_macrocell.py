import gzip
import json
import subprocess
from dataclasses import replace

import numpy as np
import pytest

import golly
from paths import DATA
from playlife import PatternError
from playlife.formats import best_format, read, write
from playlife.formats.links.patterns import parse_link, write_link
from playlife.formats.standard import node_reader
from playlife.formats.standard.node_writer import writing_nodes
from playlife.formats.text import Passage
from playlife.quadtree import Quadtree
from playlife.quadtree.slices import finish
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

HEAD = "[M2] (test)\n#R B3/S23\n"
needs_golly = pytest.mark.skipif(not golly.INSTALLED, reason=golly.ABSENT)


def blocks(level):
    """A square of side 2**level, with a block in every 8×8 cells."""
    return HEAD + "**$**$\n" + "".join(f"{k}{f' {k - 3}' * 4}\n" for k in range(4, level + 1))


def scattered(seed, states=2):
    rng = np.random.default_rng(seed)
    points = rng.integers(0, 2 ** rng.integers(1, 8), (rng.integers(1, 400), 2)) + rng.integers(-70, 70, 2)
    return Quadtree.from_cells(np.column_stack([points, rng.integers(1, states, len(points))]))


def listed(cells):
    return {(x, y): state for x, y, state in cells.cells().tolist()}


def naive_cells(text):
    """The cells of the last node, from its top-left corner."""
    nodes = [{}]
    for line in text.splitlines():
        if line[0] in ".*$":
            rows = enumerate(line.split("$"))
            nodes.append({(x, y): 1 for y, row in rows for x, char in enumerate(row) if char == "*"})
            continue
        level, *parts = map(int, line.split())
        half, cells = 2 ** (level - 1), {}
        for index, part in enumerate(parts):
            inner = nodes[part] if level > 1 or not part else {(0, 0): part}
            cells |= {(x + index % 2 * half, y + index // 2 * half): s for (x, y), s in inner.items()}
        nodes.append(cells)
    return nodes[-1]


@pytest.mark.parametrize("states", [2, 4, 256])
@pytest.mark.parametrize("seed", range(8))
def test_nodes_match_a_naive_reader(seed, states, monkeypatch):
    monkeypatch.setattr(node_reader, "_CHUNK_BYTES", 40 * seed)
    cells = Quadtree(scattered(seed, states).nodes)
    text = finish(writing_nodes(cells.nodes, drawn=states == 2))
    nodes, _ = node_reader.read_nodes(Passage("\n" + text), states, several_roots=False)
    assert naive_cells(text) == listed(cells) == listed(Quadtree(nodes))


@pytest.mark.parametrize("corner", [(0, 0), (-16, -15), (13, 14), (14, 15), (-17, -16), (10**40, -(10**60))])
def test_everything_survives_a_round_trip(corner):
    cells = read("bo$2bo$3o!").cells.moved(*corner)
    pattern = Snapshot(cells, parse_rule("B36/S23"), 10**30, "滑翔机", "Guy", ("One", "", " #2 `x`"))
    text = write(pattern, "mc")
    for source in (text, gzip.compress(text.encode()), text.replace("\n", "\r\n"), text.rstrip()):
        assert read(source) == pattern


def test_an_empty_pattern_survives():
    assert read(write(Snapshot(), "mc")) == Snapshot() == read(HEAD + "$\n4 1 0 0 0\n5 0 2 0 0\n")


@pytest.mark.parametrize(
    ("body", "cells"),
    [
        ("*$\n4 0 0 0 1\n", [(0, 1)]),
        ("$.*$\n", [(-3, -2)]),
        ("1 0 0 0 1\n", [(0, 1)]),
        ("1 0 1 0 0\n\n  2 1 0 0 1 \n", [(-1, -1), (1, 1)]),
        ("#FRAMES 2 0 1^1\n*$\n4 1 0 0 0\n#FRAME 0 2\n4 0 0 0 1\n#FRAME 1 3\n", [(0, 1)]),
    ],
)
def test_the_root_is_centred_as_in_golly(body, cells):
    assert list(listed(read(HEAD + body).cells)) == cells
    assert list(listed(read(f"Look:\n```\n{HEAD}{body}```").cells)) == cells


def test_empty_and_repeated_nodes_leave_no_rows():
    leaves, levels = read(
        HEAD + "$\n*$\n*$\n4 1 0 0 1\n4 2 0 0 0\n4 3 0 0 0\n5 4 0 0 0\n5 5 6 0 4\n6 7 8 0 0"
    ).cells.nodes
    assert [len(rows) for rows in (leaves, *levels)] == [2, 2, 2]


def test_cells_are_never_listed():
    pattern = read(blocks(256))
    assert pattern.cells.population == 4**254
    assert write(pattern, "mc").splitlines()[1:] == blocks(256).splitlines()[1:]
    with pytest.raises(PatternError, match="Save it as macrocell"):
        write(pattern, "rle")


def test_cells_outside_a_grid_are_counted():
    pattern = read(blocks(40).replace("S23", "S23:T16,16"))
    assert (pattern.cells.population, pattern.dropped) == (16, 4**38 - 16)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (blocks(257), "Line 257: .* depth limit of 256"),
        (HEAD + "0 0 0 0 0\n", "Line 3: a node has level 0"),
        (HEAD + "*$\n4 2 0 0 1\n", "Line 4: node 2 is used but not defined"),
        (HEAD + "*$\n#C x\n\n4 3 0 0 1\n4 1 0 0 0\n", "Line 6: node 3 is used but not defined"),
        (HEAD + "*$\n5 1 0 0 0\n", "Line 4: a node of level 5 cannot be made of node 1"),
        (HEAD + "1 0 2 0 0\n", "Line 3: a cell has state 2"),
        (HEAD + "........*$\n", "Line 3: .* not a macrocell node"),
        (HEAD + "$$$$$$$$*$\n", "Line 3: .* not a macrocell node"),
        (HEAD + "*$\n4 1 0 0 -1\n", "Line 4: .* not a macrocell node"),
        (HEAD + "*$\n4 1 0 0 4294967297\n", "Line 4: .* not a macrocell node"),
        (HEAD + "é\n", "Line 3: .* not a macrocell node"),
        (HEAD + "*$\n4 1 0", "Line 4: .* cut off"),
        (HEAD + "*$.*", "Line 3: .* cut off"),
        (HEAD + "*$\n4 1 0 0 0\n**$\n", "Line 5: .* cut off"),
        (HEAD + "#G soon\n*$\n", "#G line"),
        ("[M2]\n#R Nonsense\n*$\n", "Unknown rule"),
    ],
    ids=lambda value: ascii(value[-24:]),
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(PatternError, match=cause):
        read(text)


def test_our_files_are_refused_wherever_they_are_cut():
    text = write(Snapshot(read("3o$bo20$20b2o$3bo!").cells), "mc").rstrip()
    # Up to the end of its first line of cells, a file cannot be told from a smaller one.
    for end in range(text.index("$\n") + 3, len(text)):
        with pytest.raises(PatternError):
            read(text[:end])


def test_the_best_format_is_rle_where_that_is_reasonable():
    soup = Snapshot(Quadtree.from_array(np.random.default_rng(0).random((1600, 1600)) < 0.5))
    far = Snapshot(scattered(0).moved(2**300, 0))
    patterns = [Snapshot(), soup, read(blocks(10)), far, read(blocks(13)), read(blocks(60))]
    assert [best_format(pattern) for pattern in patterns] == ["rle"] * 4 + ["mc"] * 2
    with pytest.raises(PatternError, match="depth limit"):
        write(far, "mc")


def test_a_huge_pattern_fits_in_a_link():
    pattern = replace(read(blocks(60)), name="Blocks", generation=2**70)
    frozen = json.loads((DATA / "links.json").read_text())
    assert parse_link(write_link(pattern)).pattern == pattern
    assert parse_link(frozen["version 1, macrocell"]).pattern == pattern


def test_a_link_falls_back_on_macrocell(monkeypatch):
    monkeypatch.setattr("playlife.formats.links.patterns.MAX_LINK_BYTES", 200)
    assert parse_link(write_link(read(blocks(11)))).pattern == read(blocks(11))


def through_golly(source, target):
    command = [golly.BGOLLY, "-a", "HashLife", "-m", "0", "-o", target, source]
    subprocess.run(command, capture_output=True, check=True)
    return read(target.read_bytes())


@needs_golly
@pytest.mark.parametrize("seed", range(4))
def test_golly_agrees_on_cells_and_position(seed, tmp_path):
    pattern = Snapshot(scattered(seed), parse_rule("B36/S23"))
    for format in ("rle", "mc"):
        (tmp_path / f"in.{format}").write_text(write(replace(pattern, name="A", author="B"), format))
        back = through_golly(tmp_path / f"in.{format}", tmp_path / "out.mc")
        assert (back.cells, back.rule) == (pattern.cells, pattern.rule)


@needs_golly
@pytest.mark.parametrize("name", ["metapixel-galaxy.mc.gz", "gotts-dots.mc", "breeder.lif"])
def test_gollys_files_are_read_as_golly_reads_them(name, tmp_path):
    path = next((golly.HOME / "Patterns").rglob(name))
    assert read(path.read_bytes()).cells == through_golly(path, tmp_path / "out.mc").cells
