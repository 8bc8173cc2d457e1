"""Where an array is in memory."""

import ctypes
from typing import Any

from numpy.typing import NDArray

_NO_BYTES = ctypes.c_char * 0


def address_of(array: NDArray[Any]) -> int:
    """The same as `array.ctypes.data`, for a contiguous array, and several times quicker if it is writable."""
    return ctypes.addressof(_NO_BYTES.from_buffer(array.data)) if array.flags.writeable else array.ctypes.data
