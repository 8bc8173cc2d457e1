"""Every rule family and grid in RLE, macrocell, links and records, and the rule files that travel in them."""

import json
import re
import subprocess
from pathlib import Path
from urllib.parse import quote

import numpy as np
import pytest

import golly
import playlife
from playlife import PatternError
from playlife.formats import read, write
from playlife.formats.links.patterns import parse_link, write_link
from playlife.formats.records.boards import Record, RecordWriter, read_record
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

DATA = Path(__file__).parents[1] / "data"
DRIFT = """@RULE Drift
Try `this` on [code]x = 1, y = 1[/code], as #lexicon=glider does not.
@TABLE
n_states:3  # `three`
neighborhood:vonNeumann
symmetries:none
0,0,0,0,2,1
1,0,2,0,0,2
@COLORS
1 255 128 0 `orange`
@ICONS
circles
"""
PAIR = "@RULE Pair\n@TABLE\nn_states:2\nneighborhood:oneDimensional\nsymmetries:none\n0,1,0,1\n"
FILES = [DRIFT, PAIR]
MAP = "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
GRIDS = ["P41,30", "T41,30", "T40+3,30", "T41,30-2", "T0,30", "K40*+1,30", "K41,30*", "C41,30", "S41"]
ALGORITHMS = {
    "HashLife": ["B2/S34H", "B2/S013V", "B2-a/S12", MAP, "W30", *(f"B3/S23:{grid}" for grid in GRIDS)],
    "QuickLife": ["B03/S23"],
    "Generations": ["/2/3", "345/2/256", "23/3/2", "12/34/3:K41,30*"],
    "Larger than Life": ["R5,C0,M1,S34..58,B34..45,NM", "R2,C5,M0,S3..5,B3..4,NC:T41,30"],
    "RuleLoader": ["LifeHistory", "WireWorld:P41,30", "Drift", "Drift:S41", "Pair"],
}
CASES = [(rule, algorithm) for algorithm, rules in ALGORITHMS.items() for rule in rules]


def soup(name):
    rule = parse_rule(name, FILES)
    states = np.random.default_rng(1).integers(0, rule.states, (19, 23))
    return Snapshot(Quadtree.from_array(states, -17, -6), rule)


MODERN = [
    *(
        f"R2,C3,S2,4-6,B3,N{shape}{grid}"
        for shape in ("#", "*", "+", "L", "@F8255dL")
        for grid in ("", ":T42,40")
    ),
    "R2,C2,S,B",
    "R21,C3,S1,B1,NW" + "1" * 43**2 + ",012H",
    "B2/S34HSuper:K40*,30",
    MAP + "Investigator",
]


@pytest.mark.parametrize("rule", MODERN, ids=lambda rule: rule[:40])
def test_signs_in_a_rule_are_no_markup(rule):
    expected, rle = parse_rule(rule), f"x = 1, y = 1, rule = {rule}\nA!"
    for text in (rle, f"Look:\n```\n{rle}\n```", f"[code]{rle}[/code]", rle.replace("\n", ",\n")):
        assert read(text).rule == expected
    for link in (f"#rle=o!&rule={rule}", f"#rle=o!&rule={quote(rule)}", f"#rle={quote(rle)}"):
        assert parse_link(link).pattern.rule == expected


@pytest.mark.parametrize("rule", [*(rule for rule, _ in CASES), *MODERN], ids=lambda rule: rule[:40])
def test_a_pattern_comes_back_with_no_rule_file_at_hand(rule):
    pattern = soup(rule)
    assert read(write(pattern, "rle")) == read(write(pattern, "mc")) == pattern
    assert parse_link(write_link(pattern)).pattern == pattern
    assert read_record(RecordWriter().write(Record(pattern, pattern)).data) == Record(pattern, pattern)


@pytest.mark.skipif(not golly.INSTALLED, reason=golly.ABSENT)
@pytest.mark.parametrize(("rule", "algorithm"), CASES)
def test_golly_reads_our_files(rule, algorithm, tmp_path):
    pattern = soup(rule)
    for name, text in {"Drift": DRIFT, "Pair": PAIR}.items():
        (tmp_path / f"{name}.rule").write_text(text)
    folder = tmp_path if pattern.rule.file else golly.HOME / "Rules"
    # Only Golly's hashing algorithms know macrocell, and only in macrocell does bgolly write a position.
    hashing = algorithm not in ("QuickLife", "Larger than Life")
    target = tmp_path / ("out.mc" if hashing else "out.rle")
    for format in ["rle", "mc"] if hashing else ["rle"]:
        (source := tmp_path / f"in.{format}").write_text(write(pattern, format))
        command = [golly.BGOLLY, "-a", algorithm, "-s", f"{folder}/", "-m", "0", "-o", target, source]
        subprocess.run(command, capture_output=True, check=True)
        back = read(target.read_bytes(), FILES)
        assert back.rule == pattern.rule
        assert np.array_equal(*(each.cells.to_array(each.cells.bounds) for each in (back, pattern)))
        assert back.cells == pattern.cells or not hashing


@pytest.mark.parametrize("grid", ["P40,31", "T40+3,31", "K40*,31", "C40,31", "S40"])
def test_the_header_is_centred_on_every_grid(grid):
    assert read(f"x = 5, y = 4, rule = /2/3:{grid}\nB!").cells.cells().tolist() == [[-2, -2, 2]]


def test_a_rule_after_the_end_outranks_one_of_the_same_name():
    other = DRIFT.replace("n_states:3", "n_states:4")
    header = "x = 2, y = 1, rule = Drift\nAB!\n"
    assert read(header, [other]).rule.states == 4
    plain = re.sub(r"[`\[\]]", "", DRIFT)
    assert read(f"{header}Two rules:\n{plain}{PAIR}", [other]).rule == parse_rule("Drift", FILES)
    with pytest.raises(PatternError, match="Unknown rule “Drift”"):
        read(header + PAIR)


@pytest.mark.parametrize("wrapping", ["{}", "Look:\n```\n{}\n```\nNice?", "[code]{}[/code]"])
def test_code_marks_in_a_carried_rule_do_not_cut_it_short(wrapping):
    assert read(wrapping.format(f"x = 2, y = 1, rule = Drift\nAB!\n{DRIFT}")).rule == parse_rule(
        "Drift", FILES
    )


def test_a_typed_link_finds_its_rule_file():
    assert parse_link("#rle=AB!&rule=Drift", FILES).pattern.rule == parse_rule("Drift", FILES)


@pytest.mark.skipif(not golly.INSTALLED, reason=golly.ABSENT)
@pytest.mark.parametrize("name", ["Langtons-Loops", "Banks-I", "Codd", "LifeOnTheEdge", "Perrier"])
def test_gollys_rules_travel_whole(name):
    rule = parse_rule(name, [(golly.HOME / "Rules" / f"{name}.rule").read_text("utf-8", "replace")])
    assert read(write(Snapshot(rule=rule), "rle")).rule == read(write(Snapshot(rule=rule), "mc")).rule == rule


def test_frozen_samples_with_a_table_open():
    links, stored = (json.loads((DATA / name).read_bytes()) for name in ("links.json", "stored.json"))
    record = read_record(json.dumps(stored["record 1, rule table"]).encode())
    linked = [parse_link(links[f"version 1, rule table{form}"]).pattern for form in ("", " in macrocell")]
    for pattern in [*linked, record.pattern, record.start]:
        assert pattern.rule == parse_rule("Drift:T8,6", FILES)
        assert pattern.cells.cells().tolist() == [[-1, 0, 1], [0, 0, 2]]


def test_the_frozen_link_with_a_hexagonal_table_opens():
    link = json.loads((DATA / "links.json").read_bytes())["version 1, hexagonal table"]
    rule = playlife.Rule.from_function(lambda cell, near: (cell + near[0]) % 3, 3, "hexagonal")
    assert playlife.read(link).after(5) == playlife.read([[1, 2]], rule=rule).after(5)
    assert "@HEXAGONAL" in playlife.read(link).dumps()
