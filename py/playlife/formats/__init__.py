"""Pattern files: reading whatever people paste or open, and writing it back."""

from playlife.formats.dispatch import read
from playlife.formats.text import compress, decode, is_zip, read_limited, unpack
from playlife.formats.writing import RULELESS_FORMATS, best_format, write

__all__ = [
    "RULELESS_FORMATS",
    "best_format",
    "compress",
    "decode",
    "is_zip",
    "read",
    "read_limited",
    "unpack",
    "write",
]
