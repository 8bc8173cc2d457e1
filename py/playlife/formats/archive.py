"""Zip archives of patterns and rule files."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from playlife.errors import MAX_INPUT_BYTES, PatternError
from playlife.formats.standard.tables import as_rule_file
from playlife.formats.text import check_size, decode, unpack
from playlife.text.excerpt import excerpt

_PATTERN_NAME = re.compile(r"\.(?:rle|mc|mcl|lif|life|cells)(?:\.gz)?\Z", re.IGNORECASE)
_OTHER_NAME = re.compile(
    r"""(?:\A|/) (?: \.(?!/) | __MACOSX/ | (?:readme|licen[cs]e|thumbs|desktop)(?:\.(?:txt|db|ini))?\Z )
    | (?: / | \.(?:lua|py|pl|js|html?|css|md|pdf|png|jpe?g|gif|bmp|svg|colors|icons) )\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, NotImplementedError)
_ENCRYPTED = 1
_MAX_FILES_TRIED = 4


@dataclass(frozen=True)
class Archive:
    """The pattern files and rule files of one zip."""

    patterns: Mapping[str, bytes]
    """The files that may be patterns, by path. Each is unpacked only when it is read."""
    rule_files: tuple[str, ...]

    def main_path(self, is_pattern: Callable[[bytes], bool]) -> str:
        """Return the path of the only pattern, or of the only one at the top level. Otherwise raise an error."""
        paths = list(self.patterns)
        doubtful = [path for path in paths if not _PATTERN_NAME.search(path)]
        if len(paths) > 1 and len(doubtful) <= _MAX_FILES_TRIED:
            paths = [path for path in paths if path not in doubtful or is_pattern(self.patterns[path])]
        if not paths:
            raise PatternError("The zip archive holds no pattern.")
        top = min(path.count("/") for path in paths)
        highest = [path for path in paths if path.count("/") == top]
        if len(highest) > 1:
            raise PatternError(
                "The zip archive holds {count} patterns, such as “{name}”. Unpack it and open one of them.",
                count=len(paths),
                name=excerpt(highest[0]),
            )
        return highest[0]


def read_zip(data: bytes) -> Archive:
    try:
        archive = zipfile.ZipFile(io.BytesIO(unpack(data)))
    except PatternError:
        raise
    except _DAMAGE:
        raise _damaged() from None
    members = {
        path: member
        for member in archive.infolist()
        if not _OTHER_NAME.search(path := member.filename.replace("\\", "/"))
    }
    rule_files, size = [], 0
    # If two files define the same rule, the later one wins. Golly prefers a .rule file, so those go last.
    suffixes = (".tree", ".table", ".rule")
    for path in [path for suffix in suffixes for path in members if path.lower().endswith(suffix)]:
        rule_files.append(as_rule_file(decode(_extract(archive, members.pop(path))), path))
        size += len(rule_files[-1])
        check_size(size)
    return Archive(_Members(archive, dict(sorted(members.items()))), tuple(rule_files))


class _Members(Mapping[str, bytes]):
    def __init__(self, archive: zipfile.ZipFile, members: dict[str, zipfile.ZipInfo]) -> None:
        self._archive, self._members = archive, members

    def __getitem__(self, path: str) -> bytes:
        return _extract(self._archive, self._members[path])

    def __contains__(self, path: object) -> bool:
        return path in self._members

    def __iter__(self) -> Iterator[str]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


def _extract(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    check_size(member.file_size)
    if member.flag_bits & _ENCRYPTED:
        raise PatternError("The zip archive needs a password. Unpack it and open one of its files.")
    # zipfile can stop at a size limit only for these two compression methods.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise PatternError("The zip archive has an unusual compression. Unpack it and open one of its files.")
    try:
        with archive.open(member) as file:
            content = file.read(member.file_size + 1)
    except _DAMAGE:
        raise _damaged() from None
    return unpack(content, MAX_INPUT_BYTES)  # The limit stops a gzip inside the zip from expanding further.


def _damaged() -> PatternError:
    return PatternError("The zip archive is incomplete or damaged.")
