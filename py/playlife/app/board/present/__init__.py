"""A pattern's comments, captions and labels. Playing and editing a script load when first needed."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.board.modes.mode import Mode
from playlife.app.board.present.presentation import Presentation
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


class _CaptionsMode(Mode):
    """The captions editor. The page uses presses to place labels, so the tools must not get them."""

    name = "captions"
    takes_presses = True

    def __init__(self, presentation: Presentation) -> None:
        self._presentation = presentation

    def on_enter(self) -> None:
        self._presentation.set_editing(True)

    def on_leave(self) -> None:
        self._presentation.set_editing(False)


class _PresentMode(Mode):
    """Full screen, for a projector. Presses do not draw."""

    name = "present"
    takes_presses = True

    def __init__(self, presentation: Presentation) -> None:
        self._presentation = presentation

    def on_enter(self) -> None:
        self._presentation.set_editing(False)  # Gives the view back to the script.

    on_leave = on_enter


def attach(context: BoardContext) -> Presentation:
    presentation = Presentation(context)

    @cache
    def editing() -> "ScriptEditing":
        from playlife.app.board.present.editing import ScriptEditing

        return ScriptEditing(context)

    context.modes.offer("captions", lambda: _CaptionsMode(presentation))
    context.modes.offer("present", lambda: _PresentMode(presentation))
    for kind in _EDITS:
        context.channel.on(kind, lambda sent: editing().apply(sent))
    return presentation
