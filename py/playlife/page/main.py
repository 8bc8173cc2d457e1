"""Put the page together."""

from playlife.page import appearance, editing, go_to, keeping, keys, menu, readout, surface, time_travel
from playlife.page.connection import Connection
from playlife.page.notices import Notices
from playlife.page.panel import Panel
from playlife.page.speed import Speed
from playlife.page.transport import Transport


def main() -> None:
    worker = Connection()
    notices = Notices(worker)
    surface.attach(worker)
    appearance.wire(worker)
    readout.show(worker)
    menu.wire()
    for feature in (editing, time_travel, keeping):
        feature.wire(worker, notices)
    go_to.wire(worker)
    keys.wire(worker, Transport(worker), Speed(worker))
    Panel(worker)
    worker.start()
