"""dbLife, early Life versions, Xlife, bare tables and trees, and the encodings of text."""

import random
import subprocess

import pytest

import golly
import playlife
from playlife import PatternError
from playlife.commands.cli import main
from playlife.formats import decode, read

GLIDER = read("bo$2bo$3o!").cells
TABLE = "# Fades.\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
TREE = "num_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"
PAIRS = "1 0\n2 1\n0 2\n1 2\n2 2\n"


@pytest.mark.parametrize(
    ("text", "corner"),
    [
        ("#Life 1.02\n#P -1 -1\n.*\n#P 1 0\n*\n#P -1 1\n***", (-1, -1)),
        ("#Life 1.03\n#N\n" + PAIRS, (0, 0)),
        ("#Life 1.04\n#D Glider\n#P\n.O.\n\n..O\nOOO\n\x1a", (0, 0)),
        ("#Life 1.04\n.X.\n..X\nXXX", (0, 0)),
        ("#Life 1.04\nx = 3, y = 3\nbo$2bo$3o!", (0, 0)),
        ("#Life 1.05\n#P 0 2\n***\n1 0\n2 1", (0, 0)),
        ("#Life 1.05\n1 0\n2 1\n#P 0 2\n***", (0, 0)),
        ("#Life 1.05\n#P 4 0\n *\n  *\n***", (4, 0)),
        ("  #Life 1.05\n  #P 4 0\n  .*\n  ..*\n  ***", (4, 0)),
        ("#Life 1.06\n#P 0 0\n.*\n..*\n***", (0, 0)),
        ("#Life\n" + PAIRS, (0, 0)),
        ("#N glider\n#O Guy\n#A\n" + PAIRS, (0, 0)),
        ("#C No section.\n" + PAIRS, (0, 0)),
        ("#R\n" + PAIRS, (0, 0)),
        ("#R -5 7\n1 0\n2 1\n#R -5 9\n0 0\n1 0\n#A\n-3 9", (-5, 7)),
        ("#P 3 3\n.*\n#P 3 4\n..*\n***", (3, 3)),
        ("#P\n *\n  *\n***", (0, 0)),
        ('! "glider" (cells 5 length 3 width 3 generation 0)\n1k2h@!\n.O\n! Note\n2.O\n3O\n', (-2, -1)),
        ("4j9l@!\n.O\n..O\nOOO", (9, 4)),
        ("!\n@!\n.O\n..O\nOOO", (0, 0)),
        ("  ! No moves\n\n  .O\n  2.O \n  3O", (0, 0)),
        ("x = 3, y = 3, h = -1, v = 0, rule = B3/S23, gen = 0\nbx$2by$3z!", (0, 0)),
        ("x=3,y=3,rule=B3/S23,skip=2,fps=10\nbo$2bo$3o!", (0, 0)),
        ("x = 3, y = 3, rules = Conway's Life, color = red bo$2bo$3o!", (0, 0)),
    ],
)
def test_a_glider_in_an_old_layout(text, corner):
    pattern = read(text)
    assert (pattern.cells, str(pattern.rule), pattern.warnings) == (GLIDER.moved(*corner), "B3/S23", ())


def test_coordinates_of_0_and_1_are_no_matrix():
    for top in ("#Life 1.03", "#A", "#R 0 0", "A block:\n#A"):
        assert read(f"{top}\n0 0\n1 0\n0 1\n1 1").cells == read("2o$2o!").cells


def test_an_empty_line_is_a_row_in_xlife_and_dblife():
    assert read("#P\n\n*\n\n*").cells == read("!\n@!\nO\n\nO").cells == read("o2$o!").cells


def test_a_count_of_rows_in_dblife_comes_with_a_warning():
    pattern = read("!\n@!\nO\n12\nO")
    assert (pattern.cells, len(pattern.warnings)) == (read("o13$o!").cells, 1)


def test_names():
    texts = [
        '! "gun" (cells 1 length 1 width 1 generation 0)\n@!\nO',
        "#N gun\n#A\n0 0",
        "#Life 1.03\n#N\n0 0",
    ]
    assert [read(text).name for text in texts] == ["gun", "gun", ""]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("#Life 1.03\n0 0\n1\n1 1", "Line 3: “1” is not a pair"),
        ("#Life 1.02\n#P 0 o\n5 0\n***", "Line 2"),
        ("#A\n0 0\n1 0 1", "Line 3"),
        ("#P 0 0\n**\n#P 4 4\n*?", "Line 4"),
        ("#B eater\n#P\n**\n#E\n#I :eater 5 5 0 1 0", "Line 1: .* from parts"),
        ("#I gun 10 -4", "from parts"),
        ("#Life 1.04\n#R Nonesuch\n#P\n**", "Unknown rule"),
        ("! a\n3k@!\nOO\n5k\nOO", "Line 4: “5k”"),
        ("! a\n3k@!\n", "no pattern"),
        ("!Name: Typo\n.0.\n..O", "Line 2: “0”"),
        (f"!\n{10**9}O", "limit of 100,000,000"),
        (TABLE, "rule table"),
        (TREE, "rule table"),
        ("@TABLE\n" + TABLE, "rule table"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(PatternError, match=cause):
        read(text)


@pytest.mark.skipif(not golly.INSTALLED, reason=golly.ABSENT)
@pytest.mark.parametrize("seed", range(3))
def test_golly_reads_the_same_cells(seed, tmp_path):
    chance = random.Random(seed)
    items = ["O", ".", "2O", "13.", "OO", "\n", "\n.\n", "\n! note\n"]
    blocks = [f"#P {chance.randint(-9, 9)} {chance.randint(-9, 9)}\n.*\n\n*.*\n" for _ in range(9)]
    pairs = [f"{chance.randint(-9, 9)} {chance.randint(-9, 9)}\n" for _ in range(9)]
    for text in (
        "! soup\n3k8h@!\nO" + "".join(chance.choices(items, k=200)),
        "#Life 1.02\n#R 125/36\n" + "".join(blocks + pairs),
    ):
        (tmp_path / "in").write_text(text)
        subprocess.run(
            [golly.BGOLLY, "-m", "0", "-o", "out.rle", "in"], cwd=tmp_path, capture_output=True, check=True
        )
        ours, theirs = read(text), read((tmp_path / "out.rle").read_text())
        box = ours.cells.bounds
        assert (ours.cells.moved(-box.x, -box.y), ours.rule) == (theirs.cells, theirs.rule)


@pytest.mark.parametrize(("name", "text"), [("Old.table", TABLE), ("Old.tree", TREE)])
def test_a_bare_table_or_tree_is_named_after_its_file(name, text, tmp_path, capsys):
    (tmp_path / name).write_text(text)
    (pattern := tmp_path / "a.rle").write_text("x = 1, y = 1, rule = Old\nA!")
    universe = playlife.load(pattern, [tmp_path / name])
    assert playlife.load(universe.dumps("rle")).rule == "Old"
    assert main(["run", str(pattern), "-g", "1"]) == 0
    assert "rule: Old" in capsys.readouterr().out
    with pytest.raises(PatternError, match="named after its rule"):
        playlife.load(pattern, [text])


NAMES = {
    **dict.fromkeys(("滑翔机", "上海的蜂巢", "第1代"), "gbk"),
    **dict.fromkeys(("グライダー", "ライフゲーム"), "cp932"),
    **dict.fromkeys(("Jürgen Größe", "3×3", "Conway’s “gun”", "ação"), "cp1252"),
}
MANY_CELLS = "x = 3, y = 3\n" + "bo$2bo$3o$\n" * 40_000
ALSO_GBK = pytest.mark.xfail(strict=True, reason="Two accented letters in a row are also a character of GBK.")


@pytest.mark.parametrize(("name", "legacy"), NAMES.items())
def test_a_short_file_is_read_in_any_encoding(name, legacy):
    text = f"#N {name}\n3o!"
    assert all(decode(text.encode(encoding)) == text for encoding in (legacy, "utf-8", "utf-8-sig", "utf-16"))


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=ALSO_GBK if name in ("Jürgen Größe", "ação") else ()) for name in NAMES]
)
def test_a_name_above_many_cells_is_read_in_its_legacy_encoding(name):
    text = f"#N {name}\n{MANY_CELLS}"
    assert decode(text.encode(NAMES[name])) == text


@pytest.mark.parametrize("name", ["滑翔机", "Jürgen Größe"])
def test_a_name_below_many_cells_is_read_in_unicode_and_otherwise_spoils_no_cell(name):
    text = f"{MANY_CELLS}#N {name}\n!"  # chardet looks at the first 200,000 bytes.
    assert all(decode(text.encode(encoding)) == text for encoding in ("utf-8", "utf-8-sig", "utf-16"))
    assert read(text.encode(NAMES[name])).cells == read(text).cells


def test_a_dos_end_mark_is_ignored():
    assert read(b"bo$2bo$3o!\r\n" + b"\x1a" * 100).cells == GLIDER
