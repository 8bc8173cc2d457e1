"""Put the page together."""

from playlife import messages
from playlife.page import (
    appearance,
    banner,
    editing,
    go_to,
    inspecting,
    keeping,
    keys,
    learning,
    menu,
    panel,
    popups,
    readout,
    rules,
    shortcuts,
    surface,
    time_travel,
)
from playlife.page.connection import Connection
from playlife.page.dom import by_id
from playlife.page.narration import Narration
from playlife.page.notices import Notices
from playlife.page.picker import Picker
from playlife.page.speed import Speed
from playlife.page.transport import Transport


def main() -> None:
    worker = Connection()
    notices = Notices(worker)
    surface.attach(worker)
    Transport(worker)
    shortcuts.wire(worker, Speed(worker))
    appearance.wire(worker)
    readout.show(worker)
    Narration(worker)
    menu.wire()
    popups.wire()
    for feature in (time_travel, editing, keeping, inspecting, learning, banner):
        feature.wire(worker, notices)
    go_to.wire(worker)
    rules.wire(worker)
    keys.wire()
    _offer_lexicon(worker)
    panel.wire()
    worker.start()


def _offer_lexicon(worker: Connection) -> None:
    def choose(slug: str) -> None:
        picker.mark(slug)
        worker.send(messages.OPEN_LEXICON, slug=slug)
        panel.close_sheet()

    picker = Picker(by_id("picker"), choose)
    worker.on_status("slug", picker.mark)
