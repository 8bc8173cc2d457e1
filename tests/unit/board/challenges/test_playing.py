import json
from pathlib import Path

import pytest

from playlife import challenges
from playlife.app.board.challenges import open_challenge
from playlife.challenges import Challenge, sharing
from playlife.challenges.cells import cells_of
from playlife.public.sources import snapshot_of

PROGRESS = json.loads((Path(__file__).parents[3] / "data/challenge-progress-v1.json").read_text())
MEND = Challenge(
    {
        "version": 1,
        "start": "2o$o!",
        "limits": {"region": [0, 0, 4, 4], "cells": 1, "only": "add"},
        "goals": [{"goal": "still"}],
        "solution": "2o$2o!",
    }
)


@pytest.fixture
def phone(page):
    page.resize(375, 500, inset=(56, 8, 254, 8))
    page.context.preferences.touch = True
    page.send("know-progress", records=[])
    return page


def cells(page):
    return cells_of(page.context.document.universe.snapshot().cells)


def tap(page, x, y):
    page.drag(page.context.viewport.on_canvas(x + 0.5, y + 0.5), kind="touch")


def judged(page):
    page.send("play")
    while page.status["attempt"]["judging"]:
        page.run(0.05)
    return page.status["attempt"]["outcome"]


def act(page, action, index=None):
    page.send("challenge-action", action=action, index=index)


def stored(page):
    return [sent["text"] for sent in page.received if sent["type"] == "store-progress"]


def place_parts(page, wanted):
    """Turn, flip and phase each part until it is one of the wanted ones, and then nudge it there."""
    for _ in range(page.status["attempt"]["parts_left"][0]):
        act(page, "place", 0)
        for move in range(8 * 30):
            ghost = cells_of(page.context.document.floating_owner.floating.cells)
            dx, dy = (there - here for there, here in zip(min(wanted), min(ghost), strict=True))
            if (there := {(x + dx, y + dy) for x, y in ghost}) <= wanted:
                break
            page.send("turn", quarters=1)
            if move % 4 == 3:
                page.send("flip", axis="x")
            if move % 8 == 7:
                page.send("phase", change=1)
        page.send("nudge", dx=dx, dy=dy)
        page.send("confirm")
        wanted -= there


def test_the_whole_course_is_played_with_a_finger(phone):
    phone.send("open-challenge", link=f"challenge={challenges.entries()[0].slug}")
    for challenge in challenges.entries():
        assert (phone.status["challenge"]["key"], phone.status["tool"]) == (challenge.slug, "draw")
        changes = cells_of(snapshot_of(challenge.solution).cells) ^ challenge.terms.start
        if challenge.limits.parts:
            place_parts(phone, changes)
        else:
            assert round(phone.context.viewport.cell_size) >= 20, challenge.slug
            for cell in changes:
                tap(phone, *cell)
        assert judged(phone)["solved"], challenge.slug
        phone.run(0.3)
        act(phone, "next")
    assert (phone.status["modes"], phone.said("error")) == ([], [])
    solved = {record["key"] for record in map(json.loads, stored(phone)) if record["solved"]}
    assert solved == {challenge.slug for challenge in challenges.entries()}


def test_the_users_board_and_undo_steps_come_back_and_no_attempt_is_stored(phone):
    phone.send("tab", tab="t")
    phone.paste("3o!")
    tap(phone, 1, 1)
    phone.send("tool", tool="draw")
    tap(phone, 1, 2)
    own, slot = cells(phone), phone.status["slot"]
    open_challenge(phone.context, MEND)
    phone.received.clear()
    tap(phone, 1, 1)
    judged(phone)
    phone.send("ask-record")
    assert not [sent for sent in phone.received if sent["type"] in ("board-record", "opened")]
    act(phone, "leave")
    assert (cells(phone), phone.status["slot"], phone.status["running"]) == (own, slot, False)
    phone.send("undo")
    assert cells(phone) == own - {(1, 2)}


def test_undo_after_opening_another_board_skips_the_challenge(phone):
    phone.paste("3o!")
    own = cells(phone)
    open_challenge(phone.context, MEND)
    phone.send("open-lexicon", slug="glider")
    assert phone.status["challenge"] is None
    phone.send("undo")
    assert cells(phone) == own


def test_a_failure_pauses_where_it_went_wrong_and_reset_keeps_the_answer(phone):
    open_challenge(phone.context, MEND)
    tap(phone, 3, 3)
    assert phone.status["attempt"]["cells_left"] == 0
    assert not judged(phone)["solved"]
    phone.run(2)
    assert (phone.generation, phone.status["running"]) == (1, False)
    phone.send("reset")
    assert (cells(phone), phone.status["attempt"]["outcome"]) == (MEND.terms.start | {(3, 3)}, None)
    phone.send("clear")
    assert (cells(phone), phone.status["modes"]) == (MEND.terms.start, ["challenge"])


@pytest.mark.parametrize("cell", [(0, 0), (4, 2)])
def test_edits_beyond_the_limits_are_refused(phone, cell):
    open_challenge(phone.context, MEND)
    tap(phone, *cell)
    assert (cells(phone), len(phone.said("error"))) == (MEND.terms.start, 1)


def test_the_solution_follows_three_different_tries_and_neither_solves_nor_replaces_the_answer(phone):
    open_challenge(phone.context, MEND)
    for cell in ((3, 3), (3, 3), (3, 2), (2, 3)):
        act(phone, "solution")
        assert not phone.status["attempt"]["showing_solution"]
        phone.send("clear")
        tap(phone, *cell)
        judged(phone)
    act(phone, "solution")
    assert len(cells(phone)) == 4
    assert judged(phone) is None
    phone.run(1)
    phone.send("reset")
    assert cells(phone) == MEND.terms.start | {(2, 3)}
    assert not json.loads(stored(phone)[-1])["solved"]


def test_a_tap_picks_up_a_placed_part(phone):
    phone.send("open-challenge", link="challenge=take-aim")
    act(phone, "place", 0)
    phone.send("confirm")
    assert phone.status["attempt"]["parts_left"] == [0]
    tap(phone, *min(cells(phone)))
    assert (phone.status["holding"], phone.status["attempt"]["parts_left"]) == ("ghost", [1])


def test_a_case_is_watched_without_changing_the_answer(phone):
    phone.send("open-challenge", link="challenge=and-gate")
    act(phone, "watch", 3)
    assert (phone.population, phone.status["running"]) == (10, True)
    phone.send("reset")
    assert (phone.population, stored(phone)) == (0, [])


def test_a_gates_inputs_are_labelled_below_their_cells_wherever_the_view_goes(phone):
    phone.send("open-challenge", link="challenge=and-gate")
    viewport = phone.context.viewport
    for _ in range(2):
        below = [
            (each["text"], viewport.cell_at(each["x"], each["y"] + 2))
            for each in phone.status["input-labels"]
        ]
        assert below == [("A", (-11, 3)), ("B", (1, 3))]
        viewport.pan(30, 20)
        phone.run(0.05)
    act(phone, "leave")
    assert phone.status["input-labels"] == []


def test_with_no_region_the_view_leaves_room_to_place_a_part(phone):
    limits = {"parts": [{"cells": "bo$2bo$3o!"}]}
    open_challenge(phone.context, Challenge(MEND.to_json() | {"limits": limits}))
    assert all(phone.context.viewport.cells_in_view.holds(side, side) for side in (-8, 8))


def test_a_run_pauses_once_nothing_is_left(phone):
    open_challenge(phone.context, Challenge({"version": 1, "start": "o!", "goals": [{"goal": "die"}]}))
    assert judged(phone)["solved"]
    phone.run(2)
    assert (phone.generation, phone.status["running"]) == (1, False)


def test_frozen_progress_brings_back_the_answer_and_is_imported(page):
    page.send("open-link", link="#challenge=a-long-life", first=True)
    page.send("know-progress", records=["{", *map(json.dumps, PROGRESS)])
    assert (page.population, page.status["attempt"]["own_best"], stored(page)) == (5, 1103, [])
    export = {"playlife": "patterns", "version": 3, "patterns": [], "challenges": [*PROGRESS, {"version": 2}]}
    (sent,) = (each for each in page.send("import", data=json.dumps(export).encode()) if "progress" in each)
    assert (list(map(json.loads, sent["progress"])), sent["left_out"]) == (PROGRESS, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_sets_file_opens_and_its_link_keeps_the_place(page, friend, encoding):
    page.send("open-file", name="set.json", data=sharing.set_file([MEND, MEND]).encode(encoding))
    act(page, "next")
    friend.send("open-link", link="#" + page.share(), first=True)
    assert (friend.status["challenge"]["number"], friend.said("error")) == (2, [])


def test_someone_elses_answer_is_judged_and_not_stored(phone):
    verdicts = []
    answer = MEND.terms.start | {(9, 9)}
    open_challenge(phone.context, MEND, answer=answer, on_verdict=lambda *given: verdicts.append(given))
    phone.run(1)
    assert [(given, verdict.solved) for _, given, verdict in verdicts] == [(answer, False)]
    assert stored(phone) == []
