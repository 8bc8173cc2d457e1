"""A soup as a file.

Version 1 is its first line, then zlib: the little-endian 32-bit words of the header, the saved state, the labels,
the creatures (from the running one round the ring), the reaper's queue and the bank; then the cells and the
genomes, a byte each. Links, owners and gaps are not stored but rebuilt, so a file cannot make them disagree.
"""

import struct
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from playlife.errors import PatternError
from playlife.formats.links.labs import TIERRA_MAGIC
from playlife.labs.tierra import layout as at
from playlife.labs.tierra.bank_kernels import index_bank
from playlife.labs.tierra.layout import CELLS, LARGEST, MOST_CREATURES
from playlife.labs.tierra.settings import Settings
from playlife.labs.tierra.tables import Tables

MAGIC, VERSION = TIERRA_MAGIC, b"1"
# Creatures, genotypes, three mutation intervals, exact_only, and size_power or -1.
HEADER = struct.Struct("<6Id")
STATE_WORDS, CREATURE_WORDS, GENOTYPE_WORDS = at.RUNNING, at.NEXT, at.LIVING
MOST_BYTES = 2 * at.BANK_BYTES
Words = NDArray[Any]


def write(tables: Tables, settings: Settings) -> bytes:
    state = tables.state
    ring = tables.in_order(state[at.RUNNING], at.NEXT)
    places = {who: place for place, who in enumerate(ring)}
    queue = [places[who] for who in tables.in_order(tables.creatures[0, at.BELOW], at.BELOW)]
    bank = tables.bank[1 : state[at.ROWS], :GENOTYPE_WORDS]
    rates = settings.cosmic_ray, settings.copy_error, settings.flaw
    power = -1 if settings.size_power is None else settings.size_power
    words = state[:STATE_WORDS], tables.labels, tables.creatures[ring, :CREATURE_WORDS], queue, bank
    parts = [
        HEADER.pack(len(ring), len(bank), *rates, settings.exact_only, power),
        *(np.asarray(part, "<i4").tobytes() for part in words),
        tables.cells.tobytes(),
        tables.genomes[: state[at.USED_BYTES]].tobytes(),
    ]
    return MAGIC + VERSION + b"\n" + zlib.compress(b"".join(parts))


def read(content: bytes) -> tuple[Tables, Settings]:
    body = _unpacked(content)
    _require(len(body) >= HEADER.size, "header")
    population, genotypes, ray, slip, flaw, exact, power = HEADER.unpack_from(body)
    _require(population <= MOST_CREATURES and genotypes < at.BANK_ROWS and exact <= 1, "header")
    settings = Settings(ray, slip, flaw, bool(exact), None if power == -1 else power)
    ends = np.cumsum(
        [STATE_WORDS, CELLS, population * CREATURE_WORDS, population, genotypes * GENOTYPE_WORDS]
    )
    first_cell = HEADER.size + 4 * int(ends[-1])
    _require(len(body) >= first_cell + CELLS, "length")
    words = np.frombuffer(body[HEADER.size : first_cell], "<i4").astype(np.int64)
    state, labels, creatures, queue, bank = np.split(words, ends[:-1])
    opcodes = np.frombuffer(body[first_cell:], np.uint8)
    _require(_within(opcodes, 0, at.OPCODES - 1), "cells")
    tables = Tables()
    tables.cells[:] = opcodes[:CELLS]
    _set_state(tables, state, settings)
    _set_bank(tables, bank.reshape(-1, GENOTYPE_WORDS), labels, opcodes[CELLS:])
    _set_creatures(tables, creatures.reshape(-1, CREATURE_WORDS), queue)
    _set_memory(tables)
    index_bank(tables.machine)
    return tables, settings


def _unpacked(content: bytes) -> bytes:
    if not isinstance(content, bytes | bytearray) or not content.startswith(MAGIC):
        raise PatternError("This is not a saved Tierra soup.")
    version, _, packed = content[len(MAGIC) :].partition(b"\n")
    if version != VERSION:
        _require(version.isdigit() and len(version) < 6, "version")
        raise PatternError(
            "This soup is of version {version}. It needs a newer Play Life.", version=int(version)
        )
    unpacker = zlib.decompressobj()
    try:
        body = unpacker.decompress(packed, MOST_BYTES)
    except zlib.error:
        body = b""
    _require(unpacker.eof and not unpacker.unused_data, "zlib")
    return body


def _require(condition: object, part: str) -> None:
    if not condition:
        raise PatternError("This saved soup is damaged or cut short ({part}).", part=part)


def _within(values: Words, least: int | Words, most: int | Words) -> bool:
    return bool(np.all((least <= values) & (values <= most)))


def _set_state(tables: Tables, state: Words, settings: Settings) -> None:
    _require(
        _within(state[[at.MILLIONS, at.TURN_LEFT, at.DEATH_MILLIONS]], 0, LARGEST)
        and _within(state[[at.TICK, at.DEATHS]], 0, at.MILLION - 1)
        and _within(state[[at.RAY_IN, at.SLIP_IN, at.FLAW_IN]], 1, at.NEVER)
        and _within(state[at.REACH], 1, 5 * at.MOST_OWNED)
        and _within(state[at.FLAW], -1, 1),
        "state",
    )
    tables.state[:STATE_WORDS] = state
    tables.state[[at.RAY_MEAN, at.SLIP_MEAN, at.FLAW_MEAN]] = (
        settings.cosmic_ray,
        settings.copy_error,
        settings.flaw,
    )
    tables.set_competition(settings)


def _set_bank(tables: Tables, bank: Words, labels: Words, genomes: Words) -> None:
    sizes = bank[:, at.LENGTH]
    _require(
        _within(sizes, at.LEAST_SIZE, at.MOST_OWNED)
        and sizes.sum() == len(genomes) <= at.BANK_BYTES
        and _within(bank, 0, LARGEST)
        and _within(labels, 0, LARGEST)
        and _within(bank[:, at.LABEL], 0, labels[sizes])
        and _within(bank[:, at.PARENT], 0, np.arange(len(bank))),
        "genotypes",
    )
    rows = tables.bank[1 : len(bank) + 1]
    rows[:, :GENOTYPE_WORDS], rows[:, at.OFFSET] = bank, np.cumsum(sizes) - sizes
    tables.genomes[: len(genomes)], tables.labels[:] = genomes, labels
    tables.state[[at.ROWS, at.USED_BYTES]] = len(bank) + 1, len(genomes)


def _set_creatures(tables: Tables, creatures: Words, queue: Words) -> None:
    count, genotypes = len(creatures), creatures[:, at.GENOTYPE]
    _require(
        _within(creatures[:, at.IP], 0, CELLS - 1)
        and _within(creatures[:, at.SP], 0, at.STACK_DEPTH - 1)
        and _within(creatures[:, [at.LOW, at.HIGH]], -1, CELLS)
        and _within(genotypes, 1, int(tables.state[at.ROWS]) - 1)
        and (tables.bank[genotypes.astype(np.intp), at.LENGTH] == creatures[:, at.SIZE]).all()
        and sorted(queue.tolist()) == list(range(count)),
        "creatures",
    )
    table, ring, line = tables.creatures, np.arange(1, count + 1), np.concatenate([[0], queue + 1])
    table[ring, :CREATURE_WORDS] = creatures
    table[ring, at.NEXT], table[ring, at.PREVIOUS] = np.roll(ring, -1), np.roll(ring, 1)
    table[line, at.BELOW], table[line, at.ABOVE] = np.roll(line, -1), np.roll(line, 1)
    tables.bank[:, at.LIVING] = np.bincount(genotypes.astype(np.intp), minlength=at.BANK_ROWS)
    tables.state[[at.RUNNING, at.POPULATION, at.FREE_ROW]] = min(count, 1), count, (count + 1) % len(table)


def _set_memory(tables: Tables) -> None:
    blocks = []
    for who, creature in enumerate(tables.living().tolist(), 1):
        blocks.append((creature[at.START], creature[at.SIZE], who))
        if creature[at.CHILD] or creature[at.CHILD_SIZE]:
            blocks.append((creature[at.CHILD], creature[at.CHILD_SIZE], who))
    owned, end, gaps = sum(size for _, size, _ in blocks), 0, []
    _require(owned <= at.MOST_OWNED, "blocks")
    for start, size, who in sorted(blocks):
        _require(end <= start and at.LEAST_SIZE <= size <= CELLS - start, "blocks")
        if end < start:
            gaps.append((end, start))
        end = start + size
        tables.owners[start:end] = who
    if end < CELLS:
        gaps.append((end, CELLS))
    tables.gaps[: len(gaps)] = gaps
    tables.state[[at.OWNED, at.GAPS]] = owned, len(gaps)
