"""Pattern files: reading whatever people paste or open, and writing it back."""

from playlife.formats.dispatch import best_format, read, write
from playlife.formats.text import decode

__all__ = ["best_format", "decode", "read", "write"]
