import gzip
import random
import re
import shutil
import subprocess

import numpy as np
import pytest

from playlife import PatternError
from playlife.errors import MAX_INPUT_BYTES
from playlife.formats import read, write
from playlife.formats.standard import leaves, runs, scanning
from playlife.formats.text import Passage
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

GLIDER = read("bo$2bo$3o!").cells


def listed(cells):
    return [tuple(row) for row in cells.cells().tolist()]


@pytest.mark.parametrize(
    "text",
    [
        "Try this: x = 3, y = 3 bo$2bo$3o!",
        "Look!\n```rle\nx = 3, y = 3\nbo$2bo$3o\n```\nNice, no?",
        "First `pip install`, then\n```\nx = 3, y = 3\nbo$2bo$3o!\n```",
        "It is `bo$2bo$3o!` I think",
        "[CODE]bo$2bo$3o[/CODE]",
        "> > x = 3, y = 3\n> > bo$2bo$\n>> 3o!",
        "#C [code] and ``` are only words here\nx = 3, y = 3\nbo$2bo$3o!",
        "x = 3, y = 3\nbo$\n  #C wow! 5o\n2bo$3o!",
        "x = 3, y = 3, rule = Conway's Life bo$2bo$3o!",
        "x = 3, y = 3, rule = Life bo$ 2bo$ 3o!",
        "x = 3, y = 3,\nrule = B3/S23,\nbo$2b\u200bo$3o!",
        "x = 99999999999999999999, y = -1\nb0o0$2bo$3o2!",
        "x = 3, y = 3\nbo$2bo$3o!\nx = 1, y = 1, rule = Seeds\no!",
        "#r B36/S23\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "#C first\n#CXRLE Pos=5,5\nx = 3, y = 3\nbo$2bo$3o!",
        "\ufeffbo$2bo$3o! a glider",
    ],
)
def test_untidy_gliders(text):
    pattern = read(text)
    assert (pattern.cells, str(pattern.rule)) == (GLIDER, "B3/S23")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (" \n", "no pattern"),
        ("boo! I scared you", "not in a known"),
        ("2024", "not in a known"),
        ("5$", "not in a known"),
        ("bob", "not in a known"),
        ("Hello\nx = 3\ny = 4", "Line 2: an RLE header"),
        ("x = 3, y = 4", "not followed by any cells"),
        ("The answer: x = 3, y = 4.", "not followed by any cells"),
        ("x = 3, y = 4\nis where it starts", "Line 2: “i”"),
        ("Hi\n```\nx = 3, y = 3\n#C note\n b o $\n\n2b好$3o!```", "Line 7: “好”"),
        ("x = 3, y = 3\n" + "bo$\n" * 50_000 + "k!", "Line 50002: “k”"),
        ("x = 3, y = 3\nbo$\n2B!", "Line 3: “B” is state 2"),
        ("x = 3, y = 3\nxA!", "“xA” is state 217"),
        ("x = 3, y = 1\nbo$\n12\n", "Line 3: the data ends with a count"),
        ("#CXRLE Pos=1\nx = 1, y = 1\no!", "Pos=1"),
        ("#CXRLE Gen=-1\nx = 1, y = 1\no!", "Gen=-1"),
        (f"#CXRLE Gen={'9' * 5000}\nx = 1, y = 1\no!", "5,000 digits"),
        ("100000001o!", "limit of 100,000,000 cells"),
        (f"{10**40}o!", "limit of 100,000,000 cells"),
        (f"o{2**256}bo!", "depth limit of 256"),
        (f"o{'9' * 10**6}$o!", "depth limit of 256"),
        ("[M2] (golly 3.3)\n", "macrocell"),
        ("<!DOCTYPE html>\n<html>", "web page"),
        (b"PK\x03\x04", "zip archive"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not in a known"),
        (gzip.compress(b"3o!", mtime=0)[:-3], "incomplete or damaged"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_refusals_name_the_cause(source, cause):
    with pytest.raises(PatternError, match=cause):
        read(source)


def test_input_is_limited_after_unpacking():
    megabyte = gzip.compress(b" " * 2**20)
    for source in (megabyte * 2000, " " * (MAX_INPUT_BYTES + 1)):
        with pytest.raises(PatternError, match="64 MiB"):
            read(source)
    assert read(gzip.compress(gzip.compress(b"bo$2bo$3o!", mtime=0))).cells == GLIDER


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("x = 1, y = 1, rule = Day & Night:T8,8\no!", "B3678/S34678:T8,8"),
        ("x = 1, y = 1, rule = Life without Death o!", "B3/S012345678"),
        ("x = 1, y = 1, rule = B3/S23:T30, 20\no!", "B3/S23:T30,20"),
    ],
)
def test_rules_with_spaces(text, rule):
    assert (str(read(text).rule), read(text).cells.bounds) == (rule, (0, 0, 1, 1))


PLACEMENTS = [
    ("x = 3, y = 1, rule = B3/S23\n3o!", (0, 0, 3, 1), 0),
    ("x = 3, y = 1, rule = B3/S23:T10,10\n3o!", (-1, 0, 3, 1), 0),
    ("x = 8, y = 6, rule = B3/S23:T10,10\n3o!", (-4, -3, 3, 1), 0),
    ("x = 0, y = 0, rule = B3/S23:P10,7\n3o!", (-5, -3, 3, 1), 0),
    ("x = 30, y = 2, rule = B3/S23:T0,10\n3o!", (-15, -1, 3, 1), 0),
    ("x = 3, y = 11, rule = B3/S23:T0,10\n3o!", (0, -5, 3, 1), 0),
    ("x = 6, y = 1, rule = B3/S23:T4,4\n6o!", (-2, -2, 4, 1), 2),
    ("#CXRLE Pos=1,-2\nx = 3, y = 1, rule = B3/S23:P4,4\n3o!", (1, -2, 1, 1), 2),
    ("#CXRLE Pos=9,9\nx = 3, y = 1, rule = B3/S23:P4,4\n3o!", None, 3),
]


@pytest.mark.parametrize(("text", "bounds", "dropped"), PLACEMENTS)
def test_placement(text, bounds, dropped):
    assert (read(text).cells.bounds, read(text).dropped) == (bounds, dropped)


def test_written_text():
    pattern = Snapshot(GLIDER.moved(-7, 12), parse_rule("HighLife"), 99, "Glider", "Guy", ("One\nTwo",))
    assert write(pattern, "rle") == (
        "#CXRLE Pos=-7,12 Gen=99\n#N Glider\n#O Guy\n#C One\n#C Two\n"
        "x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!\n"
    )
    assert write(Snapshot(), "rle") == "#CXRLE Pos=0,0\nx = 0, y = 0, rule = B3/S23\n!\n"
    with pytest.raises(PatternError, match="“png”"):
        write(pattern, "png")


def test_everything_survives_a_round_trip():
    cells = Quadtree.from_cells([(-(10**30), 5), (10**75, -(10**20)), (0, 0), (1, 0)]).moved(10**100, 0)
    comments = ("  indented", "", "x = 1, y = 1", "```[code] >\xa0!", "XRLE Pos=1,1")
    pattern = Snapshot(cells, parse_rule("Seeds"), 10**200, "滑翔机 `one`", "Renée", comments)
    assert read(write(pattern, "rle").encode()) == pattern


def naive_cells(data):
    cells, x, y = [], 0, 0
    for digits, tag in re.findall(r"(\d*)([p-y]?[A-X]|\D)", "".join(data.split())):
        count = int(digits or 1)
        if tag == "$":
            x, y = 0, y + count
            continue
        if tag not in "b.":
            prefix = " pqrstuvwxy".index(tag[0]) if tag[1:] else 0
            state = 1 if tag in "oxy" else 24 * prefix + ord(tag[-1]) - 64
            cells += [(x + step, y, state) for step in range(count)]
        x += count
    return cells


@pytest.mark.parametrize("seed", range(30))
def test_reading_and_writing_agree_with_a_naive_reader(seed, monkeypatch):
    chance = random.Random(seed)
    monkeypatch.setattr(runs, "_CHUNK_BYTES", chance.choice([1, 7, 1000]))
    monkeypatch.setattr(leaves, "_BATCH", chance.choice([3, 10_000]))
    tags = [*"bbo$.AX", "pA", "yO", "xb"]
    gaps = ["999999999999999999b", f"{10**25}$", "12345678901b"] if seed % 3 == 0 else ["1234b"]
    items = [chance.choice(["", "", "2", "19"]) + chance.choice(tags) for _ in range(80)] + gaps * 2
    chance.shuffle(items)
    data = "".join(char + chance.choice(["", "", "", "\n"]) for char in "".join(items))
    cells = runs.read(Passage(data), 256)
    assert listed(cells) == naive_cells(data)
    lines = list(runs.write(cells, 256))
    assert naive_cells("".join(lines).removesuffix("!")) == naive_cells(data)
    assert all(len(line) <= 70 and re.search(r"[A-X.$!]$", line) for line in lines)


@pytest.mark.skipif(not shutil.which("bgolly"), reason="needs Golly")
def test_golly_writes_the_same_data(tmp_path):
    soup = Snapshot(Quadtree.from_array(np.random.default_rng(0).random((90, 300)) < 0.02))
    (tmp_path / "ours.rle").write_text(write(soup, "rle"))
    subprocess.run(["bgolly", "-m", "0", "-o", "its.rle", "ours.rle"], cwd=tmp_path, capture_output=True)
    its, ours = ((tmp_path / name).read_text().partition("S23")[2] for name in ("its.rle", "ours.rle"))
    assert "".join(its.split()) == "".join(ours.split()) != ""


@pytest.mark.parametrize("seed", range(6))
def test_written_runs_match_a_naive_writer(seed, monkeypatch):
    monkeypatch.setattr("playlife.formats.standard.leaves._WORDS_IN_BATCH", 1 + 9 * seed)
    rng = np.random.default_rng(seed)
    states = (rng.random((40, 20)) < 0.6) * rng.integers(1, 4, (40, 20))
    states = states.repeat(1 + 7 * seed, axis=1) * (rng.random((40, 1)) < 0.7)
    rows = ["".join(".ABC"[state] for state in row).rstrip(".") for row in states]
    naive = re.sub(r"(.)\1+", lambda run: f"{len(run[0])}{run[1]}", "$".join(rows).rstrip("$"))
    assert "".join(runs.write(Quadtree.from_array(states), 4)) == naive + "!"


@pytest.mark.parametrize("states", [2, 3, 256])
def test_the_kernels_agree_with_the_plain_reader(states, either_mode):
    tags = {2: [*"bbo.A", "xb", "yo"], 3: [*"..AB"], 256: [*"bbo.AX", "pA", "yO", "xA", "xb"]}[states]
    for seed in range(25):
        chance = random.Random(seed)
        items = [chance.choice(["", "", "", "0", "2", "19"]) + chance.choice(tags) for _ in range(900)]
        items += chance.choices(["$", "$", "3$", "40$", "700b", "100o", "70000b"], k=seed)
        chance.shuffle(items)
        data = "17$".join(["".join(items)] * (1 + seed % 3))
        corner = chance.choice([(0, 0), (-7, 21), (-4096, -33), (10**30 + 5, -(10**20) - 3)])
        plain = runs.read(Passage(data), states, corner)
        quick = scanning.read(data.encode() + b"b" * 90_000, states, *corner)
        assert listed(quick) == listed(plain)
        assert (quick.bounds, quick.population) == (plain.bounds, plain.population)


def test_the_kernels_keep_equal_squares_once():
    cells = scanning.read(b"16$".join([b"2o14b" * 64] * 64), 2, 0, 0)
    assert (cells.placed_leaves, len(cells.nodes.leaves), len(cells.nodes.levels[0])) == (4096, 2, 2)


@pytest.mark.parametrize(
    "data",
    [
        "o?o",
        "oB",
        "oyP",
        "op",
        "bbb",
        "o99999999999bo",
        "o" + "16000000b" * 2 + "o",
        "o" + "16000000$" * 2 + "o",
        "5000o",
    ],
)
def test_the_kernels_leave_the_unusual_to_the_plain_reader(data, either_mode):
    assert scanning.read(data.encode(), 2, 0, 0) is None


def test_a_fault_in_large_data_is_named_with_its_line():
    rows = "bo2bo$\n" * 60_000
    assert read(f"x = 1, y = 1\n{rows}!").cells.population == 120_000
    with pytest.raises(PatternError, match="Line 60002: “k”"):
        read(f"x = 1, y = 1\n{rows}k!")
