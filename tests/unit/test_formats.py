"""Plaintext, diagrams, matrices, Life 1.06, MCell, apgcodes and zips."""

import gzip
import io
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import golly
import playlife
from playlife import PatternError
from playlife.errors import MAX_INPUT_BYTES
from playlife.formats import read, write
from playlife.formats.archive import read_zip
from playlife.quadtree import Quadtree
from playlife.snapshot import Snapshot

GLIDER = read("bo$2bo$3o!").cells
ROWS = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]
FADE = "@RULE Fade\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n110000\n"
needs_golly = pytest.mark.skipif(not golly.INSTALLED, reason=golly.ABSENT)


def shape(cells):
    return cells.moved(-cells.bounds.x, -cells.bounds.y)


def soup(seed):
    random = np.random.default_rng(seed)
    return (random.random(random.integers(20, 45, 2)) < random.choice([0.03, 0.5])).astype(int)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return buffer.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "!Name: `Glider` [code]\n.O\n!wow: x = 3, y = 3\n..O\nOOO",
        "Glider\n\n.O.\n..O\nOOO\n\nSent from my phone",
        "Glider\n======\n.O.\n..O\nOOO",
        "# Glider\n.#.\n..#\n###",
        "#N Glider\n#C p4\n.O.\n..O\nOOO",
        ":glider: (c/4 diagonally, p4) The smallest one.\n\t.*.\n\t..*\n\t***\n",
        "滑翔机\n□■□\n□□■\n■■■",
        ".O.\n\t..O\n\tOOO",
        "> .O.\n> ..O\n> OOO",
        "Use `this`:\n```text\n_x_\n__x\nxxx\n```\nOK?",
        "[code].#.\n..#\n###[/code]",
        "\xa0#\n\xa0\xa0#\n###",
        "     o\n      o\n    ooo\n!done",
        ".\tO\t.\n.\t.\tO\nO\tO\tO",
        "  . O\n  . . O\n  O O O",
        repr(np.array(ROWS, np.uint8)),
        repr(np.array(ROWS, float)),
        repr(np.array(ROWS, bool)),
        str(np.array(ROWS, bool)),
        f"import numpy as np\ngrid = np.array({ROWS}, dtype=int)\nprint(grid)\n",
        f">>> print(grid)\n{np.array(ROWS)}\n>>> ",
        f"Out[3]: {ROWS}",
        f"Here is mine {ROWS}",
        ">>> g = [[0, 1, 0],\n...      [0, 0, 1],\n...      [1, 1, 1]]",
        "g = [  # a glider [1]\n  [0, 1, 0],  # top\n  [0, 0, 1],\n  [1, 1, 1],\n]",
        "((0, 1, 0), (0, 0, 1), (1, 1, 1))",
        "int g[3][3] = {{0,1,0},{0,0,1},{1,1,1}};",
        "[0, 1, 0]\n[0, 0, 1]\n[1, 1, 1]",
        "[0 1 0; 0 0 1; 1 1 1]",
        '["010", "001", "111"]',
        '\ufeff"0","1","0"\r\n"0","0","1"\r\n"1","1","1"\r\n',
        "sep=;\nGlider (1970);;\n;;\na;b;c\n0;1;0\n0;0;1\n1;1;1\n;;\n",
        "Generation 0\n0 1 0\n0 0 1\n1 1 1\n",
        "第1天：\n0 1 0\n0 0 1\n1 1 1\n",
        "【【０，1，0】，【0，0，1】，【1，1，1】】",
        "0E+00,1E+00,0E+00\n0,0,1\n1,1,1",
        "0,1,2\n0,1,0\n0,0,1\n1,1,1",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "   0  1  2\n0  0  1  0\n1  0  0  1\n2  1  1  1",
        ",1,\n,,1\n1,1,1",
        "\t1\n\t\t1\n1\t1\t1",
        "0,1,0,\n0,0,1,\n1,1,1",
        "0,1,0\r\r\n0,0,1\r\r\n1,1,1\r\r\n",
        "0,0;1,0;0,0\n0,0;0,0;1,0\n1,0;1,0;1,0",
        "FALSE,TRUE,FALSE\nFALSE,FALSE,TRUE\nTRUE,TRUE,TRUE",
        "\n".join(" ".join(f"{cell:.18e}" for cell in row) for row in ROWS),
        "Try it:\n#Life 1.06\n#D note\n1 0\n2, 1\n0 2\n+1 2\n2 2",
        f"#Life 1.06\n{10**30 + 1} 0\n{10**30 + 2} 1\n{10**30} 2\n{10**30 + 1} 2\n{10**30 + 2} 2",
        "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..\n#L C$2aAA",
        "Glider:\n`xs5_456`",
    ],
)
def test_a_glider_however_it_comes(text):
    assert shape(read(text).cells) == GLIDER


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("!Name: Nothing\n", "no pattern"),
        ("!Name: Typo\n.O.\n!\n.Q.\nOOO", "Line 4: “Q”"),
        (".Q.\n..O\nOOO", "Line 1: “Q”"),
        (".O.\nand then\nOOO", "Line 2"),
        (".O.\n..O\nOOQ", "Line 3: “Q”"),
        ("OQO\n..O\n.O.", "Line 1: “Q”"),
        ("O O\nO O", "Line 1: a space"),
        ("XOX\nOOX", "both “X” and “O”"),
        ("See you soon\nxxx", "not in a known"),
        (str(np.ones((40, 40), int)), "Line 1: “...”"),
        (repr(np.ones((400, 4), int)), "Line 4: “...”"),
        ("[[0, 1],\n [1]]", "Line 2: row 2"),
        ("0 1\n1 0\n1", "Line 3: row 3"),
        ("Title\n0,1\n2,0", "Line 3: “2”"),
        ("0,1,x\n1,0,0", "Line 1: “x”"),
        ("0,1,0\n1,0,0\nx,1,0", "Line 3: “x”"),
        ("#DIV/0!,1,0\n1,0,0", "Line 1: “#DIV/0!”"),
        ("1,0,0\n#N/A,1,0", "Line 2: “#N/A”"),
        ("[[NaN, 1]]", "“NaN”"),
        ("[[0, , 1]]", "missing"),
        ("[[0, 0.5]]", "“0.5”"),
        ("10 11\n11 10", "“10”"),
        ("0 1\n1 0\n\n1 1\n0 0", "Line 3 is empty"),
        ("[[0, 1], [1, 0]", "closed"),
        ("[[[0, 1]], [[1, 0]]]", "closed"),
        ("[[0, 1]] * 3", "follows"),
        ("np.array([0, 1, 1, 0]).reshape(2, 2)", "follows"),
        ("g = [[0, 1]]\ng[0][0] = 1", "Line 2"),
        ("#Life 1.06\n0 0\n1 2 3", "Line 3"),
        (f"#Life 1.06\n0 0\n{2**256} 0", "depth"),
        ("#MCell 4.20\n#GAME Vote for Life\n#RULE 45/3\n#L A", "Vote for Life"),
        ("#MCell 4.20\n#L A\n#L 2z", "Line 3"),
        ("#MCell 4.20\n#BOARD big\n#L A", "40x30"),
        ("xs7_259", "cut off"),
        ("xp2_7y", "cut off"),
        ("xp2_7\n33", "Line 2"),
        ("ov_s23", "no cells"),
        ("zz_LINEAR", "no cells"),
        (FADE, "rule file of “Fade”"),
    ],
)
def test_what_is_doubtful_is_refused(text, cause):
    with pytest.raises(PatternError, match=cause):
        read(text)


@pytest.mark.parametrize("seed", range(8))
def test_every_spelling_of_a_soup(seed):
    array = soup(seed)
    with np.printoptions(threshold=sys.maxsize):
        texts = [str(array), repr(array), str(array / 1), repr(array > 0), str(array.tolist())]
    texts += ["\n".join(gap.join(map(str, row)) for row in array) for gap in ("", " ", ", ", ";", "\t")]
    texts.append("!\n" + "\n".join("".join(".O"[cell] for cell in row).rstrip(".") or "." for row in array))
    for text in texts:
        assert read(text).cells == Quadtree.from_array(array)


@pytest.mark.parametrize("seed", range(20))
def test_apgcodes_against_a_naive_reading(seed):
    digits = "0123456789abcdefghijklmnopqrstuvwxyz"
    items = np.random.default_rng(seed).choice(["1", "v", "a", "0", "w", "x", "z", "y0", "yy", "yz"], 40)
    x, y, cells = 0, 0, []
    for item in items:
        value = digits.index(item[-1])
        if item == "z":
            x, y = 0, y + 5
        elif len(item) == 2 or item in "wx":
            x += 4 + value if len(item) == 2 else value - 30
        else:
            cells += [(x, y + bit) for bit in range(5) if value >> bit & 1]
            x += 1
    assert read("xp2_" + "".join(items)).cells == Quadtree.from_cells(cells)


def test_plaintext_keeps_its_notes():
    pattern = Snapshot(GLIDER, name="Glider", author="Guy", comments=("One.", "", "Two."))
    assert read(write(pattern, "cells")) == pattern


@pytest.mark.parametrize("format", ["cells", "life106"])
def test_writing_without_a_rule(format):
    assert read(write(Snapshot(), format)).cells.population == 0
    with pytest.raises(PatternError, match="state 2"):
        write(read("x = 2, y = 1, rule = /2/3\nAB!"), format)
    with pytest.raises(PatternError, match="64 MiB"):
        write(Snapshot(Quadtree.filled(GLIDER.bounds._replace(width=2**14, height=2**14))), format)
    with pytest.warns(UserWarning, match="B3/S23:T9,9"):
        playlife.load("x = 2, y = 1, rule = B3/S23:T9,9\n2o!").dumps(format)


def as_golly_reads(path, folder, algorithm="QuickLife"):
    golly_path = folder / "golly.mc" if algorithm != "Larger than Life" else folder / "golly.rle"
    command = [golly.BGOLLY, "-a", algorithm, "-s", f"{golly.HOME / 'Rules'}/", "-m", "0", "-o", golly_path]
    subprocess.run([*command, path], capture_output=True, check=True)
    return read(golly_path.read_bytes())


@needs_golly
@pytest.mark.parametrize("format", ["cells", "life106"])
def test_golly_reads_what_is_written(format, tmp_path):
    widest = Quadtree.from_cells([(0, 0), (19_998, 0), (5, 3)])
    for cells in (Quadtree.from_array(soup(1), -7, -9), Quadtree.from_array(soup(2)), widest):
        (tmp_path / "ours").write_text(write(Snapshot(cells, comments=("O" * 30_000,)), format))
        found = as_golly_reads(tmp_path / "ours", tmp_path, "HashLife").cells
        assert found == (cells if format == "life106" else shape(cells))


@needs_golly
def test_mcell_files_are_placed_as_golly_places_them(tmp_path):
    algorithms = {"Generations": "Generations", "WireWorld": "RuleLoader"}
    paths = sorted(golly.HOME.glob("Patterns/*/*.mcl"))
    assert paths
    for path in paths:
        ours = read(path.read_bytes())
        theirs = as_golly_reads(path, tmp_path, algorithms.get(path.parent.name, "Larger than Life"))
        assert str(ours.rule) == str(theirs.rule), path.name
        # bgolly's RLE has no position.
        compared = (lambda cells: cells) if path.parent.name in algorithms else shape
        assert compared(ours.cells) == compared(theirs.cells), path.name


def test_a_zip_opens_its_top_pattern_with_its_rules():
    files = {"a/top": "x = 2, y = 1, rule = Fade\n2o!", "a/rules/Fade.rule": FADE, "a/more/b.rle": "3o!"}
    data = zipped(files | {"a/notes.txt": "Have fun.", "a/go.lua": "", "__MACOSX/a/._top": "?"})
    for source in (data, gzip.compress(data)):
        assert playlife.load(source).rule == "Fade"
    archive = read_zip(data)
    assert (list(archive.patterns), archive.rule_files) == (["a/more/b.rle", "a/notes.txt", "a/top"], (FADE,))


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({}, "no pattern"),
        ({"Fade.rule": FADE}, "no pattern"),
        ({"a.rle": "3o!", "b.txt": "OO\nOO"}, "2 patterns"),
        ({"a.zip": zipped({"a.rle": "3o!"})}, "Unpack"),
    ],
)
def test_a_zip_without_one_pattern_is_refused(files, cause):
    with pytest.raises(PatternError, match=cause):
        read(zipped(files))


def test_a_damaged_or_oversized_zip_is_refused():
    with pytest.raises(PatternError, match="64 MiB"):
        read(zipped({"a.rle": bytes(MAX_INPUT_BYTES + 1)}))
    data = zipped({"a.rle": "bo$2bo$3o!" * 9})
    for damaged in (data[:-9], data[:36] + b"\xff" + data[37:]):
        with pytest.raises(PatternError, match="damaged"):
            read(damaged)


def test_rle_loads_no_rare_format():
    code = "import sys, playlife; playlife.load('3o!'); print(*sys.modules)"
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2] / "py")}
    loaded = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).split()
    rare = ("apgcode", "archive", "dblife", "life1", "life105", "life106", "boards", "mcell", "plaintext")
    assert not {f"playlife.formats.{name}" for name in rare} & set(loaded)
