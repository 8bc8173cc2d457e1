import numpy as np
import pytest

from playlife.labs.tierra import Settings, Soup


@pytest.fixture
def lab(page):
    page.send("open-lab", lab="tierra")
    page.send("pause")
    return page


def act(page, action, **fields):
    return page.act("tierra", action, **fields)


def saved(page):
    return next(answer["data"] for answer in act(page, "save-soup") if answer["type"] == "file")


def test_playing_gives_the_models_history_and_parasites_evolve(lab):
    lab.send("play")
    for _ in range(300):
        lab.run(0.2)
        if any(one["parasite"] for one in lab.latest("report")["commonest"]):
            break
    lab.send("pause")
    soup = Soup(3)
    soup.advance(lab.generation)
    assert 0 < lab.generation < 10_000_000 and saved(lab) == soup.dumps()
    times, *bands = lab.latest("report")["history"]
    assert 32 <= len(times) <= 64 and len(set(np.diff(times))) == 1
    assert [band[0] for band in bands] == [0, 0, 0, 1, 0] and bands[1][-1] > 0


def test_a_click_on_the_ancestor_shows_it(lab):
    lab.run(0.1)
    colour = bytes.fromhex(lab.latest("report")["commonest"][0]["colour"][1:])
    y, x = np.argwhere((lab.pixels[..., :3] == list(colour)).all(axis=2))[0].tolist()
    lab.drag((x, y))
    card = lab.latest("examined")
    assert (card["creature"]["address"], len(card["listing"]), card["ancestors"]) == (30_000, 80, [])
    lab.run(0.1)
    assert lab.pixels[y, x, :3].tolist() == [0, 0, 0]


def test_rates_change_live_and_bad_input_leaves_the_run(lab):
    act(lab, "inject-parasite")
    act(lab, "adjust", settings={"flaw": 0})
    before = saved(lab)
    assert (Soup.loads(before).settings, Soup.loads(before).sizes()) == (Settings(flaw=0), {45: 10, 80: 1})
    act(lab, "adjust", settings={"flaw": -1})
    act(lab, "adjust", settings={"flaw": "often"})
    act(lab, "inject", source="nop0")
    act(lab, "restore-soup", data=before[:-1])
    assert len(lab.said("error")) == 4 and saved(lab) == before
    lab.send("change-lab", lab="tierra", settings={"start": "pairs", "flaw": 5})
    assert Soup.loads(saved(lab)).sizes() == {45: 20, 80: 20}
    act(lab, "restore-soup", data=before)
    assert saved(lab) == before and lab.latest("settings")["settings"]["flaw"] == 0
