"""The tour goes on when one of its boards is opened from storage."""

import pytest


def latest(page, kind):
    return [sent for sent in page.received if sent["type"] == kind][-1]


@pytest.fixture
def home(page):
    """Takes the tour to its second stop, and gives the slot of the drawing from before it."""
    page.send("tab", tab="at")
    page.paste("4o!")
    page.drag(page.at(8, 8))
    slot = page.status["slot"]
    page.send("take-tour", stop=0)
    page.send("step")
    page.send("turn-step", change=1)
    page.send("step")
    page.send("ask-record")
    return slot


@pytest.mark.parametrize("tab", ["at", "bt"])
def test_a_stored_stop_goes_on_and_ends_at_the_users_board(page, home, friend, tab):
    shown, kept = latest(page, "tour-stop-shown"), latest(page, "board-record")
    friend.send("tab", tab=tab)
    friend.send("restore-tour-stop", slot=shown["slot"], stop=shown["stop"], home=shown["home"])
    friend.send("open-link", link="", first=True, data=kept["data"], slot=kept["slot"], own=True)
    assert (friend.status["step"], friend.status["card"]["steps"], friend.generation) == (1, 4, 1)
    friend.send("turn-step", change=1)
    assert (friend.status["step"], latest(friend, "tour-stop-shown")["home"]) == (2, home)
    friend.send("close-card")
    assert latest(friend, "tour-ended")["home"] == home


def test_stops_that_were_only_watched_are_not_stored_as_work(page, home):
    assert {sent["slot"] for sent in page.received if sent["type"] == "board-record" and sent["edited"]} == {
        home
    }


def test_a_cleared_board_is_no_stop_of_the_tour(page, home):
    slot = page.status["slot"]
    page.send("clear")
    assert (page.status["slot"], page.status["card"]) == (slot, None)
    assert latest(page, "tour-stop-shown") == {
        "type": "tour-stop-shown",
        "slot": slot,
        "stop": None,
        "home": "",
    }
