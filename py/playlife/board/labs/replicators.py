"""The self-reproduction lab has no exhibit: its machines open on the main board, with room to build in view."""

from dataclasses import replace

from playlife.board.channel import Message
from playlife.board.labs.exhibit import Host
from playlife.formats.links import View, write_link
from playlife.labs.replicators import constructor, loop

_VIEWS = {
    "loop": View(-19, -24, 56, 54),
    "daughter": View(-3, -9, 32, 24),
    "constructor": View(-3, -15, 38, 44),
    "route": View(-6, -16, 38, 30),
}


def receive(action: str, message: Message, host: Host) -> None:
    """Answers with a link, which carries a view as well as the cells."""
    if action == "route":
        universe = constructor(message["route"])
    else:
        universe = constructor() if action == "constructor" else loop()
    machine = replace(universe.snapshot(), name=message["title"])  # In the page's language.
    host.send("machine", name=action, link="#" + write_link(machine, _VIEWS[action]))
