"""Whatever replaces the board, and wherever a reload falls, each board with the user's edits is on screen or stored."""

import numpy as np
import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from playlife.catalogue.lexicon import collisions
from playlife.formats.records.boards import read_record
from playlife.quadtree import Rect

INK = np.full((2, 2, 4), (0, 0, 0, 255), np.uint8).tobytes()
REPLACEMENTS = {
    "random": lambda page: page.send("random"),
    "clear": lambda page: page.send("clear"),
    "show me": lambda page: page.send("show-rule", name="HighLife"),
    "lexicon": lambda page: page.send("open-lexicon", slug="glider"),
    "text": lambda page: page.send("open-text", text="3o!"),
    "file": lambda page: page.send("open-file", name="block.rle", data=b"2o$2o!"),
    "pasted link": lambda page: page.send("paste", text="#lexicon=block"),
    "pasted rule": lambda page: page.send("paste", text="x = 2, y = 2, rule = B38/S238:T9000,90\n2o$2o!"),
    "open instead": lambda page: (page.send("paste", text="5o!", floating=True), page.send("open-ghost")),
    "console": lambda page: page.send("run-script", code="board = playlife.load('4o!')", seconds=600),
    "banner": lambda page: page.send("open-banner", text="Hi", width=2, data=INK),
    "replicator": lambda page: (
        page.send("open-lab", lab="replicators"),
        page.act("replicators", "open-on-board", title="Loop"),
    ),
    "matrix": lambda page: (page.send("open-lab", lab="matrix"), page.act("matrix", "open-on-board")),
}


def content(pattern):
    return str(pattern.rule), pattern.cells.cells().tobytes()


class Browser:
    """Does with the worker's messages what the page's storage does. It never asks for a board at unload."""

    def __init__(self, new_page):
        self.new_page = new_page
        self.boards = {}  # By slot, the latest last.
        self.history, self.at, self.tabs = [None], 0, 0
        self.start()

    def start(self):
        self.page = self.new_page()
        self.page.resize(160, 120)
        self.page.send("tab", tab=f"tab{self.tabs}t")
        if slot := self.history[self.at]:
            board = self.fields(slot) | {"own": True}
        else:
            board = self.fields(list(self.boards)[-1]) if self.boards else {}
        self.page.send("open-link", link="", first=True, move=0, **board)

    def fields(self, slot):
        entry = self.boards.get(slot)
        return {"data": entry["data"], "slot": slot, "digest": entry["digest"]} if entry else {}

    def listen(self):
        received, self.page.received = self.page.received, []
        for sent in received:
            assert sent["type"] != "error", sent
            if sent["type"] == "opened":
                if sent["move"] is None and not sent["in_place"]:
                    self.history[self.at + 1 :], self.at = [None], self.at + 1
                self.history[self.at] = sent["slot"]
            elif sent["type"] == "board-record":
                self.store(sent)

    def store(self, sent):
        for entry in self.boards.values():
            if entry["digest"] == sent["outdates"]:
                entry.update(edited=False, spare=True)
        self.boards.pop(sent["slot"], None)
        self.boards[sent["slot"]] = (
            sent | sent["summary"] | {"content": content(read_record(sent["data"]).pattern)}
        )

    @property
    def recent(self):
        open_slot = self.page.status["slot"]
        return [entry for slot, entry in self.boards.items() if entry["edited"] and slot != open_slot]


class Visits(RuleBasedStateMachine):
    def __init__(self, new_page):
        super().__init__()
        self.browser = Browser(new_page)
        self.owed, self.strokes = set(), 0

    @property
    def page(self):
        return self.browser.page

    @property
    def screen(self):
        return content(self.page.context.document.universe.snapshot())

    def draw_block(self):
        """In a place of its own, so that no two drawings are alike, and none dies."""
        before, self.strokes = self.screen, self.strokes + 1
        self.page.context.viewport.fit(Rect(4 * self.strokes, 0, 1, 1))
        self.page.drag((80, 60), (96, 60), (96, 76), (80, 76))
        if self.screen != before:
            self.owed.discard(before)
            if self.page.population:
                self.owed.add(self.screen)

    @rule(running=st.booleans())
    def draw(self, running):
        if running:
            self.run()
            self.page.send("play")
        self.draw_block()
        self.page.send("pause")

    @rule()
    def run(self):
        before = self.screen
        self.page.send("step")
        self.page.send("ask-record")
        if before in self.owed:
            self.owed.remove(before)
            self.owed.add(self.screen)

    @rule(way=st.sampled_from(list(REPLACEMENTS)), drawn_first=st.booleans())
    def replace(self, way, drawn_first):
        if drawn_first:
            self.draw_block()
        REPLACEMENTS[way](self.page)

    @rule()
    def reset_past_an_edit(self):
        self.run()
        before = self.screen
        self.draw_block()
        if self.screen != before:
            self.page.send("reset")

    @rule(way=st.sampled_from(["undo", "redo"]), presses=st.integers(1, 3))
    def undo_or_redo(self, way, presses):
        document = self.page.context.document
        for _ in range(presses):
            before, opened_board = self.screen, document.opened_board
            self.page.send(way)
            if (
                document.opened_board is opened_board and self.screen != before
            ):  # The user took that back on purpose.
                self.owed.discard(before)

    @rule(way=st.sampled_from([-1, 1]))
    def back_or_forward(self, way):
        browser = self.browser
        if 0 <= browser.at + way < len(browser.history):
            browser.at += way
            self.page.send(
                "open-link", link="", move=1, own=True, **browser.fields(browser.history[browser.at])
            )

    @precondition(lambda self: self.browser.recent)
    @rule(place=st.integers(0, 99), then_delete=st.booleans())
    def open_a_recent_row(self, place, then_delete):
        browser = self.browser
        row = browser.recent[place % len(browser.recent)]
        self.page.send("open-record", data=row["data"], digest=row["digest"])
        if then_delete:
            self.page.send("deleted", id=row["slot"], digest=row["digest"])
            browser.listen()
            for copy in [entry for entry in browser.recent if entry["digest"] == row["digest"]]:
                del browser.boards[copy["slot"]]

    @rule(new_tab=st.booleans())
    def reload(self, new_tab):
        browser = self.browser
        if new_tab:
            browser.history, browser.at, browser.tabs = [None], 0, browser.tabs + 1
        browser.start()

    @invariant()
    def no_work_is_lost(self):
        self.browser.listen()
        # Being on screen is not enough, since the tab may close at any moment. Spare boards are dropped in time.
        kept = {
            entry["content"]
            for entry in self.browser.boards.values()
            if entry["edited"] and not entry["spare"]
        }
        assert not self.owed - kept


def test_no_command_and_no_reload_loses_an_edit(new_page):
    seeded = settings(
        max_examples=40,
        stateful_step_count=25,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],  # Shrinking a failure would take minutes.
    )
    run_state_machine_as_test(lambda: Visits(new_page), settings=seeded)


def test_each_way_of_replacing_the_board_keeps_a_drawing(new_page):
    visits = Visits(new_page)
    for way in REPLACEMENTS:
        visits.page.send("open-lexicon", slug="block")
        visits.replace(way, drawn_first=True)
        visits.no_work_is_lost()
        assert visits.screen not in visits.owed, way
    assert len(visits.owed) == len(REPLACEMENTS)


def open_a_past(page):
    page.send("find-past", seconds=30, source="board", generations=1)
    while page.status["solving"]:
        page.run(0.1)
    page.send("take-find", how="open")


def open_from_soups(page, action, **fields):
    page.send("open-lab", lab="soups")
    page.act("soups", action, **fields)


# Some are too slow for the random visits above.
OTHER_REPLACEMENTS = {
    "famous machine": lambda page: page.send("open-lexicon", slug="machine:star-gate"),
    "metapixels": lambda page: page.send("metafy", name=""),
    "collision": lambda page: page.send(
        "open-collision", slug=min(collisions.by_slug()), name="", play=False
    ),
    "tour": lambda page: page.send("take-tour", stop=0),
    "past": open_a_past,
    "soup": lambda page: open_from_soups(page, "open-soup", number=0, title=""),
    "find": lambda page: open_from_soups(page, "open-find", code="xp2_7"),
}


@pytest.mark.parametrize("way", OTHER_REPLACEMENTS)
def test_each_other_way_of_replacing_the_board_keeps_a_drawing(new_page, way):
    visits = Visits(new_page)
    visits.page.send("open-lexicon", slug="glider")  # A still life would be its own past.
    visits.draw_block()
    OTHER_REPLACEMENTS[way](visits.page)
    visits.no_work_is_lost()
    assert visits.owed and visits.screen not in visits.owed
