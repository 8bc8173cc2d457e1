"""Patterns as forums and chats deliver them, what is said about skipped lines, and text that is no pattern."""

import re
import warnings

import pytest

import playlife
from playlife import PatternError
from playlife.commands.cli import main
from playlife.formats import read
from playlife.formats.dispatch import find_patterns

GLIDER = read("bo$2bo$3o!").cells
HEADER = "x = 3, y = 3, rule = B36/S23"
PICTURE = ".O.\n..O\nOOO"


def said(text):
    return " ".join(map(str, read(text).warnings))


@pytest.mark.parametrize(
    "text",
    [
        f"#N Glider #O Guy #C It flies! {HEADER} bo$2bo$ 3o!",
        f"#N Glider {HEADER}\nbo$2bo$3o!",
        f"#N Glider#C It flies{HEADER}bo$2bo$3o!",
        f"#CXRLE Pos=0,0 {HEADER} bo\\$2bo\\$3o\\!",
        f"Look at this one {HEADER} bo$2bo$3o! Nice, no?",
        f"{HEADER}\nbo\\$2bo\\$\n3o!",
        f"{HEADER}\nbo&#36;2bo&#36;3o!",
        f"`{HEADER}`\n`bo$2bo$`\n`3o!`",
        f"`#N Glider`\n`{HEADER}`\n\n`bo$2bo$3o!`",
        f"`{HEADER}` `bo$2bo$3o!`",
        f"Try `{HEADER}`\nbo$2bo$3o!",
        f"{HEADER}\n```\nbo$2bo$3o!\n```",
        f"[code]{HEADER}[/code]\n[code]bo$2bo$3o![/code]",
        f"CODE: SELECT ALL{HEADER}\nbo$2bo$3o!",
        f"Ann wrote:\n> Code: Select all {HEADER}\n> bo$2bo$3o!\nThanks",
        f"> {HEADER}\n> bo$2bo$3o!\nThe same again:\n{HEADER}\nbo$2bo$\n3o!",
        f"#C Not x = 1, y = 1 o!\n{HEADER}\nbo$2bo$3o!",
        "rule = B36/S23\nbo$2bo$3o!",
        "#r 23/36\nthanks bob\nbo$2bo$\n3o! and so on",
        "Rule: HighLife\nhere it is: bo\\$2bo\\$3o!",
        "B36/S23\nat generation 2\nbo$2bo$3o\nsee you",
        f"#R 23/36\n{PICTURE}",
        f"23/36\n{PICTURE}",
        "23/36\nbo$2bo$3o!",
        f"rule = B36 / S23\n{PICTURE}",
        f"Rule: B36/S23\n```\n{PICTURE}\n```",
        'rule = "B36/S23"\ngrid = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]',
        f"#N Glider {HEADER} bo$2bo$3o!".replace(" ", "\xa0"),
        f"#N Glider\n#r B36/S23\n{PICTURE}",
        f"!Name: Glider\n!Rule: B36/S23 (HighLife)\n{PICTURE}",
        f"#C rule = B36/S23\n{PICTURE}",
        f"{PICTURE}\nRule: B36/S23",
        "#R 23/36\n#P 0 0\n.*\n..*\n***",
        "#Life 1.04\n#R 23/36\n.X\n..X\nXXX",
        "Rule: B36/S23\n0 1 0\n0 0 1\n1 1 1",
        "# rule: B36/S23\n[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "rule = B36/S23\nxs5_456",
        "! rule = B36/S23\n@!\n.O\n2.O\n3O",
    ],
)
def test_a_glider_keeps_its_cells_and_its_rule(text):
    pattern = read(text)
    assert (pattern.cells, str(pattern.rule), said(text)) == (GLIDER, "B36/S23", "")


@pytest.mark.parametrize("cells", [PICTURE, "bo$2bo$3o!", "0 1 0\n0 0 1\n1 1 1", "[[0,1,0],[0,0,1],[1,1,1]]"])
@pytest.mark.parametrize("rule", ["345/2/4", "/2/3", "12/34/3", "34/2H"])
def test_a_rule_in_digits_alone_on_a_line_is_used(rule, cells):
    wanted = read(f"x = 3, y = 3, rule = {rule}\nbo$2bo$3o!")
    for text in (f"{rule}\n{cells}", f"{cells}\n{rule}"):
        assert (read(text).cells, read(text).rule, said(text)) == (wanted.cells, wanted.rule, "")


@pytest.mark.parametrize(
    "text",
    [
        "try this one\nbo$2bo$3o!",
        "here: b o$2bo$3o!",
        "bo\\\\$2bo\\\\$3o!",
        "试试这个：bo$2bo$3o!",
        "I have 2 of these bo$2bo$3o! Ha",
        "x = 3, y = 3bo$2bo$3o!",
        "bob\nbbo\nooo",
        "Glider:\n  b o b\n  b b o\n  o o o\nBye",
        "!Name: Glider\nbo\nbbo\nooo",
        "`.O.`\n`..O`\n`OOO`",
        ".\\*.\n..\\*\n\\*\\*\\*",
        f"Code: Select all {PICTURE}",
        f"!Name: Glider\n!RLE: x = 1, y = 1 o!\n{PICTURE}",
        f"#C Or x = 1, y = 1 o!\n{PICTURE}",
        f"Glider, in B3/S23\n{PICTURE}",
        "x = 3, y = 3\nbo$2bo$3o",
        "x = 3, y = 5\nbo$2bo$3o$3b$3b",
        "x = 3, y = 9\nbo$2bo$3o!\n[[ ZOOM 1 X 0 Y 0 AUTOSTART ]]\nCB 1,1,1,1",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "Generation 0\n0 1 0\n0 0 1\n1 1 1",
    ],
)
def test_a_glider_in_life_gives_no_warning(text):
    pattern = read(text)
    assert (pattern.cells, str(pattern.rule), said(text)) == (GLIDER, "B3/S23", "")


def test_notes_are_parted_where_line_breaks_were_lost():
    pattern = read("#CXRLE Pos=4,5 #N Row #O Ann #C three cells x = 3, y = 1 3o!")
    assert (pattern.name, pattern.author, pattern.comments) == ("Row", "Ann", ("three cells",))
    assert pattern.cells.bounds == (4, 5, 3, 1)


@pytest.mark.parametrize("text", ["x = 3, y = 1, rule = B3/S233o!", "x = 3, y = 13o!"])
def test_the_size_shows_where_a_header_ends(text):
    assert (read(text).cells, str(read(text).rule), said(text)) == (read("3o!").cells, "B3/S23", "")


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        ("x = 3, y = 3\nbo$2bo", "cut off.* 2 of its 3 rows"),
        ("x = 3, y = 3\nbo$2bo$", "cut off.* 2 of its 3 rows"),
        ("x = 3, y = 3\nbo$2bo$3", "cut off"),
        ("#CXRLE Pos=0,90\nx = 3, y = 3\nbo", "cut off"),
        ("0 1 0\n1 1 0\n2 1 0", r"first column counts up \(0, 1, 2\)"),
        ("0 1 2\n1 1 0\n0 1 0", "Line 1 counts up"),
        ("0 1 2\n0 1 0\n1 1 0\n2 1 0", "Line 1 counts up.*first column"),
        ("0 1 first row\n1 1\n0 1", "Line 1 was skipped"),
        ("1 1\n0 1\n1 0 last row", "Line 3 was skipped"),
        ("O.O top row\n..O\nOOO", "Line 1 was skipped"),
        (".O.\n..O\nOOO <- last row", "Line 3 was skipped"),
        ("OOO\n```\n.O.\n..O\n```", "Line 1 was skipped"),
        ("x = 3, y = 3\nbo$2bo!$3o!", "Line 2 was skipped"),
        ("0 1 0\nx = 3, y = 3\nbo$2bo$3o!", "Line 1 was skipped"),
        ("look at 3o2b 2o$o!", "Line 1 was skipped"),
        (f"A glider in B36/S23\n{PICTURE}", "Line 1 mentions the rule “B36/S23”"),
        (f"In B36/S23:\n```\n{PICTURE}\n```", "Line 1 mentions"),
        (f"!Rule: my own one\n{PICTURE}", "Line 1 mentions"),
        (f"Rule: Move each cell\n{PICTURE}", "Line 1 mentions"),
        (f"Rule: 110\n{PICTURE}", "Line 1 mentions"),
        (f"12/25/23\n{PICTURE}", "Line 1 mentions the rule “12/25/23”, but the pattern was opened as B3/S23"),
        (f"{PICTURE}\n1/2", "Line 4 mentions the rule “1/2”"),
        ("345/2/4\nx = 3, y = 1\n3o!", "Line 1 mentions the rule “345/2/4”"),
        ("#R 23/36\nx = 3, y = 1\n3o!", "Line 1 mentions the rule “23/36”"),
        ("x = 3, y = 1, rul = B36/S23\n3o!", "“rul = B36/S23” was ignored"),
        ("x = 9, y = 2, rule = B3/S23bo$9o!", "where it ends was guessed"),
    ],
)
def test_a_doubt_is_a_warning_at_the_callers_line(text, warning):
    with pytest.warns(UserWarning) as caught:
        playlife.load(text)
    assert caught[0].filename == __file__
    assert re.search(warning, " ".join(str(each.message) for each in caught))


@pytest.mark.parametrize(
    ("text", "populations"),
    [
        (f"{HEADER}\nbo$2bo$3o!\nand\n#N Row\nx = 3, y = 1\n3o!", [5, 3]),
        (f"{HEADER} bo$2bo$3o! #N Row x = 3, y = 1 3o! x = 1, y = 1 o!", [5, 3, 1]),
        (f"[code]{HEADER}\nbo$2bo$3o![/code] or [code]x = 3, y = 1\n3o![/code]", [5, 3]),
        ("x = 3, y = 3\nbo$2bo$3o\nx = 3, y = 1\n#C Wow!\n3o!", [5, 3]),
        ("one\nbo$2bo$3o!\ntwo\n3o!", [5, 3]),
        ("`bo$2bo$3o!` and `2o$2o!`, where `o` is alive", [5, 4]),
        (f"Glider\n{PICTURE}\n\nBlock\nOO\nOO", [5, 4]),
        (
            f"```\n{PICTURE}\n```\n```\n#Life 1.06\n0 0\n```\n```\n1 1\n1 0\n```\n```\nimport os\nos\n```",
            [5, 1, 3],
        ),
        (f"{PICTURE}\nor as RLE\nx = 3, y = 1\n3o!", [5, 3]),
        ("xq4_153\nxs4_33", [5, 4]),
    ],
)
def test_each_pattern_of_a_post_can_be_picked(text, populations):
    with warnings.catch_warnings(action="error"):
        assert [playlife.load(text, pick=n + 1).population for n in range(len(populations))] == populations
    assert f"holds {len(populations)} patterns" in said(text)
    with pytest.raises(PatternError, match="no pattern 9"):
        read(text, pick=9)


def test_the_patterns_of_a_post_keep_their_own_rules_names_and_lines():
    rule = "@RULE T\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"
    text = f"Mine:\nx = 1, y = 1, rule = T\no!\n#N Two\n{HEADER}\no!\n\nx = 1, y = 1\nk!\n{rule}"
    assert find_patterns(text).titles == ("Mine", "Two", "")
    assert [(str(read(text, pick=n).rule), read(text, pick=n).name) for n in (1, 2)] == [
        ("T", ""),
        ("B36/S23", "Two"),
    ]
    with pytest.raises(PatternError, match="Line 9"):
        read(text, pick=3)


def test_each_picture_of_a_post_has_the_rule_above_its_block():
    post = f"Rule: B36/S23\n```\n{PICTURE}\n```\nRule: B2/S\n```\nOO\nOO\n```"
    assert [str(read(post, pick=number).rule) for number in (1, 2)] == ["B36/S23", "B2/S"]


@pytest.mark.parametrize("block", ["[code]{}[/code]", "```\n{}\n```"])
def test_a_rule_file_in_a_block_of_its_own_serves_the_patterns_beside_it(block):
    rule = block.format("@RULE T\nSee [1], `a`\n@TABLE\nn_states:3\nneighborhood:Moore\nsymmetries:none")
    one, two = (block.format(f"x = 2, y = 1, rule = T\n{data}!") for data in ("B", "AB"))
    for parts, count in (([rule, one], 1), ([one, rule], 1), ([one, rule, two], 2)):
        pattern = read("\nand\n".join(parts), pick=count)
        assert (str(pattern.rule), pattern.cells.population, pattern.warnings) == ("T", count, ())


def test_a_picture_is_centred_on_the_grid_that_its_rule_line_gives():
    assert read(f"#R B3/S23:T3,3\n{PICTURE}").cells == GLIDER.moved(-1, -1)


def test_a_pattern_is_listed_under_its_name_or_the_words_before_it():
    post = "Two:\n[code]#N Row\n3o![/code] and this:\n```rle\n#C Note\n2o$2o!\n```"
    assert find_patterns(post).titles == ("Row", "and this")


@pytest.mark.parametrize("name", ["a,b=c", "a$b!"])
def test_an_odd_name_of_a_carried_rule_is_not_mended(name):
    rule = f"@RULE {name}\n@TABLE\nn_states:2\nneighborhood:Moore\nsymmetries:none\n"
    assert str(read(f"x = 1, y = 1, rule = {name}:T9,9\no!\n{rule}").rule) == f"{name}:T9,9"


def test_the_command_line_warns_and_picks(tmp_path, capsys):
    (post := tmp_path / "post.txt").write_text("x = 3, y = 1\n3o!\nx = 3, y = 3\nbo$2bo")
    for options, population, warning in (([], 3, "holds 2 patterns"), (["--pick", "2"], 2, "cut off")):
        assert main(["run", str(post), "-g", "0", *options]) == 0
        printed = capsys.readouterr()
        assert f"population: {population}" in printed.out
        assert re.fullmatch(f"playlife: warning: .*{warning}.*\n", printed.err)
    assert main(["run", "https://example.org/gun.rle", "-g", "0"]) == 1
    assert "Download the file" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("https://example.org/patterns/gun.rle", "web address.*Download"),
        ("www.example.org/gun.cells", "web address.*Download"),
        ("see https://example.org/wiki/Glider_1", "web address.*copy the pattern"),
        ("example.org/forums/viewtopic.php?f=2&t=10", "web address.*copy the pattern"),
        ("https://example.org/object/xq4_153/b3s23", "web address.*xq4_153"),
        (f"#R Nonesuch\n{PICTURE}", "Unknown rule “Nonesuch”"),
        ("x = 9, y = 2, rule = B36/S23bo$9o!", "line break after the rule"),
        ('local g = golly()\nlocal a = g.parse("bo$2bo$3o!")', "script"),
        ("year,sales\n2023,1\n2024,17", "not in a known"),
        ("1 255 0 0\n2 0 255 40\n3 7 8 9\n4 90 90 90", "not in a known"),
        ('{"points": [[3, 4, 7], [5, 1, 9]]}', "not in a known"),
        ("The price is\n100", "not in a known"),
        ("int main() {\n  return\n  0;\n}\nint other = 2;", "not in a known"),
        ("######\nSettings\nsize = 4.5\nname = a.b\n.hidden = 2", "not in a known"),
    ],
)
def test_what_is_no_pattern_is_called_what_it_is(text, cause):
    with pytest.raises(PatternError, match=cause):
        playlife.load(text)


def test_a_title_has_no_forum_tags():
    text = '[quote="a"]Is [b]this[/b] known?[/quote]\n[code]x = 3, y = 1\n3o![/code]\n[code]x = 1, y = 1\no![/code]'
    assert find_patterns(text).titles[0] == "Is this known?"
