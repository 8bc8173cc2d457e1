import csv
import io
import json

import pytest

from paths import PROJECT
from playlife.app.board.teaching.form import challenge_of, form_of
from playlife.challenges import Challenge, sharing
from playlife.challenges.model import GOAL_KEYS

FORM = form_of({}) | {
    "title": "Mend",
    "task": "Add a cell.",
    "goal": "still",
    "region": [0, 0, 2, 2],
    "most": 1,
}
(MEND,) = json.loads((PROJECT / "tests/data/teaching-v1.json").read_bytes())["challenges"]
BLOCK = "2o$2o!"


def last(page, kind):
    return [sent for sent in page.received if sent["type"] == kind][-1]


def start_from(page, challenge=MEND):
    page.send("fill-form", earlier=challenge)


def tap(page, x, y):
    viewport = page.context.viewport
    page.drag(
        next((a, b) for a in range(0, 800, 9) for b in range(0, 600, 9) if viewport.cell_at(a, b) == (x, y))
    )


def play(page):
    page.send("play")
    page.run(0.5)


def link(name, cells=BLOCK, challenge=MEND):
    return "https://example.org/#" + sharing.answer_link(Challenge(challenge), cells, name)


def judged(page, text, challenges=(MEND,), set_link=""):
    page.send("judge-class", text=text, challenges=list(challenges), set_link=set_link)
    page.run(1)
    return [(row["name"], row["outcome"]) for row in last(page, "class-judged")["rows"]]


def test_a_challenge_is_shared_only_once_solved_and_without_its_solution(page):
    start_from(page)
    page.send("save-challenge", form=FORM, earlier=None)
    written = last(page, "challenge-written")["challenge"]
    assert page.status["authoring"]
    page.send("share-set", title="", challenges=[MEND, written], as_file=False)
    assert page.said("writing-refused") == ["Solve “Mend” once before you share the set."]
    play(page)
    assert not [sent for sent in page.received if sent["type"] == "solution-found"]
    page.send("reset")
    tap(page, 1, 1)
    play(page)
    solved = last(page, "solution-found")["challenge"]
    assert solved["solution"] == {"rle": BLOCK, "x": 0, "y": 0}
    for as_file in (False, True):
        page.send("share-set", title="Week 1", challenges=[solved], as_file=as_file)
    for shared in ("#" + last(page, "set-link")["fragment"], last(page, "file")["data"]):
        title, (challenge,) = sharing.read_set(shared)
        assert (title, challenge.solution, challenge.code) == ("Week 1", None, Challenge(solved).code)


def test_a_second_challenge_starts_from_the_teachers_board_and_not_from_the_run(page):
    start_from(page)
    page.send("solve-challenge", challenge=MEND)
    page.run(1)
    page.send("fill-form", earlier=None)
    assert (page.generation, page.population, page.status["modes"]) == (0, 3, [])


def test_a_start_that_meets_the_goal_is_no_solution(page):
    start_from(page)
    page.send("save-challenge", form=FORM | {"number": 1}, earlier=None)
    play(page)
    assert page.said("error") == ["The start already meets the goal. Edit the challenge."]
    assert not [sent for sent in page.received if sent["type"] == "solution-found"]


@pytest.mark.parametrize(("change", "kept"), [({"task": "Other words."}, True), ({"most": 2}, False)])
def test_only_a_change_of_words_keeps_the_solution(page, change, kept):
    start_from(page)
    page.send("save-challenge", form=last(page, "form-filled")["form"] | change, earlier=MEND)
    written = last(page, "challenge-written")["challenge"]
    assert ("solution" in written, written["slug"]) == (kept, MEND["slug"])


@pytest.mark.parametrize("goal", sorted(GOAL_KEYS.keys() - {"population"}))
@pytest.mark.parametrize("limits", [{}, {"allow": "add", "most": 3}, {"allow": "glider", "most": None}])
def test_editing_and_saving_again_changes_nothing(goal, limits):
    marks = {"target": [5, 5, 2, 2], "keep": [0, 0, 1, 1], "picture": {"rle": "3o!"}}
    start = frozenset([(0, 0)])
    data = challenge_of(FORM | marks | limits | {"goal": goal, "number": 2}, "own", "B3/S23", start)
    assert Challenge(data).cases[0].goals[0].kind == goal
    assert challenge_of(form_of(data), "own", "B3/S23", start) == data


def test_a_goal_without_its_area_is_refused(page):
    page.send("save-challenge", form=FORM | {"goal": "reach"}, earlier=None)
    assert page.said("writing-refused") == ["Mark the target area first."]


def test_an_answer_link_is_judged_afresh_and_compared_with_the_set(page, friend):
    page.send("solve-challenge", challenge=MEND)
    page.send("share-answer", name="李雷")
    friend.send("open-link", link="#" + last(page, "answer-link")["fragment"], first=True)
    friend.run(0.5)
    assert friend.status["answer-from"][0] == "李雷"
    assert friend.status["attempt"]["outcome"]["solved"]
    for challenge, known in ((MEND | {"title": "Mine"}, True), (MEND | {"limits": {}}, False)):
        friend.send("compare-answer", challenges=[challenge])
        assert last(friend, "answer-compared")["known"] == known
        assert friend.status["challenge"]["title"] == "Mine"


def test_a_chat_becomes_a_table(page):
    altered = link("Eve", "b2o$o2bo$b2o!", MEND | {"limits": {}})
    chat = (
        f"Zed: ({link('Zed', '2o$o!')}).\n{link('=1+1')}，好\n> {link('=1+1')}\n{link('Cut')[:-9]}\n{altered}"
    )
    assert judged(page, chat) == [
        ("=1+1", "Solved"),
        ("Eve", "Not solved"),
        ("Zed", "Not solved"),
        ("", "Unreadable link"),
    ]
    page.send("save-table", translations={"Solved": "通过"})
    row = list(csv.reader(io.StringIO(last(page, "file")["data"].decode("utf-8-sig"))))[1]
    assert (row[0], row[3]) == ("'=1+1", "通过")
    page.send("open-row", index=2)
    assert page.status["answer-from"][0] == "Zed"


def test_no_answer_passes_without_the_set_that_it_belongs_to(page):
    assert judged(page, link("Ada"), []) == [("Ada", "Undecided")]
    assert judged(page, link("Ada"), [], "#" + sharing.set_link([Challenge(MEND)])) == [("Ada", "Solved")]
