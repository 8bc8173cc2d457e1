"""The lists that Watch and Make open. Each feature wires its own button in Make."""

from collections.abc import Callable

from playlife.app.messages.lexicon import OpenLexicon
from playlife.app.messages.playback import Play, Random
from playlife.app.messages.protocol import Command
from playlife.app.page.shell import popups
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, on_click
from playlife.app.page.shell.lazy import lazy
from playlife.text.slugs import MACHINE


@lazy("playlife.app.page.learn.ways_pictures")
def _with_pictures() -> Callable[[str], None]:
    from playlife.app.page.learn.ways_pictures import add_pictures

    add_pictures()
    return _open


def wire(worker: Connection) -> None:
    def play(opening: Command) -> None:
        worker.send(opening)
        worker.send(Play())

    on_click("hint-watch", lambda: _with_pictures.use(lambda show: show("watch-box")))
    for name in ("hint-make", "show-make"):
        on_click(name, lambda: _with_pictures.use(lambda show: show("make-box")))
    on_click("watch-soup", lambda: play(Random()))
    on_click("watch-machine", lambda: play(OpenLexicon(slug=MACHINE + "turing-machine")))
    for name in ("watch-box", "make-box"):
        popups.close_on_choice(by_id(name))


def _open(name: str) -> None:
    by_id(name).togglePopover(True)
