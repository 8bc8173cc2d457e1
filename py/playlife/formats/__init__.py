"""Pattern files: reading whatever people paste or open, and writing it back."""

from playlife.formats.dispatch import read, write
from playlife.formats.text import decode

__all__ = ["decode", "read", "write"]
