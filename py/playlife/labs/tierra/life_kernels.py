"""Birth and death: the slicer's ring, and the reaper's queue, whose top is BELOW row 0."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Bytes, Ints, copy
from playlife.labs.tierra import layout as at
from playlife.labs.tierra.bank_kernels import classify, genotype_at, spells, tally
from playlife.labs.tierra.layout import ABOVE, BELOW, LEAST_SIZE, NEXT, PREVIOUS, Machine
from playlife.labs.tierra.memory_kernels import best_fit, claim, hand_over, release

PARASITE_SIZE = 60


@kernel
def creature_at(machine: Machine, who: int) -> Ints:
    return machine.creatures[who * at.CREATURE_WORDS :]


@kernel
def unlink(machine: Machine, who: int, back: int, onward: int) -> None:
    me = creature_at(machine, who)
    creature_at(machine, me[back])[onward] = me[onward]
    creature_at(machine, me[onward])[back] = me[back]


@kernel
def link_before(machine: Machine, who: int, follower: int, back: int, onward: int) -> None:
    me, leader = creature_at(machine, who), creature_at(machine, follower)[back]
    me[back], me[onward] = leader, follower
    creature_at(machine, leader)[onward] = who
    creature_at(machine, follower)[back] = who


@kernel
def swap_with_above(machine: Machine, who: int) -> None:
    above = creature_at(machine, who)[ABOVE]
    unlink(machine, who, ABOVE, BELOW)
    link_before(machine, who, above, ABOVE, BELOW)


@subroutine
def blame(machine: Machine, who: int) -> None:
    me = creature_at(machine, who)
    me[at.ERRORS] = tally(me[at.ERRORS])
    if me[ABOVE] and me[at.ERRORS] >= creature_at(machine, me[ABOVE])[at.ERRORS]:
        swap_with_above(machine, who)


@kernel
def reward(machine: Machine, who: int) -> None:
    me = creature_at(machine, who)
    if me[BELOW] and me[at.ERRORS] <= creature_at(machine, me[BELOW])[at.ERRORS]:
        swap_with_above(machine, me[BELOW])


@kernel
def kill(machine: Machine, who: int) -> None:
    me, state = creature_at(machine, who), machine.state
    release(machine, me[at.START], me[at.SIZE])
    release(machine, me[at.CHILD], me[at.CHILD_SIZE])
    unlink(machine, who, ABOVE, BELOW)
    unlink(machine, who, PREVIOUS, NEXT)
    genotype_at(machine, me[at.GENOTYPE])[at.LIVING] -= 1
    for word in range(at.CREATURE_WORDS):
        me[word] = 0
    me[NEXT], state[at.FREE_ROW] = state[at.FREE_ROW], who
    state[at.POPULATION] -= 1
    state[at.DEATHS] += 1
    if state[at.DEATHS] == at.MILLION:
        state[at.DEATHS], state[at.DEATH_MILLIONS] = 0, tally(state[at.DEATH_MILLIONS])


@subroutine
def make_room(machine: Machine, size: int) -> int:
    """Kill until a block fits, and give its address; -1 if only the running creature is left to kill."""
    start = best_fit(machine, size)
    while start < 0 and machine.state[at.POPULATION] > 1:
        top = machine.creatures[BELOW]
        kill(machine, creature_at(machine, top)[BELOW] if top == machine.state[at.RUNNING] else top)
        start = best_fit(machine, size)
    return start


@subroutine
def bear(machine: Machine, start: int, size: int, mother: int) -> int:
    """Bring a claimed block to life, last in line for both a turn and death. Gives its genotype."""
    state, row = machine.state, classify(machine, start, size, mother)
    who = state[at.FREE_ROW]
    me, genotype = creature_at(machine, who), genotype_at(machine, row)
    state[at.FREE_ROW] = me[NEXT]
    me[at.IP], me[at.START], me[at.SIZE], me[at.GENOTYPE] = start, start, size, row
    hand_over(machine, start, size, who)
    if state[at.POPULATION]:
        link_before(machine, who, state[at.RUNNING], PREVIOUS, NEXT)
    else:
        me[PREVIOUS], me[NEXT], state[at.RUNNING] = who, who, who
    link_before(machine, who, 0, ABOVE, BELOW)
    state[at.POPULATION] += 1
    genotype[at.LIVING] += 1
    genotype[at.BIRTHS] = tally(genotype[at.BIRTHS])
    return row


@subroutine
def allocate(machine: Machine, who: int, size: int) -> bool:
    me = creature_at(machine, who)
    if size < LEAST_SIZE or size > 3 * me[at.SIZE] or size == me[at.CHILD_SIZE]:
        return False
    release(machine, me[at.CHILD], me[at.CHILD_SIZE])
    me[at.CHILD], me[at.CHILD_SIZE] = 0, 0
    start = make_room(machine, size)
    if start < 0:
        return False
    claim(machine, start, size, who)
    me[at.AX], me[at.CHILD], me[at.CHILD_SIZE] = start, start, size
    me[at.WRITES], me[at.LOW], me[at.HIGH] = 0, size, -1
    reward(machine, who)
    return True


@subroutine
def divide(machine: Machine, who: int) -> bool:
    me = creature_at(machine, who)
    start, size, span = me[at.CHILD], me[at.CHILD_SIZE], me[at.HIGH] - me[at.LOW] + 1
    if size == 0 or min(me[at.WRITES], span) < size * 7 // 10 or span < LEAST_SIZE:
        return False
    if machine.state[at.EXACT_ONLY] and not spells(machine, me[at.GENOTYPE], start, size):
        return False
    row = bear(machine, start, size, who)
    if row == me[at.GENOTYPE] and size < PARASITE_SIZE and me[at.BORROWED] > 0:
        genotype_at(machine, row)[at.PARASITIC] = 1
    me[at.GESTATION], me[at.DAUGHTERS] = me[at.EXECUTED], tally(me[at.DAUGHTERS])
    me[at.CHILD], me[at.CHILD_SIZE], me[at.EXECUTED], me[at.BORROWED] = 0, 0, 0, 0
    reward(machine, who)
    return True


@kernel
def inject(machine: Machine, genome: Bytes, size: int, address: int) -> int:
    """Add a founder at a free address, or at -1 wherever room can be made. Gives its address, or -1."""
    start = address if address >= 0 else make_room(machine, size)
    if start >= 0:
        claim(machine, start, size, 0)
        copy(machine.cells[start:], genome, size)
        bear(machine, start, size, 0)
    return start
