"""A seeded walk through the real page, in a profile on disk. No step loses work, and Save gives what is shown.

PLAYLIFE_WALKS=20 takes that many walks in place of one.
"""

import os
import random

import pytest
from playwright.sync_api import expect

from e2e.actions import cells, follow, spot
from playlife import formats
from playlife.formats.links.patterns import parse_link
from playlife.formats.records.exports import read_export

LINKS = ["#rle=2o$2o!", "#lexicon=blinker", "#rle=bo$2bo$3o!", "#machine=spacefiller"]


class Walk:
    """Buttons are found by id, since the language changes on the way."""

    def __init__(self, visit, seed):
        self.visit, self.chance = visit, random.Random(seed)
        self.drawings, self.captions = [], []
        self.app = visit("#rle=2o$2o!")
        self.places = self.chance.sample(
            [(x + 0.5, y + 0.5) for x in range(-16, -6) for y in range(-9, 9)], 60
        )
        self.shown = self.saved()

    @property
    def page(self):
        return self.app.page

    def download(self, button):
        self.page.wait_for_timeout(110)  # Chromium drops downloads that come at over ten a second.
        with self.page.expect_download() as download:
            self.page.click(button)
        return download.value.path().read_bytes()

    def saved(self):
        pattern = formats.read(self.download("#save"))
        return pattern.generation, cells(pattern)

    def from_menu(self, button):
        self.page.click("#more")
        self.page.click(button)

    def note_drawing(self):
        """It takes the place of the one that it was drawn on."""
        drawn = self.saved()
        self.drawings = [each for each in self.drawings if each != self.shown] + ([drawn] if drawn[1] else [])

    def draw(self):
        self.page.click("#tool-draw")
        self.page.mouse.click(*spot(self.app, *self.places.pop()))
        if self.saved() != self.shown:  # The cells may be too small to draw on.
            self.note_drawing()

    def paste_and_reload(self):
        self.page.click("#show-open")
        self.page.click("#paste")
        self.page.fill("#paste-text", f"{self.chance.randrange(5, 30)}o!")
        self.page.click("#add-pasted")
        expect(self.page.locator("#place")).to_be_visible()
        self.reload()
        self.page.click("#place")
        if self.saved() != self.shown:
            self.note_drawing()

    def caption(self):
        words = f"Caption {len(self.captions)}."
        self.from_menu("#edit-captions")
        self.page.fill("#caption-field", words)
        self.page.click("#add-step")
        expect(self.page.locator("#caption-field")).to_have_value("")
        self.page.click("#captions-done")
        self.captions.append(words)

    def go_to(self):
        generation = self.chance.randrange(30)
        self.page.click("#generation-button")
        self.page.fill("#go-to-text", str(generation))
        self.page.keyboard.press("Enter")
        self.page.wait_for_function(
            """target => generation.dataset.value == target || document.getElementById("go-to-problem").textContent""",
            arg=generation,
        )
        self.page.keyboard.press("Escape")

    def step(self):
        self.page.click("#step")
        self.app.expect(generation=self.shown[0] + 1)

    def step_back(self):
        if self.page.is_enabled("#step-back"):
            self.page.click("#step-back")
            self.app.expect(generation=self.shown[0] - 1)

    def reset(self):
        self.page.click("#reset")

    def clear(self):
        self.page.click("#clear")
        self.app.expect(population=0)

    def follow(self, link):
        follow(self.app, link)
        if self.page.get_attribute("#play-icon", "href").endswith("pause"):
            self.page.click("#play")

    def open_link(self):
        self.follow(self.chance.choice([link for link in LINKS if not self.page.url.endswith(link)]))

    def open_and_undo(self):
        self.open_link()
        self.page.click("#undo")
        assert self.saved() == self.shown

    def open_and_go_back(self):
        self.open_link()
        self.page.go_back()
        self.expect_same_board()

    def open_own_link(self):
        self.page.click("#share")
        expect(self.page.locator("#share-url")).not_to_have_value("")
        address = self.page.input_value("#share-url")
        link = "#" + address.partition("#")[2]
        self.page.keyboard.press("Escape")
        if (pattern := parse_link(address).pattern) and not self.page.url.endswith(link):
            assert (pattern.generation, cells(pattern)) == self.shown
            self.follow(link)
            self.expect_same_board()

    def visit_a_lab(self):
        self.page.click("#tab-labs")
        self.page.click(f"[data-lab={self.chance.choice(['wolfram', 'matrix'])}]")
        expect(self.page.locator("#leave-lab")).to_be_visible()
        self.page.click("#step")
        self.page.click("#leave-lab")
        self.expect_same_board()

    def reload(self):
        self.page.reload()
        self.app.wait_until_ready()
        self.app.expect(generation=self.shown[0], population=len(self.shown[1]))

    def change_language(self):
        with self.page.expect_navigation():
            self.from_menu("#switch-language")
        self.page.wait_for_function("document.documentElement.dataset.engine == 'ready'")
        self.expect_same_board()

    def expect_same_board(self):
        self.app.expect(generation=self.shown[0], population=len(self.shown[1]))
        assert self.saved() == self.shown

    def check(self):
        self.shown = generation, live = self.saved()
        self.app.expect(generation=generation, population=len(live))
        if not (self.drawings or self.captions):
            return
        self.page.click("#tab-mine")
        records = [each.record for each in read_export(self.download("#mine-export")).boards]
        patterns = [
            each for record in records for each in (record.pattern, record.start, *record.edits) if each
        ]
        stored = [(pattern.generation, cells(pattern)) for pattern in patterns]
        assert [drawing for drawing in self.drawings if drawing not in stored] == []
        comments = " ".join(line for record in records for line in record.pattern.comments)
        assert [words for words in self.captions if words not in comments] == []


STEPS = [
    *["draw"] * 5,
    *["go_to", "step", "step_back"] * 2,
    *["paste_and_reload", "caption", "reset", "clear", "visit_a_lab", "reload", "change_language"],
    *["open_link", "open_and_undo", "open_and_go_back", "open_own_link"],
]


@pytest.mark.parametrize("seed", range(int(os.environ.get("PLAYLIFE_WALKS", 1))))
def test_no_step_loses_work(visit_on_disk, seed):
    walk = Walk(visit_on_disk, seed)
    for step in ["draw", *walk.chance.sample(STEPS, len(STEPS))]:
        print(step)
        getattr(walk, step)()
        walk.check()
