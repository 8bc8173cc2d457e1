"""Follow: keeps a moving or growing pattern in view."""

import time
from typing import Protocol

from playlife.board.channel import Channel
from playlife.board.document.document import Change, Document
from playlife.board.view.navigation import Navigation
from playlife.board.view.viewport import CELL, Scale
from playlife.messages.view import FOLLOWING, Follow
from playlife.quadtree import Rect

_ALL_THE_WAY = 1000
_EASING = 70  # Thousandths of the way left that a frame covers.
_HURRY = 3000  # And so many more for each view's width that light could cross in the frame.
_LEASH = 40  # Per cent of the spare room by which the pattern may lead the camera.
_SLACK = 2 * CELL  # The middle of an oscillator wanders about this much, and should not drag the view along.
_FULLEST = 90  # Per cent of the view that the pattern may take.
_ZOOM_OUT = 0.8
_CHEAP_LOOK = 0.004  # Seconds. Finding the bounds of a larger board is rationed.
_REST_PER_LOOK = 25
_DETAIL = 32  # A pattern is looked at again once light could have crossed this part of it.


class Motion(Protocol):
    running: bool

    @property
    def travelling(self) -> bool:
        """Whether the board is on its way to a generation."""


class Axis:
    """The camera along one axis. Easing twice turns a spaceship's hops into a steady glide."""

    def __init__(self, position: int) -> None:
        self.position = self._lead = self._goal = position

    def aim(self, middle: int, slack: int) -> None:
        self._goal = _within(self._goal, middle, slack)

    def glide(self, thousandths: int) -> None:
        self._lead += (self._goal - self._lead) * thousandths // _ALL_THE_WAY
        self.position += (self._lead - self.position) * thousandths // _ALL_THE_WAY

    def tether(self, middle: int, reach: int) -> None:
        self.position, self._lead = _within(self.position, middle, reach), _within(self._lead, middle, reach)

    @property
    def way_left(self) -> int:
        return max(abs(self._goal - self.position), abs(self._goal - self._lead))


class Follower:
    def __init__(
        self, channel: Channel, document: Document, navigation: Navigation, playback: Motion
    ) -> None:
        self._document, self._viewport, self._playback = document, navigation.viewport, playback
        self._navigation = navigation
        self._calm = self._gliding = False
        self._axes = Axis(0), Axis(0)
        self._scale: Scale | None = None
        self._bounds: Rect | None = None
        self._revision: int | None = None  # At the last look, or None if the next one must not wait.
        self._looked_at = self._generation = 0
        self._next_look = 0.0
        channel.on(Follow, self._switch)
        channel.report(FOLLOWING, lambda: self._viewport.following)
        document.listeners.append(self._notice_change)

    @property
    def pending(self) -> bool:
        return self._viewport.following and (self._gliding or self._look_due())

    def tick(self) -> None:
        if not self._viewport.following or self._playback.travelling:
            return
        if self._look_due():
            self._look()
        generation = self._document.universe.generation
        generations, self._generation = abs(generation - self._generation), generation
        self._gliding = False
        if self._bounds and self._make_room(self._bounds):
            self._move(self._bounds, generations)

    def _switch(self, sent: Follow) -> None:
        self._viewport.following, self._calm = sent.on, sent.calm
        self._revision = self._scale = None
        if sent.on:
            self._navigation.find_pattern()

    def _notice_change(self, event: Change) -> None:
        if event == "replaced":
            self._revision = self._scale = None
        elif event == "edited" and not self._playback.running:
            # Cells must not slide from under the pencil, so an edit is followed only once time moves.
            self._revision, self._bounds, self._gliding = self._document.revision, None, False

    def _look_due(self) -> bool:
        if self._revision is None:
            return True
        passed = abs(self._document.universe.generation - self._looked_at)
        size = max(self._bounds[2:]) if self._bounds else 0
        rested = not self._playback.running or time.perf_counter() >= self._next_look
        return self._revision != self._document.revision and passed >= size // _DETAIL and rested

    def _look(self) -> None:
        began, universe = time.perf_counter(), self._document.universe
        self._bounds = universe.bounds
        self._revision, self._looked_at = self._document.revision, universe.generation
        cost = time.perf_counter() - began
        # A small pattern is cheap whatever a stall makes the clock say.
        small = not self._bounds or max(self._bounds[2:]) < 2 * _DETAIL
        self._next_look = 0 if small or cost < _CHEAP_LOOK else began + _REST_PER_LOOK * cost

    def _make_room(self, bounds: Rect) -> bool:
        """Zoom out until the pattern fits, unless the user has just zoomed in on a part of it."""
        viewport = self._viewport
        if self._scale and viewport.window.scale.zoom > self._scale.zoom and not self._fits(bounds):
            viewport.following = False
            return False
        if not self._fits(bounds):
            viewport.zoom(_ZOOM_OUT)
        if not self._fits(bounds):
            viewport.fit(bounds)
        self._scale = viewport.window.scale
        return True

    def _fits(self, bounds: Rect) -> bool:
        view, taken = self._viewport.picture_in_view, self._viewport.footprint(bounds)
        return 100 * taken.width <= _FULLEST * view.width and 100 * taken.height <= _FULLEST * view.height

    def _move(self, bounds: Rect, generations: int) -> None:
        view, (x, y) = self._viewport.picture_in_view, self._viewport.centre
        if (x, y) != tuple(axis.position for axis in self._axes):
            self._axes = Axis(x), Axis(y)
        # At many generations a frame, the camera hurries in proportion.
        easing = min(_ALL_THE_WAY, _EASING + _HURRY * max(0, generations - 1) // min(view.width, view.height))
        middles, sizes = self._viewport.position_of(bounds), self._viewport.footprint(bounds)[2:]
        for axis, middle, size, room in zip(self._axes, middles, sizes, view[2:], strict=True):
            reach = max(0, room - size) * CELL * _LEASH // 100
            if not self._calm:
                axis.aim(middle, min(_SLACK, reach))
                axis.glide(easing)
                axis.tether(middle, reach)
            elif abs(axis.position - middle) > reach:
                axis.aim(middle, 0)
                axis.tether(middle, 0)
        if (centre := (self._axes[0].position, self._axes[1].position)) != (x, y):
            self._viewport.centre_on(*centre)
        pixels, shrink = self._viewport.window.scale
        self._gliding = max(axis.way_left for axis in self._axes) * pixels > CELL << shrink


def _within(value: int, middle: int, reach: int) -> int:
    return max(middle - reach, min(value, middle + reach))
