"""Moves the camera to keep a running pattern in view."""

import time
from typing import Protocol

import numpy as np

from playlife.app.board.channel import Channel
from playlife.app.board.document.document import Change, Document
from playlife.app.board.preferences import UserPreferences
from playlife.app.board.view.navigation import Navigation
from playlife.app.messages.view import FOLLOWING, Follow
from playlife.motion.action import LARGEST, NOTHING, ActionTracker
from playlife.motion.bitboard import Bitboard
from playlife.motion.camera import CELL, DETAIL, Camera
from playlife.quadtree import Rect
from playlife.render.viewport import Framing, Scale
from playlife.rules import ParsedRule

_CHEAP_MEASUREMENT = 0.004  # Seconds. If measuring the pattern takes longer, it is done less often.
_REST_PER_MEASUREMENT = 25
# Cells. Measuring more would cause a stutter, so larger patterns are tracked only under Follow.
_MOST_TRACKED = 200_000


class PlaybackState(Protocol):
    """What the follower needs to know about playback."""

    running: bool

    @property
    def seeking(self) -> bool:
        """Whether the board is on its way to a generation."""


class Follower:
    """Keeps the pattern in view.

    By default it tracks the active region, until the user moves the view. Follow tracks every cell.
    """

    def __init__(
        self,
        channel: Channel,
        document: Document,
        navigation: Navigation,
        playback: PlaybackState,
        preferences: UserPreferences,
    ) -> None:
        self._document, self._viewport, self._playback = document, navigation.viewport, playback
        self._navigation, self._preferences = navigation, preferences
        self.camera = Camera(self._viewport)
        self._watched: tuple[Framing, ActionTracker] | None = None
        self._gliding = False
        self._scale: Scale | None = None
        self._open_area = self._viewport.open_area
        self._tracked: Rect | None = None  # The cells to keep in view.
        self._size = 0  # The longer side of the area that was last measured.
        self._revision: int | None = None  # The revision when last measured. None forces a new measurement.
        self._measured_at = self._generation = 0
        self._next_measurement = 0.0
        channel.on(Follow, self._switch)
        channel.report(FOLLOWING, lambda: self._viewport.following)
        document.listeners.append(self._notice_change)

    @property
    def action(self) -> ActionTracker | None:
        """The tracker of the active region, if any. A new one is made whenever the view is fitted again."""
        framing = self._viewport.watching
        if framing and (not self._watched or self._watched[0] is not framing):
            self._watched = framing, ActionTracker(framing.cells, fitted=framing.whole)
            self._revision, self.camera = None, Camera(self._viewport)
            self.camera.chasing = self._viewport.following
        return self._watched[1] if framing and self._watched else None

    @property
    def pending(self) -> bool:
        resized = self._open_area != self._viewport.open_area
        return self._active and (self._gliding or resized or self._measurement_due())

    def tick(self) -> None:
        viewport = self._viewport
        if self._playback.seeking:
            return
        generation = self._document.universe.generation
        generations, self._generation = abs(generation - self._generation), generation
        if viewport.held and self._playback.running:  # The user is editing a running board, so stop tracking.
            viewport.watching = None
        if generations:
            viewport.let_run()
        resized, self._open_area = self._open_area != viewport.open_area, viewport.open_area
        self._gliding = False
        if not self._active:
            return
        if self._measurement_due():
            self._measure()
        if self._tracked and not viewport.framed:
            self._move_camera(self._tracked, generations, resized)

    @property
    def _active(self) -> bool:
        action = self.action
        return self._viewport.following or bool(
            action and action.focus != NOTHING and not self._viewport.held
        )

    def _switch(self, sent: Follow) -> None:
        self.camera = Camera(self._viewport)
        if self._viewport.directed:
            self._viewport.pan(0, 0)  # A pan of nothing takes the camera away from a script.
        self._viewport.following = self.camera.chasing = sent.on
        self._viewport.watching = self._revision = self._scale = None
        if sent.on:
            self._viewport.let_run()
            self._navigation.find_pattern()

    def _notice_change(self, event: Change) -> None:
        if event == "replaced":
            self._revision = self._scale = None
            self._generation = self._document.universe.generation
        elif event == "edited" and not self._playback.running:
            # Keep the view still while the user draws. Tracking resumes when the board runs.
            self._revision, self._tracked, self._gliding = self._document.revision, None, False

    def _measurement_due(self) -> bool:
        if self._revision is None:
            return True
        passed = abs(self._document.universe.generation - self._measured_at)
        rested = not self._playback.running or time.perf_counter() >= self._next_measurement
        wait = max(self._size // DETAIL, self._clearance() // 2)
        return self._revision != self._document.revision and passed >= wait and rested

    def _clearance(self) -> int:
        """The cells between the tracked area and the edge of a still view.

        Crossing them takes as many generations.
        """
        if not self._tracked or self.camera.chasing:
            return 0
        view, taken = self._viewport.picture_in_view, self._viewport.footprint(self._tracked)
        return min(taken.x - view.x, taken.y - view.y, view.right - taken.right, view.bottom - taken.bottom)

    def _measure(self) -> None:
        began, universe, action = time.perf_counter(), self._document.universe, self.action
        if self._viewport.following or not action:
            self._tracked = universe.bounds
        elif universe.population > _MOST_TRACKED:
            self._tracked, action.focus = None, NOTHING
        else:
            box = action.look(universe.bounds, _counts(self._document.rule), self._read)
            self._tracked = Rect(*box) if box else None
        self._size = max(self._tracked[2:]) if self._tracked else 0
        # Escaping ships make measuring slower, so count them in the size.
        if self._tracked and (bounds := universe.bounds):
            self._size = max(self._size, min(max(bounds[2:]), LARGEST))
        self._revision, self._measured_at = self._document.revision, universe.generation
        cost = time.perf_counter() - began
        # Never throttle a small pattern, even if an unrelated stall made this measurement look slow.
        small = self._tracked and self._size < 2 * DETAIL and universe.population < DETAIL**2
        self._next_measurement = (
            0 if small or cost < _CHEAP_MEASUREMENT else began + _REST_PER_MEASUREMENT * cost
        )

    def _read(self, board: Bitboard) -> int:
        states = self._document.universe.sample(*board.area, 0)
        return int.from_bytes(np.packbits(states, bitorder="little").tobytes(), "little")

    def _move_camera(self, cells: Rect, generations: int, resized: bool) -> None:
        viewport = self._viewport
        size = viewport.footprint(cells)[2:]
        zoomed_in = self._scale and viewport.window.scale.zoom > self._scale.zoom
        # The user zoomed in on a part, which ends Follow.
        if viewport.following and zoomed_in and not self.camera.fits(size):
            viewport.following = False
            return
        if resized:
            self.camera.use_room(size)
        self.camera.keep(viewport.position_of(cells), size, generations, self._preferences.reduced_motion)
        self._scale = pixels, shrink = viewport.window.scale
        self._gliding = self.camera.way_left * pixels > CELL << shrink


def _counts(rule: ParsedRule) -> tuple[frozenset[int], frozenset[int]] | None:
    """Return the birth and survival counts if a `Bitboard` can run the rule, or else None."""
    counts = rule.transition.counts
    if counts and not counts.neighbourhood and 0 not in counts.birth:
        return counts.birth, counts.survival
    return None
