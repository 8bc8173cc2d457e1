"""A user's progress in one challenge. docs/storage.md gives the layout, which must not change."""

import json
import re
from dataclasses import asdict, dataclass, replace
from typing import Any

from playlife.formats.records.stored_json import check_version, damaged, field

VERSION = 1
_KEY = re.compile(r"[a-z0-9-]{1,100}")


@dataclass(frozen=True)
class Progress:
    key: str
    answer: dict[str, Any] | None = None
    """The latest answer, as the cells of a challenge are written."""
    tries: int = 0
    """How many different answers were judged, up to the first that passed."""
    solved: bool = False
    score: int | None = None
    """The best so far."""
    higher_is_better: bool = False

    def after_solving(self, score: int | None, higher_is_better: bool) -> "Progress":
        scores = [each for each in (self.score, score) if each is not None]
        best = (max if higher_is_better else min)(scores, default=None)
        return replace(self, solved=True, score=best, higher_is_better=higher_is_better)


def write_progress(progress: Progress) -> str:
    return json.dumps({"version": VERSION, **asdict(progress)})


def read_progress(fields: Any) -> Progress:
    check_version(fields, VERSION)
    if not _KEY.fullmatch(key := field(fields, "key", str)):
        raise damaged()
    return Progress(
        key,
        None if fields.get("answer") is None else field(fields, "answer", dict),
        field(fields, "tries", int),
        field(fields, "solved", bool),
        None if fields.get("score") is None else field(fields, "score", int),
        field(fields, "higher_is_better", bool),
    )
