"""Any run of edits, moves through time, undos and redos matches a model that keeps every generation whole."""

from typing import NamedTuple

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

import naive
from playlife.app.board.document import checkpoints
from playlife.app.board.endings import EndingWatcher
from playlife.quadtree import Rect
from playlife.rules import LIFE

PATTERNS = {
    "bo$2bo$3o!": {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)},
    "b2o$2o$bo!": {(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)},
}
CELLS = st.tuples(st.integers(-3, 4), st.integers(-3, 4))
SIDES = st.integers(2, 5)


class Film(NamedTuple):
    frames: tuple = (frozenset(),)
    edits: frozenset = frozenset()
    at: int = 0
    origin: int = 0

    @property
    def cells(self):
        return self.frames[self.at]

    def showing(self, cells, at):
        """The film cut off at a new frame."""
        edits = frozenset(edit for edit in self.edits if edit < at)
        return self._replace(frames=(*self.frames[:at], frozenset(cells)), edits=edits, at=at)

    def edited(self, cells):
        film = self.showing(cells, self.at)
        return film._replace(edits=film.edits | {self.at})

    def run(self, generations):
        film = self
        for at in range(self.at + 1, self.at + 1 + generations):
            if at == len(film.frames) or at in film.edits:
                film = film.showing(naive.step(film.cells, LIFE), at)
            film = film._replace(at=at)
        return film

    def sought(self, at):
        known = min(at, len(self.frames) - 1)
        return self._replace(at=known).run(at - known)


class Session(RuleBasedStateMachine):
    def __init__(self, page):
        super().__init__()
        self.page, self.film, self.done, self.undone = page, Film(), [], []

    def change(self, film):
        self.done.append(self.film)
        self.film, self.undone = film, []

    def edit(self, cells):
        if cells != self.film.cells:
            self.change(self.film.edited(cells))

    def drag(self, tool, *cells):
        self.page.context.viewport.fit(Rect(0, 0, 1, 1))
        self.page.send("tool", tool=tool)
        self.page.drag(*(self.page.at(*cell) for cell in cells))

    def with_selection(self, corner, width, height, kind, **fields):
        """Gives the live cells that were selected."""
        rect = Rect(*corner, width, height)
        self.drag("select", corner, (rect.right - 1, rect.bottom - 1))
        self.page.send(kind, **fields)
        self.page.send("tool", tool="draw")
        return {cell for cell in self.film.cells if rect.holds(*cell)}

    @rule(first=CELLS, length=st.integers(1, 5))
    def stroke(self, first, length):
        row = [(first[0] + step, first[1]) for step in range(length)]
        self.drag("draw", *row)
        cells = self.film.cells
        self.change(self.film.edited(cells - set(row) if first in cells else cells | set(row)))

    @rule(cell=CELLS)
    def stroke_that_becomes_a_pinch(self, cell):
        self.page.context.viewport.fit(Rect(0, 0, 1, 1))
        x, y = self.page.at(*cell)
        for phase, finger, across in (
            ("down", 1, 0),
            ("move", 1, 40),
            ("down", 2, 99),
            ("up", 2, 99),
            ("up", 1, 40),
        ):
            self.page.pointer(phase, x + across, y, id=finger, kind="touch")

    @rule(corner=CELLS, width=SIDES, height=SIDES, inside=st.booleans())
    def clear_selection(self, corner, width, height, inside):
        held = self.with_selection(corner, width, height, "clear-inside" if inside else "clear-outside")
        self.edit(self.film.cells - held if inside else held)

    @rule(corner=CELLS, width=SIDES, height=SIDES)
    def flip_selection(self, corner, width, height):
        held = self.with_selection(corner, width, height, "flip", axis="x")
        self.edit(self.film.cells - held | {(2 * corner[0] + width - 1 - x, y) for x, y in held})

    @rule(corner=CELLS, width=SIDES, height=SIDES, dy=st.sampled_from([-1, 1]))
    def move_selection(self, corner, width, height, dy):
        held = self.with_selection(corner, width, height, "nudge", dx=0, dy=dy)
        self.edit(self.film.cells - held | {(x, y + dy) for x, y in held})

    @rule(presses=st.integers(1, 4))
    def step(self, presses):
        for _ in range(presses):
            self.page.send("step")
            self.change(self.film.run(1))

    @rule(frames=st.integers(1, 20))
    def play(self, frames):
        before = self.page.generation
        self.page.send("play")
        self.page.run(frames / 60)
        self.page.send("pause")
        self.change(self.film.run(self.page.generation - before))

    @rule(presses=st.integers(1, 4))
    def step_back(self, presses):
        for _ in range(presses):
            self.page.send("step-back")
            if self.film.at:
                self.change(self.film.sought(self.film.at - 1))

    @precondition(lambda self: len(self.film.frames) > 1)
    @rule(places=st.lists(st.integers(0, 999), min_size=1, max_size=3))
    def scrub(self, places):
        notches = [place % len(self.film.frames) for place in places]
        for index, notch in enumerate(notches):
            self.page.scrub(notch, dragging=index > 0)
        self.change(self.film.sought(notches[-1]))

    @rule(at=st.integers(0, 30))
    def go_to(self, at):
        self.page.go_to(str(self.film.origin + at))
        if at != self.film.at:
            self.change(self.film.sought(at))

    @rule()
    def clear(self):
        self.page.send("clear")
        if self.film.frames != Film().frames or self.film.origin:
            self.change(Film())

    @rule()
    def reset(self):
        self.page.send("reset")
        if self.film.at:
            self.change(Film(self.film.frames[:1], origin=self.film.origin))

    @rule(rle=st.sampled_from(list(PATTERNS)), origin=st.sampled_from([0, 10**12 + 1]))
    def load(self, rle, origin):
        self.page.paste(f"#CXRLE Pos=0,0 Gen={origin}\nx = 3, y = 3\n{rle}")
        self.change(Film((frozenset(PATTERNS[rle]),), origin=origin))

    @rule(presses=st.integers(1, 3))
    def undo(self, presses):
        self.shift("undo", presses, self.done, self.undone)

    @rule(presses=st.integers(1, 3))
    def redo(self, presses):
        self.shift("redo", presses, self.undone, self.done)

    def shift(self, kind, presses, source, sink):
        for _ in range(presses):
            self.page.send(kind)
            if source:
                sink.append(self.film)
                self.film = source.pop()

    @invariant()
    def matches(self):
        film, page, document = self.film, self.page, self.page.context.document
        assert {(x, y) for x, y, _ in document.universe.cells().tolist()} == film.cells
        assert (page.generation, page.population) == (film.origin + film.at, len(film.cells))
        assert page.status["timeline"][2:] == (str(film.at), str(len(film.frames) - 1))
        possible = [page.status[field] for field in ("can_undo", "can_redo", "can_step_back")]
        assert possible == [bool(self.done), bool(self.undone), film.at > 0]
        assert not page.said("error")
        counts = dict(enumerate(map(len, film.frames), film.origin))
        samples = dict(document.populations.samples)
        assert samples.items() <= counts.items()
        assert document.populations.skipped or samples == counts


def test_any_session_matches_the_model(new_page, monkeypatch):
    # Checkpoints at every chance, and room for few, so that they are both used and thinned.
    monkeypatch.setattr(checkpoints.Schedule, "due", lambda *_: True)
    monkeypatch.setattr(checkpoints, "_MOST_CHECKPOINTS", 4)
    # A run that stops by itself when its board dies is tested with the endings.
    monkeypatch.setattr(EndingWatcher, "tick", lambda _: None)
    seeded = settings(max_examples=60, stateful_step_count=40, derandomize=True, deadline=None, database=None)
    run_state_machine_as_test(lambda: Session(new_page()), settings=seeded)
