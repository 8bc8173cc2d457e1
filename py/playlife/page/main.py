"""Put the page together."""

from playlife.page import files, go_to, keys, links, menu, pointer, readout, surface, tools
from playlife.page.connection import Connection
from playlife.page.notices import Notices
from playlife.page.panel import Panel
from playlife.page.speed import Speed
from playlife.page.transport import Transport


def main() -> None:
    worker = Connection()
    notices = Notices(worker)
    surface.attach(worker)
    pointer.forward(worker)
    readout.show(worker)
    tools.wire(worker)
    menu.wire()
    files.wire(worker, notices)
    links.wire(worker)
    go_to.wire(worker)
    keys.wire(worker, Transport(worker), Speed(worker))
    Panel(worker)
    worker.start()
