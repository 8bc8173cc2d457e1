"""Frames of a Lexicon entry for the picker, run apart from the board."""

from playlife.app.board.channel import Channel
from playlife.app.messages.lexicon import THUMBNAIL, AskFrame, Frame
from playlife.catalogue.lexicon.collisions import diagram
from playlife.engine import Simulation
from playlife.text import svg_paths

_MARGIN = 6  # Cells, for phases that are larger than the diagram.
_ROOM_TO_GROW = 40
_LARGEST_CELL = 12
_SMALLEST_CELL_WITH_GAP = 4


class Previews:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._slug = ""
        self._universe: Simulation | None = None

    def send_frame(self, message: AskFrame) -> None:
        entry, generation = diagram(message.slug), message.generation
        if entry.kind == "still life":
            return
        universe = self._universe
        if not universe or entry.slug != self._slug or universe.generation > generation:
            universe = self._universe = Simulation(entry.pattern, algorithm="tiles")
            self._slug = entry.slug
        universe.advance(generation - universe.generation)

        side = max(entry.width, entry.height) + _MARGIN
        if entry.kind not in ("oscillator", "spaceship"):
            side = max(side, _ROOM_TO_GROW)
        size = min(max(THUMBNAIL // side, 1), _LARGEST_CELL)
        side = THUMBNAIL // size
        left, top = (entry.width - side) // 2, (entry.height - side) // 2
        if entry.kind in ("spaceship", "puffer", "rake") and entry.period and entry.displacement:
            dx, dy = (round(each * generation / entry.period) for each in entry.displacement)
            left, top = left + dx, top + dy

        gap = int(size >= _SMALLEST_CELL_WITH_GAP)
        inset = (THUMBNAIL - side * size + gap) // 2
        stroke = size - gap
        path = svg_paths.stroked(universe.sample(left, top, side, side, 0), inset, inset + stroke / 2, size)
        self._channel.send(Frame(slug=entry.slug, generation=generation, path=path, stroke=stroke, gap=gap))
