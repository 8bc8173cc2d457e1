import random
import zlib

import numpy as np
import pytest

from paths import DATA
from playlife import PatternError
from playlife.compiler import bounds_checked
from playlife.labs.tierra import ANCESTOR, PARASITE, SMALLEST, Settings, Soup, assemble, disassemble, saving
from playlife.labs.tierra import layout as at
from playlife.labs.tierra.genomes import changes, genotype_name
from tierra_twin import Twin

CALM = Settings(0, 0, 0)
FROZEN = DATA / "soup-v1.tierra"


def soup_of(placed, seed=1, settings=CALM):
    soup = Soup(seed, settings, empty=True)
    for address, genome in placed.items():
        soup.inject(genome, address)
    return soup


def gestations(soup, address, count):
    found = []
    while len(found) < count:
        assert soup.instructions < 20_000
        soup.advance(100)
        mother = soup.creature_at(address)
        if mother.daughters > len(found):
            found.append(mother.gestation)
    return found


def genomes(soup):
    return {genotype.genome: genotype.living for genotype in soup.genotypes()}


def assert_blocks_are_sound(soup):
    taken = np.zeros(at.CELLS, int)
    for start, size, child, child_size, _ in soup.blocks().tolist():
        taken[start : start + size] += 1
        taken[child : child + child_size] += 1
    assert taken.max() == 1 and taken.sum() <= 48_000
    tables = soup._tables
    assert ((tables.owners > 0) == taken).all()
    edges = np.flatnonzero(np.diff(np.concatenate([[1], taken, [1]])))
    assert tables.gaps[: tables.state[at.GAPS]].ravel().tolist() == edges.tolist()


def test_the_ancestor_copies_itself_in_the_published_time(either_mode):
    assert [len(ANCESTOR), len(PARASITE), len(SMALLEST)] == [80, 45, 22]
    soup = Soup(1, CALM)
    assert gestations(soup, 30_000, 3) == [827, 809, 809]
    assert list(genomes(soup)) == [ANCESTOR]
    assert {(one.genotype, one.errors) for one in soup.creatures()} == {("0080aaa", 0)}


def test_the_smallest_replicator_takes_144_then_141_with_one_error():
    soup = soup_of({30_000: SMALLEST})
    assert gestations(soup, 30_000, 2) == [144, 141]
    assert soup.creature_at(30_000).errors == 1
    assert list(genomes(soup)) == [SMALLEST]


def test_the_parasite_needs_a_host_within_reach():
    alone = soup_of({30_000: PARASITE})
    alone.advance(1_000_000)
    assert alone.population == 1
    far = soup_of({30_000: ANCESTOR, 31_000: PARASITE})
    far.advance(20_000)
    assert far.creature_at(31_000).daughters == 0


def test_the_parasite_breeds_true_beside_a_host():
    for seed in range(100):
        soup = soup_of({30_000: ANCESTOR, 29_955: PARASITE}, seed)
        assert gestations(soup, 29_955, 2) == [477, 459]
        assert genomes(soup)[PARASITE] >= 3
        assert [soup.ancestry(name)[0].parasite for name in ("0045aaa", "0080aaa")] == [True, False]


def test_one_flipped_bit_makes_the_parasite():
    mutant = ANCESTOR[:42] + b"\x01" + ANCESTOR[43:]
    soup = soup_of({30_000: ANCESTOR, 29_920: mutant})
    assert gestations(soup, 29_920, 1) == [477]
    assert [genotype.genome for genotype in soup.ancestry("0045aaa")] == [PARASITE, mutant]


@pytest.mark.parametrize("seed", range(3))
def test_the_soup_fills_and_the_reaper_starts(seed):
    soup = Soup(seed, CALM)
    soup.advance(330_000)
    assert soup.deaths == 0
    soup.advance(90_000)
    assert soup.deaths > 0
    for _ in range(10):
        soup.advance(58_000)
        assert_blocks_are_sound(soup)
    assert 295 <= soup.population <= 320
    assert {one.genotype for one in soup.creatures()} == {"0080aaa"}


@pytest.mark.parametrize(("neighbour", "errors"), [({0: assemble("ret " * 12)}, 1), ({}, 0)])
def test_only_anothers_block_is_protected(neighbour, errors):
    # It copies cell 100, its own first, to cell 0, and then idles.
    writer = assemble("zero incC shl incC shl shl shl incC shl shl pushC popB movii" + " zero" * 900)
    soup = soup_of({100: writer, **neighbour})
    soup.advance(500)
    assert (soup.creature_at(100).errors, disassemble(soup.cells[:1])) == (
        errors,
        ["ret" if errors else "zero"],
    )


@pytest.mark.parametrize("seed", range(3))
def test_hosts_and_parasites_live_together(seed):
    pairs = {
        28_000 + 125 * pair + 80 * second: (ANCESTOR, PARASITE)[second]
        for pair in range(20)
        for second in (0, 1)
    }
    soup = soup_of(pairs, seed, Settings(0, 0, 0, exact_only=True))
    soup.advance(5_000_000)
    living = genomes(soup)
    assert len(living) == 2 and living[PARASITE] > living[ANCESTOR] > 0


def test_new_sizes_and_parasites_evolve():
    with_parasites = 0
    for seed in range(1, 6):
        soup, sizes, parasite = Soup(seed), set(), False
        while soup.instructions < 10_000_000 and not parasite:
            soup.advance(250_000)
            sizes |= set(soup.sizes()) if soup.instructions <= 2_000_000 else set()
            parasite = any(genotype.parasite for genotype in soup.genotypes())
        assert sizes > {80}
        with_parasites += parasite
    assert with_parasites >= 2


def test_a_seed_gives_one_history_however_it_is_sliced_or_saved(either_mode):
    settings, dice = Settings(500, 100, 500, size_power=0.9), random.Random(1)
    whole, sliced, other = Soup(7, settings), Soup(7, settings), Soup(8, settings)
    for turn in range(200):
        sliced.advance(dice.choice([0, 1, 2, 37, 30_011]))
        if turn % 50 == 49:
            sliced = Soup.loads(sliced.dumps())
    sliced.advance(100_000)
    whole.advance(sliced.instructions)
    other.advance(sliced.instructions)
    assert whole.instructions > 1_000_000 and whole.deaths
    assert whole.dumps() == sliced.dumps() and whole.cells != other.cells


def assert_twins_agree(placed, seed, rates, instructions):
    soup, twin = soup_of(placed, seed, Settings(*rates)), Twin(seed, *rates)
    for address, genome in placed.items():
        twin.bear(address, genome)
    with bounds_checked():
        soup.advance(instructions)
    twin.advance(instructions)
    assert soup.cells == twin.cells
    tables = soup._tables
    queue = tables.creatures[tables.in_order(tables.creatures[0, at.BELOW], at.BELOW)]
    assert queue[:, : at.SIZE].tolist() == [
        [*one.registers, one.ip, one.sp, *one.stack, one.errors, one.start] for one in twin.queue
    ]
    for genotype in soup.genotypes():
        line = [one.genome for one in soup.ancestry(genotype.name)]
        assert [*line[1:], None] == [twin.parents[genome] for genome in line]
    return soup


def test_a_crowded_mutating_soup_matches_the_plain_twin():
    placed = {160 * place: (ANCESTOR, SMALLEST * 3, ANCESTOR + PARASITE)[place % 3] for place in range(375)}
    assert assert_twins_agree(placed, 3, (200, 100, 300), 250_000).deaths > 50


@pytest.mark.parametrize("seed", range(4))
def test_random_code_across_the_join_matches_the_plain_twin(seed):
    dice = random.Random(seed)
    opcodes = [*range(32), *[0, 1] * 8]
    placed = {address % at.CELLS: bytes(dice.choices(opcodes, k=50)) for address in range(-500, 500, 50)}
    assert_twins_agree(placed, seed, (50, 5, 7), 10_000)


def test_a_full_bank_forgets_dead_ends_and_keeps_the_living():
    soup = soup_of({30_000: ANCESTOR}, 2, Settings(10_000, 150, 25_000))
    tables = soup._tables
    with bounds_checked():
        while tables.labels.sum() < at.BANK_ROWS + 2000:
            assert soup.instructions < 200_000_000
            soup.advance(1_000_000)
    assert tables.state[at.ROWS] < at.BANK_ROWS // 2 + 4000
    assert_blocks_are_sound(soup)
    assert sum(genomes(soup).values()) == soup.population
    for genotype in soup.genotypes(20):
        line = soup.ancestry(genotype.name)
        assert [one.depth for one in line] == list(range(genotype.depth, -1, -1))
        assert line[-1].genome == ANCESTOR
    restored = Soup.loads(soup.dumps())
    for one in (soup, restored):
        one.advance(500_000)
    assert restored.dumps() == soup.dumps()


def test_a_line_too_long_for_the_bank_keeps_its_near_end_and_its_founder(either_mode):
    soup, dice = Soup(1, CALM), random.Random(1)
    bank, state = soup._tables.bank, soup._tables.state
    while state[at.USED_BYTES] + 1000 <= at.BANK_BYTES:
        newest = soup.inject(bytes(dice.choices(range(32), k=1000)))
    rows = np.arange(2, state[at.ROWS])
    bank[rows, at.PARENT] = bank[rows, at.DEPTH] = rows - 1
    before = soup.ancestry(newest.genotype)
    soup.inject(bytes(1000))
    after = soup.ancestry(newest.genotype)
    assert state[at.USED_BYTES] <= at.BANK_BYTES // 2 + 1000 and 500 < len(after) < len(before)
    assert [(one.name, one.genome) for one in after] == [
        (one.name, one.genome) for one in [*before[: len(after) - 1], before[-1]]
    ]


def test_turns_that_grow_with_size_take_away_the_advantage_of_being_small():
    def share_of_the_large(power):
        soup = soup_of({0: b"\4" * 900, 1000: b"\4" * 100}, 1, Settings(0, 0, 0, size_power=power))
        soup.advance(500_000)
        return soup._tables.creatures[1, at.EXECUTED] / 500_000

    assert [share_of_the_large(None), share_of_the_large(1)] == pytest.approx([0.5, 0.9], abs=0.03)


def test_the_frozen_soup_opens_and_goes_on_as_it_did():
    restored, fresh = Soup.loads(FROZEN.read_bytes()), Soup(5, Settings(5000, 200, 9000))
    assert restored.instructions == 20_000 and restored.settings == fresh.settings
    fresh.advance(50_000)
    restored.advance(30_000)
    assert (restored.cells, restored.creatures()) == (fresh.cells, fresh.creatures())


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda content: b"x = 3, y = 3", "not a saved"),
        (lambda content: content[:-9], "cut short"),
        (lambda content: content.replace(b"soup 1", b"soup 2"), "version 2"),
        (lambda content: saving.MAGIC + b"1\n" + zlib.compress(bytes(2**23)), "damaged"),
    ],
)
def test_a_bad_file_is_refused(spoil, cause):
    with pytest.raises(PatternError, match=cause):
        Soup.loads(spoil(FROZEN.read_bytes()))


def test_a_file_with_any_word_changed_is_refused_or_safe_to_run():
    first_line, _, packed = FROZEN.read_bytes().partition(b"\n")
    body, dice, refused = zlib.decompress(packed), random.Random(1), 0
    population, genotypes = saving.HEADER.unpack_from(body)[:2]
    labels = saving.HEADER.size // 4 + saving.STATE_WORDS
    creatures = labels + at.CELLS
    bank = creatures + population * (saving.CREATURE_WORDS + 1)
    places = [*range(labels), *range(creatures, creatures + 27), *range(bank - 2, bank + 12)]
    assert genotypes > 2
    for place in places:
        for value in (dice.choice([-1, -(2**31)]), 2**31 - 1, dice.choice([0, 13, 59_999])):
            changed = body[: 4 * place] + value.to_bytes(4, "little", signed=True) + body[4 * place + 4 :]
            try:
                soup = Soup.loads(first_line + b"\n" + zlib.compress(changed, 0))
            except PatternError:
                refused += 1
                continue
            with bounds_checked():
                soup.advance(20_000)
            assert_blocks_are_sound(soup)
    assert 0 < refused < 3 * len(places)


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda soup: Settings(flaw=-1), "mutation interval"),
        (lambda soup: Settings(size_power=float("nan")), "size power"),
        (lambda soup: Soup(2**32), "seed"),
        (lambda soup: Soup(empty=True).advance(1), "empty"),
        (lambda soup: soup.advance(-1), "whole number"),
        (lambda soup: soup.inject(b"\0" * 11), "12 to 1000"),
        (lambda soup: soup.inject(b"\x20" * 12), "opcode"),
        (lambda soup: soup.inject(PARASITE, 29_956), "no room"),
        (lambda soup: soup.inject(PARASITE, 59_956), "no room"),
        (lambda soup: soup.ancestry("0080aab"), "no genotype"),
        (lambda soup: assemble("nop0\nmov # x"), "Line 2: “mov”"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(attempt, cause):
    soup = Soup()
    before = soup.dumps()
    with pytest.raises(PatternError, match=cause):
        attempt(soup)
    assert soup.dumps() == before


def test_names_listings_and_differences():
    assert [genotype_name(80, label) for label in (0, 27, 26**3)] == ["0080aaa", "0080abb", "0080baaa"]
    assert assemble("\n".join(disassemble(bytes(range(32)))).upper()) == bytes(range(32))
    assert list(changes(ANCESTOR[:45], PARASITE)) == [(42, b"\0", b"\1")]
    assert list(changes(ANCESTOR, ANCESTOR[:45])) == [(45, ANCESTOR[45:], b"")]
