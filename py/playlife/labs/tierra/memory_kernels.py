"""Who owns which cells, and the gaps between their blocks."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import copy
from playlife.labs.tierra.layout import CELLS, GAPS, MOST_OWNED, OWNED, Machine


@kernel
def wrap(address: int) -> int:
    if 0 <= address < CELLS:
        return address
    return address % CELLS if address > 0 else CELLS - 1 - ~address % CELLS


@kernel
def best_fit(machine: Machine, size: int) -> int:
    """The start of the smallest gap that holds a block, the lowest on a tie; -1 if there is no room."""
    start, least = -1, CELLS + 1
    if machine.state[OWNED] + size <= MOST_OWNED:
        for place in range(0, 2 * machine.state[GAPS], 2):
            room = machine.gaps[place + 1] - machine.gaps[place]
            if size <= room < least:
                start, least = machine.gaps[place], room
    return start


@kernel
def gaps_up_to(machine: Machine, address: int) -> int:
    """How many gaps start at or before an address."""
    low, high = 0, machine.state[GAPS]
    while low < high:
        middle = (low + high) >> 1
        if machine.gaps[2 * middle] <= address:
            low = middle + 1
        else:
            high = middle
    return low


@subroutine
def insert_gap(machine: Machine, index: int, start: int, end: int) -> None:
    rest = machine.gaps[2 * index :]
    copy(rest[2:], rest, 2 * (machine.state[GAPS] - index))
    rest[0], rest[1] = start, end
    machine.state[GAPS] += 1


@subroutine
def remove_gap(machine: Machine, index: int) -> None:
    rest = machine.gaps[2 * index :]
    machine.state[GAPS] -= 1
    copy(rest, rest[2:], 2 * (machine.state[GAPS] - index))


@kernel
def hand_over(machine: Machine, start: int, size: int, owner: int) -> None:
    for address in range(start, start + size):
        machine.owners[address] = owner


@subroutine
def claim(machine: Machine, start: int, size: int, owner: int) -> None:
    """Take a block that lies within a gap."""
    index = gaps_up_to(machine, start) - 1
    first, end = machine.gaps[2 * index], machine.gaps[2 * index + 1]
    remove_gap(machine, index)
    if start + size < end:
        insert_gap(machine, index, start + size, end)
    if first < start:
        insert_gap(machine, index, first, start)
    hand_over(machine, start, size, owner)
    machine.state[OWNED] += size


@subroutine
def release(machine: Machine, start: int, size: int) -> None:
    if size == 0:
        return
    index, first, end = gaps_up_to(machine, start), start, start + size
    if index < machine.state[GAPS] and machine.gaps[2 * index] == end:
        end = machine.gaps[2 * index + 1]
        remove_gap(machine, index)
    if index > 0 and machine.gaps[2 * index - 1] == first:
        machine.gaps[2 * index - 1] = end
    else:
        insert_gap(machine, index, first, end)
    hand_over(machine, start, size, 0)
    machine.state[OWNED] -= size
