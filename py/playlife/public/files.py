"""Writes a pattern as a file's text, or saves it in the format that a file's name asks for."""

import os
import re
import warnings
from pathlib import Path

from playlife import atomic, formats
from playlife.errors import PatternError
from playlife.render.export.picture import PictureFormat
from playlife.rules import LIFE
from playlife.snapshot import Snapshot
from playlife.text.excerpt import printable

RATE = 10
"""How many generations a GIF shows each second, unless told otherwise."""

_PICTURES_BY_SUFFIX: dict[str, PictureFormat] = {".png": "png", ".svg": "svg", ".gif": "gif"}
_FORMATS_BY_SUFFIX = {".cells": "cells", ".lif": "life106", ".life": "life106", ".mc": "mc", ".rle": "rle"}
_FOREIGN_SUFFIX = re.compile(
    r"\.(jpe?g|jfif|jp2|jxl|webp|avif|hei[cf]|bmp|tiff?|ico|apng|svgz|p[bgpn]m|tga|psd|e?ps|pdf|[ew]mf"  # Pictures
    r"|mp[34]|m4v|mpe?g|mov|avi|mkv|webm|wmv|og[gv]|wav"  # Video and sound
    r"|docx?|xlsx?|pptx?|od[tsp]|rtf|html?|tex|ipynb|py|js"  # Documents and programs
    r"|[ct]sv|json|xml|ya?ml|toml|np[yz]|pkl|pickle|mat|h5|hdf5|parquet|sqlite|db"  # Data
    r"|zip|tar|tgz|bz2|xz|zst|7z|rar"  # Archives
    r"|mcl|rule|table|tree)"  # Other files of cellular automata
)


def dumps(pattern: Snapshot, format: str) -> str:
    text = formats.write(pattern, format)
    _warn_if_rule_is_lost(pattern, format)
    return text


def save(pattern: Snapshot, path: str | os.PathLike[str], frames: int | None, rate: int) -> None:
    refuse_foreign_format(path)
    suffix = suffix_of(path)
    if frames is not None and suffix != ".gif":
        raise PatternError("Only a GIF has frames.")
    if suffix in _PICTURES_BY_SUFFIX:
        from playlife.render import pictures

        data = pictures.picture(pattern, _PICTURES_BY_SUFFIX[suffix], frames, rate)
    else:
        format = _FORMATS_BY_SUFFIX.get(suffix) or formats.best_format(pattern)
        data = formats.write(pattern, format).encode()
        _warn_if_rule_is_lost(pattern, format)
    atomic.write_file(path, formats.compress(data) if Path(path).suffix.lower() == ".gz" else data)


def refuse_foreign_format(path: str | os.PathLike[str]) -> None:
    """Raise if the name promises a format that we do not write. A name such as "gun.txt" or "gun.2" promises none."""
    if _FOREIGN_SUFFIX.fullmatch(suffix := suffix_of(path)):
        raise PatternError(
            "Cannot write a {suffix} file. End the name in one of these: {known}.",
            suffix=suffix,
            known=", ".join([*_PICTURES_BY_SUFFIX, *_FORMATS_BY_SUFFIX]),
        )


def suffix_of(path: str | os.PathLike[str]) -> str:
    """The suffix that names the format, such as ".rle" in "gun.rle.gz"."""
    return Path(os.fspath(path).lower().removesuffix(".gz")).suffix


def _warn_if_rule_is_lost(pattern: Snapshot, format: str) -> None:
    if format in formats.RULELESS_FORMATS and pattern.rule != LIFE:
        message = "The format “{format}” cannot hold the rule {rule}: the file will open as B3/S23."
        warnings.warn(message.format(format=format, rule=printable(str(pattern.rule))), stacklevel=4)
