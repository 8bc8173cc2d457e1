"""The machine's random numbers, and the mutations that they time."""

from playlife.compiler import kernel
from playlife.compiler.language import Ints, shift_right
from playlife.labs.tierra.layout import (
    CELLS,
    FLAW,
    FLAW_IN,
    FLAW_MEAN,
    NEVER,
    RANDOM,
    RAY_IN,
    RAY_MEAN,
    Machine,
)


@kernel
def below(state: Ints, limit: int) -> int:
    """A counter, scrambled by multiplying and shifting."""
    state[RANDOM] += 0x61C88647
    bits = state[RANDOM]
    bits = (bits ^ shift_right(bits, 16)) * 0x21F0AAAD
    bits = (bits ^ shift_right(bits, 15)) * 0x735A2D97
    return shift_right(bits ^ shift_right(bits, 15), 1) % limit


@kernel
def interval(state: Ints, mean: int) -> int:
    return 1 + below(state, 2 * mean) if mean else NEVER


@kernel
def plan_flaw(state: Ints) -> None:
    state[FLAW_IN] = interval(state, state[FLAW_MEAN])
    state[FLAW] = 2 * below(state, 2) - 1 if state[FLAW_MEAN] else 0


@kernel
def cosmic_ray(machine: Machine) -> None:
    state = machine.state
    if state[RAY_MEAN]:
        address = below(state, CELLS)
        machine.cells[address] ^= 1 << below(state, 5)
    state[RAY_IN] = interval(state, state[RAY_MEAN])
