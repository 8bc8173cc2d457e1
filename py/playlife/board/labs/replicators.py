"""The self-reproduction lab has no exhibit: its machines open on the main board, with room to build in view."""

from dataclasses import replace

from playlife.board.labs.exhibit import Host
from playlife.formats.links import View
from playlife.formats.records import Record
from playlife.labs.replicators import constructor, loop
from playlife.messages.labs.replicators import MachineShown, ShowMachine

_VIEWS = {
    "loop": View(-19, -24, 56, 54),
    "daughter": View(-3, -9, 32, 24),
    "constructor": View(-3, -15, 38, 44),
    "route": View(-6, -16, 38, 30),
}


def receive(action: ShowMachine, host: Host) -> None:
    if action.machine == "route":
        universe = constructor(action.route)
    else:
        universe = constructor() if action.machine == "constructor" else loop()
    host.open_on_board(Record(replace(universe.snapshot(), name=action.title), view=_VIEWS[action.machine]))
    host.send(MachineShown(machine=action.machine))
