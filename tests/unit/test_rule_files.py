import itertools
import random
import zipfile

import pytest

import golly
import naive_families
from playlife import PatternError
from playlife.rules import cost_budget, matching, parse_rule, rule_file
from playlife.rules.multistate import WIREWORLD
from playlife.rules.rule_file import read_rule_file

RINGS = {"Moore": [1, 2, 5, 8, 7, 6, 3, 0], "vonNeumann": [1, 5, 7, 3], "hexagonal": [1, 5, 8, 7, 3, 0]}
VARIABLES = {"a": {0, 1}, "b": {1, 2}, "c": {0, 2}, "d": {0, 1, 2}, "e": {0, 1, 2}, "f": {0, 1, 2}}
HEADER = "@RULE Test\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n"


def first_match(lines, centre, arrangements):
    for *inputs, output in lines:
        results = set()
        for ring in arrangements:
            bound = {}
            if all(
                state in VARIABLES.get(word, {word}) and bound.setdefault(word, state) == state
                for word, state in zip(inputs, [centre, *ring], strict=True)
            ):
                results.add(bound.get(output, output))
        if results:
            return results
    return {centre}


def turns(ring, step):
    return [ring[start:] + ring[:start] for start in range(0, len(ring), step)]


@pytest.mark.parametrize(
    ("neighbourhood", "symmetry", "arrange"),
    [
        ("Moore", "rotate8", lambda ring: turns(ring, 1)),
        ("Moore", "rotate4reflect", lambda ring: turns(ring, 2) + turns(ring[:1] + ring[:0:-1], 2)),
        ("vonNeumann", "reflect_horizontal", lambda ring: [ring, ring[:1] + ring[:0:-1]]),
        ("vonNeumann", "permute", lambda ring: set(itertools.permutations(ring))),
        ("hexagonal", "permute", lambda ring: set(itertools.permutations(ring))),
        ("hexagonal", "rotate3", lambda ring: turns(ring, 2)),
    ],
)
def test_a_table_gives_its_first_matching_line(neighbourhood, symmetry, arrange):
    rng, ring = random.Random(symmetry), RINGS[neighbourhood]
    inputs = ([rng.choice([1, 2, "b"]), *rng.choices([0, 1, 2, *VARIABLES], k=len(ring))] for _ in range(25))
    lines = [[*words, rng.choice([0, 1, 2, words[0]])] for words in inputs]
    text = f"@RULE Test\n@TABLE\nn_states:3\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n"
    text += "".join(f"var {name}={states}\n" for name, states in VARIABLES.items())
    diagram = read_rule_file(text + "".join(",".join(map(str, line)) + "\n" for line in lines))
    for _ in range(200):
        square = rng.choices(range(3), k=9)
        allowed = first_match(lines, square[4], arrange([square[place] for place in ring]))
        assert naive_families.next_state(diagram, square, 0) in allowed


def random_table(states, lines, symmetry, neighbourhood="Moore"):
    rng, cells = random.Random(lines), len(RINGS[neighbourhood])
    text = f"@RULE Test\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetry}\n"
    for name in "abcdef":
        allowed = set(rng.sample(range(states), rng.randint(2, states)))
        text += "".join(f"var {name}{at}={allowed}\n" for at in range(cells))
    for _ in range(lines):
        ring = (rng.choice([rng.choice("abcdef") + str(at), rng.randrange(states)]) for at in range(cells))
        text += ",".join(map(str, [rng.randrange(1, states), *ring, rng.randrange(states)])) + "\n"
    return text


@pytest.mark.parametrize("neighbourhood", RINGS)
def test_multisets_and_partial_matches_give_one_diagram(neighbourhood, monkeypatch):
    text = random_table(5, 300, "permute", neighbourhood)
    monkeypatch.setattr(matching, "_TRIAL_COST", 0)
    by_multiset = read_rule_file(text)
    monkeypatch.setattr(matching, "_MOST_MULTISET_COST", 0)
    by_partial_matches = read_rule_file(text + "# Not the remembered one.")
    assert len(by_multiset.nodes) == len(by_partial_matches.nodes)
    rng = random.Random(0)
    for square in (rng.choices(range(5), k=9) for _ in range(2000)):
        assert naive_families.next_state(by_multiset, square, 0) == naive_families.next_state(
            by_partial_matches, square, 0
        )


def test_a_full_permute_table_of_ten_states_loads():
    assert read_rule_file(random_table(10, 300, "permute")).states == 10


@pytest.mark.parametrize("symmetry", ["permute", "rotate8reflect"])
def test_an_intricate_table_is_refused(symmetry):
    with pytest.raises(PatternError, match=r"too intricate.*26,000,000 steps"):
        read_rule_file(random_table(16, 300, symmetry))


@pytest.mark.parametrize(
    "text",
    [
        HEADER + "var a={0,1,2}\n" * 1000,
        HEADER + "var a={1,2}\nvar b={a}\nvar c={a}\n" + "a,a,b,b,c,c\n" * 300,
        HEADER + "010001\n@COLORS\n" + "0 0 0 9 9 9\n" * 1000,
        HEADER + "010001\n" + "@\n" * 10_000,
        "@RULE Test\n@TREE\nnum_states=2\n" + "1 0 1\n" * 2000,
    ],
    ids=["variables", "bound variables", "colours", "sections", "tree"],
)
def test_all_of_a_file_counts_as_work(text, monkeypatch):
    monkeypatch.setattr(rule_file, "CostBudget", lambda: cost_budget.CostBudget(100_000))
    with pytest.raises(PatternError, match="too intricate"):
        read_rule_file(text)


@pytest.mark.skipif(not golly.INSTALLED, reason=golly.ABSENT)
def test_gollys_most_intricate_table_loads():
    (path,) = golly.HOME.rglob("animated-pixel-art-sample.zip")
    assert read_rule_file(zipfile.Path(path, "AnimatedPixelArt.rule").read_text()).states == 253


def test_free_variables_under_permute_are_not_expanded():
    text = (
        f"@RULE Wide\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:permute\nvar a={set(range(256))}\n"
    )
    text += "".join(f"var {name}={{a}}\n" for name in "bcdef") + "0,7,9,a,b,c,d,e,f,200\n"
    diagram = read_rule_file(text)
    assert naive_families.next_state(diagram, [9, 1, 2, 3, 0, 255, 6, 7, 8], 0) == 200
    assert naive_families.next_state(diagram, [7, 1, 2, 3, 0, 255, 6, 7, 8], 0) == 0


@pytest.mark.skipif(not golly.INSTALLED, reason=golly.ABSENT)
@pytest.mark.parametrize("built_in", [parse_rule("LifeHistory").transition, WIREWORLD], ids=str)
def test_built_in_rules_agree_with_gollys_files(built_in):
    rng, diagram = random.Random(0), read_rule_file((golly.HOME / "Rules" / f"{built_in}.rule").read_text())
    for _ in range(3000):
        square = rng.choices(range(built_in.states), k=9)
        assert naive_families.next_state(built_in, square, 0) == naive_families.next_state(diagram, square, 0)


def test_a_file_gives_its_name_colours_and_text():
    text = (
        HEADER.replace("\n", "\r\n") + "010001\n@COLORS\n0 0 0 200 100 0\n2 1 2 3 blue\n7 9 9 9\n@ICONS\nxyz"
    )
    rule = parse_rule("test:T9", ["@RULE Other\nnot read", text])
    assert (str(rule), rule.file) == ("Test:T9,9", text)
    assert rule.transition.colours == ((1, (0, 0, 0)), (2, (1, 2, 3)))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("@RULE Test\n", "no @TABLE or @TREE"),
        (HEADER.replace("vonNeumann", "Margolus"), "neighborhood .*Margolus"),
        (HEADER.replace("n_states:3", "n_states:257"), "n_states"),
        (HEADER + "0,1,0,0,1\n", "Line 6"),
        (HEADER + "0,1,0,0,0,3\n", "Line 6"),
        (HEADER + "var a={1,2}\n0,1,0,0,0,a\n", "Line 7"),
        (HEADER + "000001\n", "fills empty space"),
        ("@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=2\n1 0 1\n2 0 1\n", "Line 7"),
        ("@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=1\n1 0 1\n", "incomplete"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(PatternError, match=cause):
        parse_rule("Test", [text])
