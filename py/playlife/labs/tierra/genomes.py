"""Genomes as bytes, one instruction each, and as text. The three here are Thomas Ray's."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from string import ascii_lowercase

from playlife.errors import PatternError
from playlife.labs.tierra.layout import LEAST_SIZE, OPCODES

MNEMONICS = (
    *("nop0", "nop1", "not0", "shl", "zero", "ifz", "subCAB", "subAAC", "incA", "incB", "decC", "incC"),
    *("pushA", "pushB", "pushC", "pushD", "popA", "popB", "popC", "popD", "jmpo", "jmpb", "call", "ret"),
    *("movDC", "movBA", "movii", "adro", "adrb", "adrf", "mal", "divide"),
)
LONGEST_INJECTED = 1000

ANCESTOR = bytes.fromhex(
    "01010101 04020303 18 1c00000000 0719 1d00000001 0806 01010001 1e 1600000101 1f 1400000100 05"
    "01010000 0c0d0e 01000100 1a0a05 1400010000 0809 1400010001 05 01000101 121110 17 01010100 05"
)
PARASITE = ANCESTOR[:42] + b"\x01" + ANCESTOR[43:45]
SMALLEST = bytes.fromhex("00 1c01 1f 0719 1d00 0806 1e 0d 00 1a0a05 17 0809 1501 1a")


def disassemble(genome: bytes) -> list[str]:
    """The name of each instruction in a genome.

    >>> disassemble(SMALLEST)[:3]
    ['nop0', 'adrb', 'nop1']
    """
    _check_opcodes(genome)
    return [MNEMONICS[opcode] for opcode in genome]


def assemble(source: str) -> bytes:
    """The genome for instruction names, in any case, between spaces or lines. `#` starts a comment.

    >>> list(assemble("nop0 nop1 divide  # three cells"))
    [0, 1, 31]
    """
    opcodes = {name.lower(): opcode for opcode, name in enumerate(MNEMONICS)}
    genome = bytearray()
    for number, line in enumerate(source.splitlines(), 1):
        for word in line.partition("#")[0].split():
            if word.lower() not in opcodes:
                raise PatternError(
                    "Line {line}: “{word}” is not an instruction.", line=number, word=word[:20]
                )
            genome.append(opcodes[word.lower()])
    return bytes(genome)


def check_injectable(genome: bytes) -> None:
    if not isinstance(genome, bytes | bytearray):
        raise PatternError("A genome is bytes. Use assemble to turn text into one.")
    if not LEAST_SIZE <= len(genome) <= LONGEST_INJECTED:
        raise PatternError(
            "A genome to inject has {least} to {most} instructions, not {size}.",
            least=LEAST_SIZE,
            most=LONGEST_INJECTED,
            size=len(genome),
        )
    _check_opcodes(genome)


def _check_opcodes(genome: bytes) -> None:
    if max(genome, default=0) >= OPCODES:
        raise PatternError("An opcode is from 0 to 31, not {opcode}.", opcode=max(genome))


def genotype_name(size: int, label: int) -> str:
    """0080aaa, 0080aab… A fourth letter comes after zzz."""
    letters = ""
    while label or len(letters) < 3:
        label, letter = divmod(label, 26)
        letters = ascii_lowercase[letter] + letters
    return f"{size:04}{letters}"


def size_and_label(name: str) -> tuple[int, int]:
    """The reverse of `genotype_name`."""
    digits, label = name.rstrip(ascii_lowercase), 0
    for letter in name[len(digits) :]:
        label = 26 * label + ascii_lowercase.index(letter)
    return int(digits), label


def changes(parent: bytes, child: bytes) -> Iterator[tuple[int, bytes, bytes]]:
    """Each stretch that differs: its offset in the child, what the parent had there, and what the child has."""
    if len(parent) == len(child):
        pairs = enumerate(zip(parent, child, strict=True))
        yield from ((offset, bytes([old]), bytes([new])) for offset, (old, new) in pairs if old != new)
        return
    # Aligning takes quadratic time, so what lies past this length is compared as one stretch.
    cut = 300
    blocks = SequenceMatcher(None, parent[:cut], child[:cut], autojunk=False).get_opcodes()
    for kind, old_start, old_end, start, end in blocks:
        if kind != "equal":
            yield start, parent[old_start:old_end], child[start:end]
    if parent[cut:] != child[cut:]:
        yield min(cut, len(child)), parent[cut:], child[cut:]
