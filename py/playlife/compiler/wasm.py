"""The binary format of a WebAssembly module, as far as kernels need it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

I32, I64, V128 = 0x7F, 0x7E, 0x7B

UNREACHABLE, BLOCK, LOOP, IF, ELSE, END = b"\x00", b"\x02\x40", b"\x03\x40", b"\x04\x40", b"\x05", b"\x0b"
BR, BR_IF, CALL, SELECT, LOCAL_GET, LOCAL_SET = b"\x0c", b"\x0d", b"\x10", b"\x1b", b"\x20", b"\x21"
I32_CONST, I64_CONST, I32_EQZ, I32_GT_U, I64_EXTEND = b"\x41", b"\x42", b"\x45", b"\x4b", b"\xac"
MEMORY_COPY = b"\xfc\x0a\x00\x00"
ENTRY = "run"


class Function(NamedTuple):
    parameters: Sequence[int]
    results: Sequence[int]
    variables: Sequence[int]
    code: bytes


def unsigned(number: int) -> bytes:
    return bytes([number]) if number < 0x80 else bytes([number & 0x7F | 0x80]) + unsigned(number >> 7)


def signed(number: int) -> bytes:
    if -0x40 <= number < 0x40:
        return bytes([number & 0x7F])
    return bytes([number & 0x7F | 0x80]) + signed(number >> 7)


def simd(opcode: int) -> bytes:
    return b"\xfd" + unsigned(opcode)


def module(functions: Sequence[Function]) -> bytes:
    """A module that works in its host's memory and exports its first function."""
    signatures = (b"\x60" + _sized(bytes(f.parameters)) + _sized(bytes(f.results)) for f in functions)
    bodies = (_sized(_vector(bytes([1, kind]) for kind in f.variables) + f.code + END) for f in functions)
    sections = {
        # This header makes Pyodide take the module for a shared library, one with no data of its own.
        0: _sized(b"dylink.0") + b"\x01" + _sized(bytes(4)),
        1: _vector(signatures),
        2: _vector([_sized(b"env") + _sized(b"memory") + b"\x02\x00\x00"]),
        3: _vector(unsigned(index) for index in range(len(functions))),
        7: _vector([_sized(ENTRY.encode()) + b"\x00\x00"]),
        10: _vector(bodies),
    }
    return b"\0asm\x01\0\0\0" + b"".join(bytes([key]) + _sized(body) for key, body in sections.items())


def _sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def _vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return unsigned(len(listed)) + b"".join(listed)
