"""The flying message. Its work loads when first used."""

from playlife.board.parts import Parts
from playlife.messages.banner import OpenBanner, PreviewBanner


def attach(parts: Parts) -> None:
    def preview(sent: PreviewBanner) -> None:
        from playlife.board.banner import lettering

        parts.channel.send(lettering.preview(sent))

    def launch(sent: OpenBanner) -> None:
        from playlife.board.banner import lettering

        lettering.launch(parts, sent)

    parts.channel.on(PreviewBanner, preview)
    parts.channel.on(OpenBanner, launch)
