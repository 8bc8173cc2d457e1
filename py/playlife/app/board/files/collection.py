"""Browsing a collection, which is a folder, a zip or a post with several patterns."""

import time
from collections.abc import Callable, Mapping
from pathlib import PurePosixPath

from playlife import formats
from playlife.app.board.channel import spelled
from playlife.app.board.context import BoardContext
from playlife.app.board.files.previews import dummy_rule_file, picture
from playlife.app.board.files.rule_loader import RuleLoader
from playlife.app.messages.files import (
    LARGEST_PREVIEWED,
    POST_FOLDER,
    Listed,
    OpenFile,
    Preview,
    Previewed,
    is_script,
    may_be_pattern,
)
from playlife.errors import PatternError, sentence
from playlife.formats.archive import Archive, read_zip
from playlife.formats.text import Post, is_zip
from playlife.rules.rule import files_by_name

_LARGEST_WHILE_RUNNING = 8 << 10  # Bytes. Reading a larger file would make a running board drop a frame.
_GZIP_MARK = b"\x1f\x8b"
_MOST_GZIP_SHRINKS = 1100  # A gzip file that claims a higher compression ratio is damaged.
_REST_WHILE_RUNNING = 5  # While the board runs, wait this many times as long as a preview took.
_LONGEST_TITLE = 60
# A title is used as a file name, so replace the characters that would start a folder or a suffix.
_LOOK_ALIKES = str.maketrans("/.", "\N{DIVISION SLASH}\N{ONE DOT LEADER}")

Content = str | bytes


class Collection:
    """Holds the open zips and posts, and opens or previews their files.

    `open_file(name, content, path)` puts a pattern file on the board.
    """

    def __init__(
        self, context: BoardContext, rules: RuleLoader, open_file: Callable[[str, Content, str], None]
    ) -> None:
        self._context, self._rules, self._open_file = context, rules, open_file
        self._members: dict[str, tuple[Mapping[str, Content], str]] = {}

    def close(self) -> None:
        self._members.clear()

    def open(self, sent: OpenFile) -> None:
        """Open a zip, or a file of the collection."""
        name, path = sent.name, sent.path
        data = self._content(path, sent.data)
        if isinstance(data, str) or not is_zip(data):
            self._open_file("" if isinstance(data, str) else name, data, path)
            return
        archive = read_zip(data)
        patterns = _likely_patterns(archive)
        if patterns:
            self._rules.stop_waiting()
        elif not archive.rule_files:
            raise PatternError("This zip holds no pattern and no rule.")
        if archive.rule_files:
            try:
                self._rules.add(archive.rule_files)
            except PatternError:
                # If there are patterns, one that needs the rule reports the error when opened.
                if not patterns:
                    raise
        if len(patterns) == 1:
            self._open_file(PurePosixPath(patterns[0]).name, archive.patterns[patterns[0]], path)
        elif patterns:
            self._list(archive.patterns, name, path)

    def list_post(self, post: Post, name: str, within: str) -> None:
        """List a post's patterns as files.

        Their names start with zero-padded numbers, so that they sort in order.
        """
        folder, digits = "" if within else POST_FOLDER, len(str(len(post.patterns)))
        texts = {
            f"{folder}{number:0{digits}} {_as_file_name(title)}".strip(): passage.text
            for number, (passage, title) in enumerate(zip(post.patterns, post.titles, strict=True), 1)
        }
        self._list(texts, name, within)

    def preview(self, sent: Preview) -> None:
        began = time.perf_counter()
        answer = Previewed(kind="refused", template=sentence("This file could not be read."))
        try:
            answer = self._describe(self._content(sent.path, sent.data), [])
        except PatternError as error:
            answer = Previewed(kind="refused", template=error.template, values=spelled(error.values))
        finally:  # Always answer, because the page waits for this before it asks about the next file.
            if self._context.playback.busy:
                answer.rest = round((time.perf_counter() - began) * 1000 * _REST_WHILE_RUNNING)
            self._context.channel.send(answer)

    def _list(self, files: Mapping[str, Content], name: str, within: str) -> None:
        if not within:
            self.close()
        members = {f"{within}/{path}" if within else path: (files, path) for path in files}
        self._members |= members
        self._context.channel.send(Listed(name=name, within=within, paths=list(members)))

    def _content(self, path: str, data: bytes | None) -> Content:
        if is_script(path):
            raise PatternError("This is a script, and Play Life does not run scripts.")
        if data is not None:
            return data
        if path not in self._members:
            raise PatternError("The zip that held this file is closed. Open it again.")
        files, member = self._members[path]
        return files[member]

    def _describe(self, data: Content, rule_files: list[str], inside: bool = False) -> Previewed:
        size = len(data) if isinstance(data, str) else _unpacked_size(data)
        if size > LARGEST_PREVIEWED:
            return Previewed(kind="large")
        if self._context.playback.busy and size > _LARGEST_WHILE_RUNNING:
            return Previewed(kind="busy")
        if isinstance(data, bytes) and is_zip(data) and not inside:
            archive = read_zip(data)
            patterns = _likely_patterns(archive)
            if len(patterns) != 1:
                return Previewed(kind="zip", count=len(patterns))
            return self._describe(archive.patterns[patterns[0]], list(archive.rule_files), inside=True)
        names = [*self._context.document.rule_files.names, *files_by_name(rule_files)]
        pattern = formats.read(data, [dummy_rule_file(name) for name in names])
        cells = pattern.cells
        return Previewed(
            kind="pattern", picture=picture(cells), population=str(cells.population), rule=pattern.rule.name
        )


def _as_file_name(title: str) -> str:
    return title[:_LONGEST_TITLE].translate(_LOOK_ALIKES)


def _unpacked_size(data: bytes) -> int:
    claimed = int.from_bytes(data[-4:], "little") if data.startswith(_GZIP_MARK) else 0
    return max(len(data), claimed if claimed < _MOST_GZIP_SHRINKS * len(data) else 0)


def _likely_patterns(archive: Archive) -> list[str]:
    return [path for path in archive.patterns if may_be_pattern(path)]
