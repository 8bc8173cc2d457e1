"""Changes the board to its rule's History form, and back."""

from playlife.app.board.channel import Channel
from playlife.app.board.document.document import Document
from playlife.app.board.rules import forms


def switch_history(document: Document, channel: Channel) -> None:
    """Switch as one undo step, keeping the live cells. Raises PatternError if the rule has no other form."""
    rule = forms.other_form(document.rule)
    document.land_floating()
    cells = document.universe.snapshot().cells
    kept = forms.live_cells(cells, document.rule)
    document.edit(rule=rule, cells=kept)
    if kept == cells:
        channel.notice("The rule is now {rule}.", rule=rule)
    else:
        channel.notice("The rule is now {rule}. Undo brings back the trails and marks.", rule=rule)
