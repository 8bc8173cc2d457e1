"""The worker's side of a collection: the zips that are open, and previews of files."""

import time
from collections.abc import Callable
from pathlib import PurePosixPath

from playlife import formats
from playlife.board.channel import Message
from playlife.board.parts import Parts
from playlife.board.previews import picture, stand_in
from playlife.board.rule_intake import RuleIntake, by_name
from playlife.errors import PatternError, sentence
from playlife.formats.archive import Archive, read_zip
from playlife.formats.text import is_zip
from playlife.messages import collections

_LARGEST_WHILE_RUNNING = 8 << 10  # Bytes. Reading more would cost the board a frame.
_REST_WHILE_RUNNING = 5  # For each unit of time spent on a preview.


class Collection:
    """`open_file(name, data)` puts a pattern file on the board."""

    def __init__(self, parts: Parts, rules: RuleIntake, open_file: Callable[[str, bytes], None]) -> None:
        self._parts, self._rules, self._open_file = parts, rules, open_file
        self._members: dict[str, tuple[Archive, str]] = {}

    def close(self) -> None:
        self._members.clear()

    def open(self, message: Message) -> None:
        """Open a zip, or a file of the collection."""
        name, path = message["name"], message.get("path", "")
        data = self._content(message)
        if not is_zip(data):
            self._open_file(name, data)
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
                if not patterns:  # Otherwise a pattern that needs the rule will say so.
                    raise
        if len(patterns) == 1:
            self._open_file(PurePosixPath(patterns[0]).name, archive.patterns[patterns[0]])
        elif patterns:
            self._list(archive, name, path)

    def preview(self, message: Message) -> None:
        began = time.perf_counter()
        fields: Message = {
            "kind": "refused",
            "template": sentence("This file could not be read."),
            "values": {},
        }
        try:
            fields = self._describe(self._content(message), [])
        except PatternError as error:
            fields.update(template=error.template, values={key: str(v) for key, v in error.values.items()})
        finally:  # Even after a fault, or the page would ask about no other file.
            rest = (time.perf_counter() - began) * 1000 * _REST_WHILE_RUNNING if self._busy else 0
            self._parts.channel.send(collections.PREVIEWED, rest=round(rest), **fields)

    @property
    def _busy(self) -> bool:
        return self._parts.playback.running or self._parts.playback.journey is not None

    def _list(self, archive: Archive, name: str, within: str) -> None:
        if not within:
            self.close()
        members = {f"{within}/{path}" if within else path: (archive, path) for path in archive.patterns}
        self._members |= members
        self._parts.channel.send(collections.LISTED, name=name, within=within, paths=list(members))

    def _content(self, message: Message) -> bytes:
        if collections.is_script(message.get("path", "")):
            raise PatternError("This is a script, and Play Life does not run scripts.")
        if "data" in message:
            return bytes(message["data"])
        if message["path"] not in self._members:
            raise PatternError("The zip that held this file is closed. Open it again.")
        archive, path = self._members[message["path"]]
        return archive.patterns[path]

    def _describe(self, data: bytes, rule_files: list[str], inside: bool = False) -> Message:
        size = int.from_bytes(data[-4:], "little") if data.startswith(b"\x1f\x8b") else 0  # As gzip says.
        if len(data) > collections.LARGEST_PREVIEWED or collections.LARGEST_PREVIEWED < size < 1100 * len(
            data
        ):
            return {"kind": "large"}
        if self._busy and max(size, len(data)) > _LARGEST_WHILE_RUNNING:
            return {"kind": "busy"}
        if is_zip(data) and not inside:
            archive = read_zip(data)
            patterns = _likely_patterns(archive)
            if len(patterns) != 1:
                return {"kind": "zip", "count": len(patterns)}
            return self._describe(archive.patterns[patterns[0]], list(archive.rule_files), inside=True)
        names = by_name([*self._rules.files, *rule_files])
        pattern = formats.read(data, [stand_in(name) for name in names])
        return {
            "kind": "pattern",
            "picture": picture(pattern.cells),
            "population": str(pattern.cells.population),
            "rule": pattern.rule.name,
        }


def _likely_patterns(archive: Archive) -> list[str]:
    return [path for path in archive.patterns if collections.may_be_pattern(path)]
