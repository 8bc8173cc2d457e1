"""The binary format of a WebAssembly module, as far as kernels need it."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

I32 = 0x7F
I64 = 0x7E
V128 = 0x7B

VECTOR_BYTES = 16
PAGE = 2**16
ADDRESS_SPACE = 2**32
ENTRY = "run"

UNREACHABLE = b"\x00"
BLOCK = b"\x02\x40"
LOOP = b"\x03\x40"
IF = b"\x04\x40"
ELSE = b"\x05"
END = b"\x0b"
BR = b"\x0c"
BR_IF = b"\x0d"
CALL = b"\x10"
SELECT = b"\x1b"
LOCAL_GET = b"\x20"
LOCAL_SET = b"\x21"
I32_EQZ = b"\x45"
I64_EXTEND = b"\xac"
MEMORY_COPY = b"\xfc\x0a\x00\x00"
V128_LOAD = b"\xfd\x00"
V128_STORE = b"\xfd\x0b"
V128_CONST = b"\xfd\x0c"
V128_SHUFFLE = b"\xfd\x0d"
V128_LANE = b"\xfd\x1b"
V128_NOT = b"\xfd\x4d"
V128_AND_NOT = b"\xfd\x4f"
UNALIGNED = b"\x00"

_HEADER = b"\0asm\x01\0\0\0"
_FUNCTION_TYPE = b"\x60"
_MEMORY_OF_ANY_SIZE = b"\x02\x00\x00"
_FIRST_FUNCTION = b"\x00\x00"
_ONE_LOCAL = {kind: bytes([1, kind]) for kind in (I32, I64, V128)}
_DYLINK_MEMORY_INFO = b"\x01"

_CUSTOM_SECTION = 0
_TYPE_SECTION = 1
_IMPORT_SECTION = 2
_FUNCTION_SECTION = 3
_EXPORT_SECTION = 7
_CODE_SECTION = 10


class Function(NamedTuple):
    parameters: Sequence[int]
    results: Sequence[int]
    variables: Sequence[int]
    code: bytes


@lru_cache(maxsize=2**14)
def unsigned(number: int) -> bytes:
    """LEB128: seven bits a byte, lowest first, with the top bit set on all but the last."""
    if number < 0x80:
        return bytes([number])
    return bytes([number & 0x7F | 0x80]) + unsigned(number >> 7)


def signed(number: int) -> bytes:
    if -0x40 <= number < 0x40:
        return bytes([number & 0x7F])
    return bytes([number & 0x7F | 0x80]) + signed(number >> 7)


def simd(opcode: int) -> bytes:
    return b"\xfd" + unsigned(opcode)


def module(functions: Sequence[Function]) -> bytes:
    """A module that works in its host's memory and exports its first function."""
    sections = {
        # This header makes Pyodide take the module for a shared library, one with no data of its own.
        _CUSTOM_SECTION: _sized(b"dylink.0") + _DYLINK_MEMORY_INFO + _sized(bytes(4)),
        _TYPE_SECTION: _vector(map(_signature, functions)),
        _IMPORT_SECTION: _vector([_sized(b"env") + _sized(b"memory") + _MEMORY_OF_ANY_SIZE]),
        _FUNCTION_SECTION: _vector(unsigned(index) for index in range(len(functions))),
        _EXPORT_SECTION: _vector([_sized(ENTRY.encode()) + _FIRST_FUNCTION]),
        _CODE_SECTION: _vector(map(_body, functions)),
    }
    return _HEADER + b"".join(bytes([section]) + _sized(content) for section, content in sections.items())


def _signature(function: Function) -> bytes:
    return _FUNCTION_TYPE + _sized(bytes(function.parameters)) + _sized(bytes(function.results))


def _body(function: Function) -> bytes:
    declarations = _vector(map(_ONE_LOCAL.__getitem__, function.variables))
    return _sized(declarations + function.code + END)


def _sized(content: bytes) -> bytes:
    return unsigned(len(content)) + content


def _vector(items: Iterable[bytes]) -> bytes:
    listed = list(items)
    return unsigned(len(listed)) + b"".join(listed)
