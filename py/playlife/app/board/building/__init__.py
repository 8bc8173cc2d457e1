"""Help with placing a part exactly: coordinates, a typed position, paths, a preview, and glider collisions."""

from dataclasses import replace

from playlife.app.board.building.coordinates import Coordinates
from playlife.app.board.building.paths import Paths
from playlife.app.board.building.position import Positioner
from playlife.app.board.building.preview import Preview
from playlife.app.board.parts import Parts
from playlife.app.board.tools.tool_state import ToolState
from playlife.app.messages.building import OpenCollision
from playlife.app.speed_notch import Notch
from playlife.catalogue.lexicon.collisions import diagram
from playlife.formats.records.boards import Record

_COLLISION_SPEED = Notch.nearest(rate=10)  # Slow enough to watch.


def attach(parts: Parts, tool_state: ToolState) -> None:
    def open_collision(sent: OpenCollision) -> None:
        parts.opener.open(Record(replace(diagram(sent.slug).pattern, name=sent.name)))
        parts.playback.suit_speed(_COLLISION_SPEED)
        if sent.play and not parts.preferences.reduced_motion:
            parts.playback.play()

    preview = Preview(parts, tool_state)
    for guide in (preview, Paths(parts, tool_state)):
        parts.frame_tasks.append(guide)
        parts.screen.layers.append(guide)
    Coordinates(parts, tool_state)
    Positioner(parts, tool_state, preview)
    parts.channel.on(OpenCollision, open_collision)
