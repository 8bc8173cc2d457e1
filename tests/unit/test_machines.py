"""The famous machines: their cells, their facts and their links."""

import gzip
import re
import subprocess
import sys

import pytest

import golly
import playlife
from paths import PACKAGE
from playlife.catalogue import machines
from playlife.catalogue.machines import CELLS
from playlife.engine import Simulation
from playlife.machines import make

# A generation, and the population that bgolly 3.3 gives for it.
POPULATIONS = {
    "life-in-life": (70656, 6732299),
    "another-rule-in-life": (70656, 120272650),
    "hexadecimal-counter": (35328, 3116835),
    "demonoid": (65536, 107394),
    "metacatacryst": (4194304, 4069868),
    "jagged-lines": (20000, 10726),
    "turing-machine": (11040, 36658),
    "spiral-builder": (4096, 19743),
    "racetrack": (900, 883),
    "star-gate": (100, 1177),
    "four-prime-sieves": (3600, 66420),
    "twin-primes": (4000, 19737),
    "fermat-primes": (2000, 20488),
    "infinite-glider-hotel": (6000, 2325),
    "gospers-breeder": (2000, 10746),
    "spacefiller": (200, 11900),
    "ticker": (4000, 7646),
    "cordership-gun": (7840, 28064),
    "spaceship-factory": (2080, 26948),
}
each_machine = pytest.mark.parametrize("machine", machines.entries(), ids=lambda machine: machine.slug)


@each_machine
def test_it_runs_as_in_golly(machine):
    generation, population = POPULATIONS[machine.slug]
    universe = Simulation(machine.pattern)
    assert universe.bounds[:2] == (0, 0)
    universe.advance(generation)
    assert universe.population == population


@pytest.mark.skipif(not golly.INSTALLED, reason=golly.ABSENT)
@each_machine
def test_the_cells_are_what_the_tool_extracts(machine):
    source = golly.HOME / "Patterns" / make.SOURCES[machine.slug].file
    assert make.extract(source) == machine.pattern.cells


@each_machine
def test_it_has_a_picture_and_credit_and_no_borrowed_comment(machine):
    assert len({len(row) for row in machine.picture}) == 1
    assert max(len(machine.picture), len(machine.picture[0])) <= 48
    assert {"0", "9"} <= set("".join(machine.picture)) <= set("0123456789")
    assert machine.name in (PACKAGE / "catalogue" / "machines" / "NOTICE.md").read_text(encoding="utf-8")
    file = gzip.decompress((PACKAGE / "catalogue" / "machines" / machine.slug / CELLS).read_bytes())
    assert not re.search(rb"^#[CDNO]\b", file, re.MULTILINE)


def test_each_is_found_by_its_slug_and_its_name():
    assert {machine.slug for machine in machines.entries()} == set(POPULATIONS)
    for machine in machines.entries():
        assert machines.get(machine.slug) == machines.get(machine.name.upper()) == machine


def test_an_alias_finds_the_best_known():
    found = [machines.get(name).slug for name in ("turing", "computer", "primer", "breeder")]
    assert found == ["turing-machine", "turing-machine", "four-prime-sieves", "gospers-breeder"]


def test_the_list_needs_no_numpy():
    code = "import sys, playlife; playlife.machines.get('ticker').picture; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], cwd=PACKAGE.parent, check=True)


@pytest.mark.parametrize("link", ["#machine=spacefiller&play", "https://example.org/?machine=Spacefiller."])
def test_a_link_loads(link):
    assert playlife.load(link).snapshot() == playlife.machines.get("spacefiller").pattern


@pytest.mark.parametrize(
    ("link", "problem"),
    [("#machine=", "cut off"), ("#machine=glider", "no famous"), ("#machine=ticker&rule=B2/S", "B3/S23")],
)
def test_a_bad_link_is_refused(link, problem):
    with pytest.raises(playlife.PatternError, match=problem):
        playlife.load(link)
