"""The 32 instructions, and the slicer that shares them out."""

from playlife.compiler import kernel
from playlife.compiler.language import Ints
from playlife.labs.tierra import layout as at
from playlife.labs.tierra.bank_kernels import tally
from playlife.labs.tierra.layout import AX, BX, CX, DX, SP, STACK, STACK_DEPTH, Machine
from playlife.labs.tierra.life_kernels import allocate, blame, creature_at, divide
from playlife.labs.tierra.memory_kernels import wrap
from playlife.labs.tierra.random_kernels import below, cosmic_ray, interval, plan_flaw
from playlife.labs.tierra.search_kernels import BACKWARD, FORWARD, OUTWARD, search, template_length


@kernel
def push(me: Ints, value: int) -> None:
    me[SP] = me[SP] + 1 if me[SP] < STACK_DEPTH - 1 else 0
    me[STACK + me[SP]] = value


@kernel
def pop(me: Ints) -> int:
    value = me[STACK + me[SP]]
    me[SP] = me[SP] - 1 if me[SP] else STACK_DEPTH - 1
    return value


@kernel
def calculate(me: Ints, opcode: int, flaw: int) -> None:
    """The instructions that touch only registers and the stack."""
    if opcode >= at.PUSH_A:
        if opcode < at.POP_A:
            push(me, me[opcode - at.PUSH_A] + flaw)
        elif opcode < at.JMPO:
            me[opcode - at.POP_A] = pop(me) + flaw
        elif opcode == at.MOV_DC:
            me[DX] = me[CX] + flaw
        else:
            me[BX] = me[AX] + flaw
    elif opcode >= at.DEC_C:
        me[CX] += flaw + (1 if opcode == at.INC_C else -1)
    elif opcode >= at.INC_A:
        me[opcode - at.INC_A] += 1 + flaw
    elif opcode == at.NOT0:
        me[CX] ^= 1 + flaw
    elif opcode == at.SHL:
        me[CX] <<= 1 + flaw
    elif opcode == at.ZERO:
        me[CX] = flaw
    elif opcode == at.SUB_CAB:
        me[CX] = me[AX] - me[BX] + flaw
    else:
        me[AX] = me[AX] - me[CX] + flaw


@kernel
def copy_cell(machine: Machine, who: int, ip: int, flaw: int) -> bool:
    me, state = creature_at(machine, who), machine.state
    target, source = wrap(me[AX] + flaw), wrap(me[BX])
    owner, host = machine.owners[target], machine.owners[ip]
    if target == source or (owner != 0 and owner != who):
        return False
    machine.cells[target] = machine.cells[source]
    state[at.SLIP_IN] -= 1
    if state[at.SLIP_IN] == 0:
        if state[at.SLIP_MEAN]:
            machine.cells[target] ^= 1 << below(state, 5)
        state[at.SLIP_IN] = interval(state, state[at.SLIP_MEAN])
    offset = target - me[at.CHILD]
    if 0 <= offset < me[at.CHILD_SIZE]:
        me[at.WRITES] = tally(me[at.WRITES])
        me[at.LOW], me[at.HIGH] = min(me[at.LOW], offset), max(me[at.HIGH], offset)
    me[at.BORROWED] += 1 if host != 0 and host != who else -1
    return True


@kernel
def follow_template(machine: Machine, who: int, opcode: int, ip: int, flaw: int) -> int:
    """Jumps, calls and address searches. Gives the next `ip`."""
    me, length = creature_at(machine, who), template_length(machine.cells, ip)
    after = wrap(ip + 1 + length)
    if length == 0:
        if opcode == at.CALL:
            push(me, after + flaw)
        return me[BX] + flaw if opcode < at.CALL else after
    ways = FORWARD if opcode == at.ADRF else OUTWARD
    if opcode == at.JMPB or opcode == at.ADRB:
        ways = BACKWARD
    found = search(machine.cells, ip, length, ways, machine.state[at.REACH])
    if found < 0:
        blame(machine, who)
        return after
    if opcode >= at.ADRO:
        me[AX], me[CX] = found + flaw, length
        return after
    if opcode == at.CALL:
        push(me, after)
    return found + flaw


@kernel
def execute(machine: Machine, who: int, ip: int, flaw: int) -> int:
    """One instruction. Gives the next `ip`, which may lie outside the soup."""
    me, opcode, worked = creature_at(machine, who), machine.cells[ip], True
    if opcode <= at.NOP1:
        return ip + 1
    if opcode == at.IFZ:
        return ip + 2 if me[CX] else ip + 1
    if opcode < at.JMPO or at.MOV_DC <= opcode <= at.MOV_BA:
        calculate(me, opcode, flaw)
    elif opcode == at.MOVII:
        worked = copy_cell(machine, who, ip, flaw)
    elif opcode == at.RET:
        return pop(me) + flaw
    elif opcode < at.MAL:
        return follow_template(machine, who, opcode, ip, flaw)
    elif opcode == at.MAL:
        worked = allocate(machine, who, me[CX] + flaw)
    else:
        worked = divide(machine, who)
    if not worked:
        blame(machine, who)
    return ip + 1


@kernel
def refresh_reach(machine: Machine) -> None:
    total, who = 0, machine.creatures[at.BELOW]
    while who:
        total += creature_at(machine, who)[at.SIZE]
        who = creature_at(machine, who)[at.BELOW]
    machine.state[at.REACH] = 5 * total // machine.state[at.POPULATION]


@kernel
def pass_time(machine: Machine, count: int) -> None:
    state = machine.state
    for countdown in (at.TURN_LEFT, at.FLAW_IN, at.RAY_IN):
        state[countdown] -= count
    state[at.TICK] += count
    if state[at.FLAW_IN] == 0:
        plan_flaw(state)
    if state[at.RAY_IN] == 0:
        cosmic_ray(machine)
    if state[at.TICK] == at.MILLION:
        state[at.TICK], state[at.MILLIONS] = 0, tally(state[at.MILLIONS])
        refresh_reach(machine)


@kernel
def run(machine: Machine, instructions: int) -> None:
    """Run in bursts that end at the next event. All else is in the machine, so a stop anywhere changes nothing."""
    state, left = machine.state, instructions
    while left > 0:
        while state[at.TURN_LEFT] == 0:
            state[at.RUNNING] = creature_at(machine, state[at.RUNNING])[at.NEXT]
            mean = machine.turns[creature_at(machine, state[at.RUNNING])[at.SIZE]]
            state[at.TURN_LEFT] = below(state, 2 * mean + 1)
        who, flawed, flaw = state[at.RUNNING], state[at.FLAW_IN] - 1, state[at.FLAW]
        me = creature_at(machine, who)
        count = min(left, state[at.TURN_LEFT], flawed + 1, state[at.RAY_IN], at.MILLION - state[at.TICK])
        ip = me[at.IP]
        for step in range(count):
            me[at.EXECUTED] += 1
            ip = wrap(execute(machine, who, ip, flaw if step == flawed else 0))
        me[at.IP] = ip
        left -= count
        pass_time(machine, count)


@kernel
def set_rates(state: Ints, ray: int, slip: int, flaw: int) -> None:
    """A rate that changes starts a new interval. The others keep theirs."""
    if state[at.RAY_MEAN] != ray:
        state[at.RAY_MEAN], state[at.RAY_IN] = ray, interval(state, ray)
    if state[at.SLIP_MEAN] != slip:
        state[at.SLIP_MEAN], state[at.SLIP_IN] = slip, interval(state, slip)
    if state[at.FLAW_MEAN] != flaw:
        state[at.FLAW_MEAN] = flaw
        plan_flaw(state)
