"""The board as a link, and the link as a QR code."""

import importlib

from playlife.app.board.context import BoardContext
from playlife.app.board.share.links import BoardLinks
from playlife.app.messages.share import Holds, Link, MakeQr, Qr, Share
from playlife.formats.links.patterns import View
from playlife.text import svg_paths

_QR_MARGIN = 4  # The blank border that the QR standard requires.
_QR_MASK = 2  # Any mask is valid, and trying all eight for the best would stall the board.


def attach(context: BoardContext) -> None:
    context.channel.on(Share, lambda sent: context.channel.send(_link(context, sent.holds)))
    context.channel.on(MakeQr, lambda sent: context.channel.send(_qr_code(sent.link)))


def _link(context: BoardContext, holds: Holds | None) -> Link:
    if lab := context.modes.replacement:
        return Link(fragment=lab.link(), holds="start", choices=[], repeats_run=lab.link_repeats_run)
    context.document.land_floating()
    return BoardLinks(context.document, View(*context.viewport.cells_in_view)).link(holds)


def _qr_code(link: str) -> Qr:
    encoder = importlib.import_module("segno.encoder")  # Comes with the site, as package.json pins it.
    squares = encoder.encode(link, micro=False, mask=_QR_MASK).matrix
    path = svg_paths.filled(squares, _QR_MARGIN, _QR_MARGIN)
    return Qr(link=link, side=len(squares) + 2 * _QR_MARGIN, path=path)
