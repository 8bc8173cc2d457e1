"""Help with placing a part exactly: coordinates, a typed position, paths, a preview, and glider collisions."""

from dataclasses import replace

from playlife.app.board.building.coordinates import Coordinates
from playlife.app.board.building.paths import Paths
from playlife.app.board.building.position import Positioner
from playlife.app.board.building.preview import Preview
from playlife.app.board.context import BoardContext
from playlife.app.board.tools.tool_state import ToolState
from playlife.app.messages.building import OpenCollision
from playlife.app.speed_notch import Notch
from playlife.catalogue.lexicon.collisions import diagram
from playlife.formats.records.boards import Record

_COLLISION_SPEED = Notch.nearest(rate=10)  # Slow enough to watch.


def attach(context: BoardContext, tool_state: ToolState) -> None:
    def open_collision(sent: OpenCollision) -> None:
        context.opener.open(Record(replace(diagram(sent.slug).pattern, name=sent.name)))
        context.playback.suit_speed(_COLLISION_SPEED)
        if sent.play and not context.preferences.reduced_motion:
            context.playback.play()

    preview = Preview(context, tool_state)
    for guide in (preview, Paths(context, tool_state)):
        context.frame_tasks.append(guide)
        context.screen.layers.append(guide)
    Coordinates(context, tool_state)
    Positioner(context, tool_state, preview)
    context.channel.on(OpenCollision, open_collision)
