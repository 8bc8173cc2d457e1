"""What a pattern says of itself. Playing and editing a script load when first needed."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.parts import Parts
from playlife.app.board.present.presentation import Presentation
from playlife.app.board.tools.toolbox import Toolbox
from playlife.app.messages import present as messages

if TYPE_CHECKING:
    from playlife.app.board.present.editing import ScriptEditing

_EDITS = (
    messages.AddLabel,
    messages.RewordLabel,
    messages.MoveLabel,
    messages.SetCaption,
    messages.AddStep,
    messages.DeleteStep,
    messages.SetLoop,
    messages.SetAutoplay,
)


def attach(parts: Parts, toolbox: Toolbox) -> Presentation:
    presentation = Presentation(parts)

    def rest(_x: float, _y: float) -> None:
        """Presses are the page's to use, or nobody's."""

    def set_manner(sent: messages.SetManner) -> None:
        toolbox.look_on(rest, sent.manner != "watching")
        presentation.set_manner(sent.manner)

    @cache
    def editing() -> "ScriptEditing":
        from playlife.app.board.present.editing import ScriptEditing

        return ScriptEditing(parts)

    parts.channel.on(messages.SetManner, set_manner)
    for kind in _EDITS:
        parts.channel.on(kind, lambda sent: editing().apply(sent))
    return presentation
