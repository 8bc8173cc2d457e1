"""A copy runs on its own: it neither moves the original nor is moved by it."""

import copy
import pickle

import pytest

import playlife
from engine_helpers import GLIDER, universe_of
from playlife.errors import MemoryBudgetError
from playlife.labs.chaos.automaton import Automaton
from playlife.labs.chaos.sweep import Sweep
from playlife.labs.chaos.tables import Space, Walk
from playlife.labs.classic import Classic
from playlife.labs.replicators import constructor
from playlife.labs.tierra import Soup

pytestmark = pytest.mark.parametrize(
    "copied",
    [copy.copy, copy.deepcopy, lambda model: pickle.loads(pickle.dumps(model))],
    ids=["copy", "deepcopy", "pickle"],
)

SPACE = Space(4, 1)
TABLE = "@RULE Drift\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:rotate4\n010001\n"


def universe(rule):
    return lambda: playlife.load(f"#N Mine\nx = 3, y = 3, rule = {rule}\nbo$2bo$3o!", [TABLE])


def file_of(model):
    return model.dumps()


MODELS = {
    "plane": (universe("B3/S23"), file_of),
    "torus": (universe("B3/S23:T8,8"), file_of),
    "field": (universe("R2,C0,M1,S2..9,B2..3,NM"), file_of),
    "rule file": (universe("Drift"), file_of),
    "built-in diagram": (lambda: constructor("N3"), file_of),
    "HashLife": (lambda: universe_of(GLIDER, algorithm="hashlife"), lambda model: model.snapshot()),
    "classic": (Classic, lambda model: (model.generation, model.cells().tolist(), model.minimum)),
    "soup": (Soup, file_of),
    "automaton": (
        lambda: Automaton.random(Walk(SPACE).table(0.6)),
        lambda model: (model.generation, model.cells.tolist()),
    ),
}


@pytest.mark.parametrize("name", MODELS)
def test_a_copy_is_independent(name, copied):
    make, state_of = MODELS[name]

    def after(steps):
        fresh = make()
        fresh.advance(steps)
        return state_of(fresh)

    original = make()
    original.advance(3)
    twin = copied(original)
    twin.advance(5)
    original.advance(2)
    assert (state_of(original), state_of(twin)) == (after(5), after(8))


def test_a_copy_keeps_the_budget(copied):
    twin = copied(universe_of([(0, 0)], "B1/S1", memory_budget=2**20, algorithm="tiles"))
    with pytest.raises(MemoryBudgetError, match="1 MiB"):
        twin.advance(5000)


def test_a_copy_of_a_sweep_goes_on_alone(copied):
    original = Sweep(SPACE, tables=2, cap=10, size=8)
    while len(original.runs) < 3:
        original.run(0)
    twin = copied(original).run()
    assert len(original.runs) == 3
    assert twin.csv() == original.run().csv()
