"""The machine's memory, as the kernels see it. Row 0 of the creatures and of the bank stands for none."""

from typing import NamedTuple

from playlife.compiler.language import Bytes, Ints, Shorts

CELLS = 60_000
MOST_OWNED = CELLS * 80 // 100
LEAST_SIZE = 12
MOST_CREATURES = MOST_OWNED // LEAST_SIZE
MILLION = 1_000_000
NEVER = 1 << 30
LARGEST = 2**31 - 1
STACK_DEPTH = 10

NOP0, NOP1, NOT0, SHL, ZERO, IFZ, SUB_CAB, SUB_AAC, INC_A, INC_B, DEC_C, INC_C = range(12)
PUSH_A, POP_A = 12, 16
JMPO, JMPB, CALL, RET, MOV_DC, MOV_BA, MOVII, ADRO, ADRB, ADRF, MAL, DIVIDE, OPCODES = range(20, 33)

# A creature's words. WRITES, LOW and HIGH tell what it has written into its daughter. EXECUTED, and BORROWED (its
# copies made in another's block, less the rest), count from its last daughter.
AX, BX, CX, DX, IP, SP, STACK = range(7)
ERRORS, START, SIZE, CHILD, CHILD_SIZE, WRITES, LOW, HIGH, BORROWED, EXECUTED = range(16, 26)
GESTATION, DAUGHTERS, GENOTYPE, NEXT, PREVIOUS, ABOVE, BELOW, CREATURE_WORDS = range(26, 34)

# A genotype's words. DEPTH counts the genotypes between it and its founder. A parent's row precedes its child's.
LENGTH, LABEL, PARENT, DEPTH, BIRTHS, PARASITIC, LIVING, OFFSET, CHAIN, SCRATCH, GENOTYPE_WORDS = range(11)
BANK_ROWS = 1 << 14
BANK_BYTES = 1 << 21

# The words of the state. Those before RUNNING are saved, and the rest follow from the tables.
RANDOM, MILLIONS, TICK, TURN_LEFT, REACH, RAY_IN, SLIP_IN, FLAW_IN, FLAW, DEATHS, DEATH_MILLIONS = range(11)
RUNNING, POPULATION, OWNED, GAPS, FREE_ROW, ROWS, USED_BYTES = range(11, 18)
RAY_MEAN, SLIP_MEAN, FLAW_MEAN, EXACT_ONLY, STATE_WORDS = range(18, 23)


class Machine(NamedTuple):
    cells: Bytes
    owners: Shorts
    state: Ints
    creatures: Ints
    gaps: Ints  # The start and the end of each, by address.
    turns: Ints  # The mean turn of a creature of each size.
    bank: Ints
    genomes: Bytes
    buckets: Ints
    labels: Ints  # How many genotypes of each size have been named.
