"""Every pattern that comes with Golly opens, and is after 100 generations what bgolly makes of it."""

import re
import subprocess
import zipfile
from functools import cache

import pytest

import golly
from playlife import PatternError, formats
from playlife.engine import Simulation
from playlife.rules.larger import LargerThanLife
from playlife.rules.multistate import Annotated, Diagram, Generations, WireWorld

pytestmark = pytest.mark.skipif(not golly.INSTALLED, reason=golly.ABSENT)

GENERATIONS = 100
PATTERN = re.compile(r"(?!__MACOSX).*\.(rle|mc|mcl|lif)(\.gz)?")
UNSUPPORTED = "Nobili32|Hutton32"  # docs/rules.md says why.


def every_pattern():
    for path in sorted((golly.HOME / "Patterns").rglob("*")) if golly.INSTALLED else ():
        names = zipfile.ZipFile(path).namelist() if path.suffix == ".zip" else [path.name]
        yield from (pytest.param(path, name, id=name) for name in names if PATTERN.fullmatch(name))


@cache
def installed_rules():
    return [path.read_text(encoding="latin-1") for path in (golly.HOME / "Rules").glob("*.rule")]


def content_and_rules(path, name):
    if path.suffix != ".zip":
        return path.read_bytes(), []
    archive = zipfile.ZipFile(path)
    rules = [each for each in archive.namelist() if each.endswith(".rule") and "__MACOSX" not in each]
    return archive.read(name), [archive.read(each).decode("latin-1") for each in rules]


def gollys_algorithm(rule):
    """Its name, and the format that it writes."""
    if isinstance(rule.transition, LargerThanLife):
        return "Larger than Life", "rle"
    names = {
        Generations: "Generations",
        WireWorld: "RuleLoader",
        Annotated: "RuleLoader",
        Diagram: "RuleLoader",
    }
    name = "JvN" if rule.name == "JvN29" else names.get(type(rule.transition), "HashLife")
    if name == "HashLife" and (rule.grid.kind or len(rule.transition.circuits()) > 1):
        return "QuickLife", "rle"
    return name, "rle" if rule.grid.kind else "mc"


def shape(cells):
    return cells.moved(-cells.bounds.x, -cells.bounds.y) if cells.bounds else cells


@pytest.mark.parametrize(("path", "name"), list(every_pattern()))
def test_runs_as_in_bgolly(path, name, tmp_path):
    content, own_rules = content_and_rules(path, name)
    rule_files = installed_rules() + own_rules
    if re.search(rf"(rule = |#R |#GOLLY )({UNSUPPORTED})", formats.decode(content)):
        with pytest.raises(PatternError, match=UNSUPPORTED):
            formats.read(content, rule_files)
        return
    pattern = formats.read(content, rule_files)
    universe = Simulation(pattern)
    universe.advance(GENERATIONS)

    algorithm, suffix = gollys_algorithm(pattern.rule)
    start, result = (
        tmp_path / ("start.gz" if name.endswith(".gz") else "start"),
        tmp_path / f"result.{suffix}",
    )
    start.write_bytes(content)
    (tmp_path / f"{pattern.rule.name.replace('/', '_')}.rule").write_text(
        pattern.rule.file, encoding="latin-1"
    )
    steps = ["-m", str(universe.generation), "-i", str(GENERATIONS)]
    command = [golly.BGOLLY, "-a", algorithm, "-s", f"{tmp_path}/", *steps, "-o", str(result), str(start)]
    printed = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert f"\n{universe.generation:,}: {universe.population:,}" in printed
    theirs = formats.read(result.read_bytes(), rule_files)
    assert theirs.rule == pattern.rule
    assert shape(theirs.cells) == shape(universe.snapshot().cells)


def test_von_neumanns_small_replicator_copies_itself():
    universe = Simulation(formats.read(next(golly.HOME.rglob("small-JvN-self-replicator.rle")).read_bytes()))
    universe.advance(221_693)
    assert (universe.population, universe.bounds[2:]) == (49_750, (12_337, 39))
