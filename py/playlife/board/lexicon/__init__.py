"""Opening the Lexicon's entries. Their previews load when first used."""

from functools import cache
from typing import TYPE_CHECKING

from playlife import lexicon
from playlife.board.parts import Parts
from playlife.formats.records import Record
from playlife.messages.lexicon import AskFrame, OpenLexicon

if TYPE_CHECKING:
    from playlife.board.lexicon.previews import Previews


def attach(parts: Parts) -> None:
    @cache
    def previews() -> "Previews":
        from playlife.board.lexicon.previews import Previews

        return Previews(parts.channel)

    parts.channel.on(OpenLexicon, lambda sent: parts.opener.open(entry_record(sent.slug)))
    parts.channel.on(AskFrame, lambda sent: previews().send_frame(sent))


def entry_record(name: str) -> Record:
    entry = lexicon.get(name)
    return Record(entry.pattern, slug=entry.slug)
