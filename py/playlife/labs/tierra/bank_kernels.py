"""The genotype bank: each distinct genome once, with its parent. It forgets dead ends when it is full."""

from playlife.compiler import kernel, subroutine
from playlife.compiler.language import Bytes, Ints, copy, shift_right
from playlife.labs.tierra import layout as at
from playlife.labs.tierra.layout import BANK_BYTES, BANK_ROWS, LARGEST, NEVER, Machine


@kernel
def genotype_at(machine: Machine, row: int) -> Ints:
    return machine.bank[row * at.GENOTYPE_WORDS :]


@kernel
def bucket_of(genome: Bytes, size: int) -> int:
    digest = size
    for offset in range(size):
        digest = (digest ^ genome[offset]) * 0x01000193
    return shift_right(digest, 12) % BANK_ROWS


@kernel
def spells(machine: Machine, row: int, start: int, size: int) -> bool:
    """Whether a block of the soup holds exactly this genotype."""
    genotype = genotype_at(machine, row)
    if genotype[at.LENGTH] != size:
        return False
    genome, same = machine.genomes[genotype[at.OFFSET] :], 0
    while same < size and genome[same] == machine.cells[start + same]:
        same += 1
    return same == size


@subroutine
def index_bank(machine: Machine) -> None:
    for bucket in range(BANK_ROWS):
        machine.buckets[bucket] = 0
    for row in range(1, machine.state[at.ROWS]):
        genotype = genotype_at(machine, row)
        home = bucket_of(machine.genomes[genotype[at.OFFSET] :], genotype[at.LENGTH])
        genotype[at.CHAIN], machine.buckets[home] = machine.buckets[home], row


@kernel
def measure_distances(machine: Machine) -> None:
    """Note in SCRATCH how far each genotype is from a living descendant. The very first is never forgotten."""
    for row in range(1, machine.state[at.ROWS]):
        genotype_at(machine, row)[at.SCRATCH] = (
            0 if row == 1 or genotype_at(machine, row)[at.LIVING] else NEVER
        )
    for child in range(machine.state[at.ROWS] - 1, 0, -1):
        genotype = genotype_at(machine, child)
        parent = genotype_at(machine, genotype[at.PARENT])
        parent[at.SCRATCH] = min(parent[at.SCRATCH], genotype[at.SCRATCH] + 1)


@kernel
def fits_in_half(machine: Machine, distance: int) -> bool:
    rows, size = 0, 0
    for row in range(1, machine.state[at.ROWS]):
        genotype = genotype_at(machine, row)
        if genotype[at.SCRATCH] <= distance:
            rows, size = rows + 1, size + genotype[at.LENGTH]
    return rows <= BANK_ROWS // 2 and size <= BANK_BYTES // 2


@kernel
def renumber(machine: Machine, distance: int) -> None:
    """Point at the rows as they will be. The heirs of a forgotten genotype pass to its nearest kept ancestor."""
    kept = 0
    machine.bank[at.SCRATCH] = 0
    for row in range(1, machine.state[at.ROWS]):
        genotype = genotype_at(machine, row)
        genotype[at.PARENT] = genotype_at(machine, genotype[at.PARENT])[at.SCRATCH]
        if genotype[at.SCRATCH] <= distance:
            kept += 1
            genotype[at.SCRATCH] = kept
        else:
            genotype[at.SCRATCH], genotype[at.LENGTH] = genotype[at.PARENT], 0
    for who in range(1, at.MOST_CREATURES + 1):
        creature = machine.creatures[who * at.CREATURE_WORDS :]
        creature[at.GENOTYPE] = genotype_at(machine, creature[at.GENOTYPE])[at.SCRATCH]


@subroutine
def forget(machine: Machine) -> None:
    """Keep the living, who always fit, and as many generations of their ancestors as leave the bank half empty."""
    measure_distances(machine)
    distance = BANK_ROWS
    while not fits_in_half(machine, distance):
        distance >>= 1
    renumber(machine, distance)
    rows, used = 1, 0
    for row in range(1, machine.state[at.ROWS]):
        genotype = genotype_at(machine, row)
        size = genotype[at.LENGTH]
        if size:
            copy(machine.genomes[used:], machine.genomes[genotype[at.OFFSET] :], size)
            genotype[at.OFFSET] = used
            copy(genotype_at(machine, rows), genotype, at.GENOTYPE_WORDS)
            rows, used = rows + 1, used + size
    machine.state[at.ROWS], machine.state[at.USED_BYTES] = rows, used
    index_bank(machine)


@kernel
def classify(machine: Machine, start: int, size: int, mother: int) -> int:
    """The row of a block's genotype, which is named if it is new."""
    state, bucket = machine.state, bucket_of(machine.cells[start:], size)
    row = machine.buckets[bucket]
    while row:
        if spells(machine, row, start, size):
            return row
        row = genotype_at(machine, row)[at.CHAIN]
    if state[at.ROWS] == BANK_ROWS or state[at.USED_BYTES] + size > BANK_BYTES:
        forget(machine)
    row, parent = state[at.ROWS], machine.creatures[mother * at.CREATURE_WORDS + at.GENOTYPE]
    genotype = genotype_at(machine, row)
    genotype[at.LENGTH], genotype[at.LABEL], genotype[at.PARENT] = size, machine.labels[size], parent
    genotype[at.DEPTH] = genotype_at(machine, parent)[at.DEPTH] + 1 if parent else 0
    genotype[at.BIRTHS], genotype[at.PARASITIC], genotype[at.LIVING] = 0, 0, 0
    genotype[at.OFFSET], genotype[at.CHAIN] = state[at.USED_BYTES], machine.buckets[bucket]
    copy(machine.genomes[state[at.USED_BYTES] :], machine.cells[start:], size)
    machine.buckets[bucket] = row
    machine.labels[size] = tally(machine.labels[size])
    state[at.ROWS] += 1
    state[at.USED_BYTES] += size
    return row


@kernel
def tally(count: int) -> int:
    """One more, stopping short of overflow."""
    return min(count, LARGEST - 1) + 1
