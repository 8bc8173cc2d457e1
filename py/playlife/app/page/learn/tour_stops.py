"""Stores which boards are stops of the tour, so that it goes on after Back, a reload or a change of language."""

import json

import js
import jsffi

from playlife.app.messages.files import OpenLink
from playlife.app.messages.learn import RestoreTourStop, TourEnded, TourStopShown
from playlife.app.page.shell import address, web_storage
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.web_storage import LOCAL

# A key is this and the board's slot. Its value is the stop and the slot to return to, in JSON.
_PREFIX = "playlife-tour-v1-"


def wire(worker: Connection) -> None:
    def restore(sent: OpenLink) -> None:
        if stored := web_storage.read(LOCAL, _PREFIX + sent.slot):
            stop, home = json.loads(stored)
            worker.send(RestoreTourStop(slot=sent.slot, stop=stop, home=home))

    worker.on(TourStopShown, _store)
    worker.on(TourEnded, _go_home)
    worker.on_send((OpenLink,), restore)


def _store(sent: TourStopShown) -> None:
    web_storage.write(
        LOCAL, _PREFIX + sent.slot, "" if sent.stop is None else json.dumps([sent.stop, sent.home])
    )


def _go_home(sent: TourEnded) -> None:
    """Point this entry of the tab's history at that board, which then opens as it would after Back."""
    js.engine.attempt(
        js.history, "replaceState", jsffi.to_js({"slot": sent.home}), "", address.without_link()
    )
    js.window.dispatchEvent(js.Event.new("popstate"))
