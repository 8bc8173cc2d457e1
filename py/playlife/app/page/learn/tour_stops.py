"""Stores which boards are stops of the tour, so that it goes on after Back, a reload or a change of language."""

import json

import js
import jsffi

from playlife.app.messages.files import OpenLink
from playlife.app.messages.learn import RestoreTourStop, TourEnded, TourStopShown
from playlife.app.page.shell import address
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import is_embedded

# A key is this and the board's slot. Its value is the stop and the slot to return to, in JSON.
_PREFIX = "playlife-tour-v1-"


def wire(worker: Connection) -> None:
    def restore(sent: OpenLink) -> None:
        if is_embedded():  # An embedded page never uses storage.
            return
        if stored := js.engine.attempt(js.window, "localStorage.getItem", _PREFIX + sent.slot).value:
            stop, home = json.loads(stored)
            worker.send(RestoreTourStop(slot=sent.slot, stop=stop, home=home))

    worker.on(TourStopShown, _store)
    worker.on(TourEnded, _go_home)
    worker.on_send((OpenLink,), restore)


def _store(sent: TourStopShown) -> None:
    if is_embedded():
        return
    if sent.stop is None:
        js.engine.attempt(js.window, "localStorage.removeItem", _PREFIX + sent.slot)
    else:
        js.engine.attempt(
            js.window, "localStorage.setItem", _PREFIX + sent.slot, json.dumps([sent.stop, sent.home])
        )


def _go_home(sent: TourEnded) -> None:
    """Point this entry of the tab's history at that board, which then opens as it would after Back."""
    js.engine.attempt(
        js.history, "replaceState", jsffi.to_js({"slot": sent.home}), "", address.without_link()
    )
    js.window.dispatchEvent(js.Event.new("popstate"))
