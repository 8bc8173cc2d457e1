"""Opening the Lexicon's entries and the famous machines. Previews and machines load when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife.app.board.context import BoardContext
from playlife.app.entry_speed import speed_for
from playlife.app.messages.lexicon import AskFrame, OpenLexicon
from playlife.app.speed_notch import Notch
from playlife.catalogue import lexicon
from playlife.catalogue.links import entry_record
from playlife.errors import PatternError

if TYPE_CHECKING:
    from playlife.app.board.lexicon.previews import Previews


def attach(context: BoardContext) -> None:
    @cache
    def previews() -> "Previews":
        from playlife.app.board.lexicon.previews import Previews

        return Previews(context.channel)

    context.opener.listeners.append(lambda record, _: context.playback.suit_speed(_speed_for(record.slug)))
    context.channel.on(OpenLexicon, lambda sent: context.opener.open(entry_record(sent.slug)))
    context.channel.on(AskFrame, lambda sent: previews().send_frame(sent))


def _speed_for(slug: str) -> Notch | None:
    try:
        return speed_for(lexicon.get(slug)) if slug else None
    except PatternError:  # A machine's tour sets its speed, and an imported record may name anything.
        return None
