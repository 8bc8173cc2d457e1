"""Pattern files: reading whatever people paste or open, and writing it back."""

from playlife.formats.dispatch import read
from playlife.formats.text import decode, is_zip, unpack
from playlife.formats.writing import RULELESS_FORMATS, best_format, write

__all__ = ["RULELESS_FORMATS", "best_format", "decode", "is_zip", "read", "unpack", "write"]
