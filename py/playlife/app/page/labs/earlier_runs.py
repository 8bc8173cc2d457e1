"""The runs that were replaced in this tab, so that the user can go back to one. docs/labs.md gives the layout."""

import json
from collections.abc import Callable
from typing import Any

MOST_PER_LAB = 10
MOST_CHARACTERS = 2_500_000  # About half of session storage. The rest is for the labs' present runs.
_INDEX = "playlife-earlier-runs"
_TEXT = "playlife-earlier-run-"

Entry = Any  # A dict, as in the stored list.


class EarlierRuns:
    """The stored list of replaced runs.

    `write(key, text)` returns whether storage took the text, and an empty text removes the key.
    """

    def __init__(self, read: Callable[[str], str], write: Callable[[str, str], bool]) -> None:
        self._read, self._write = read, write
        self._unstored: dict[int, str] = {}  # Texts that storage refused, by entry number.
        try:
            self._entries: list[Entry] = json.loads(read(_INDEX))["runs"]
        except (ValueError, TypeError, KeyError):
            self._entries = []

    def of_lab(self, lab: str) -> list[Entry]:
        """Oldest first."""
        return [entry for entry in self._entries if entry["lab"] == lab]

    def text_of(self, entry: Entry) -> str:
        return self._unstored.get(entry["number"]) or self._read(_TEXT + str(entry["number"]))

    @property
    def all_stored(self) -> bool:
        return not self._unstored

    def add(self, lab: str, text: str, time: str, only_watched: bool = False) -> bool:
        """Says whether the run was worth keeping."""
        try:
            run = json.loads(text)
            steps, made = int(run.get("steps", 0)), bool(run.get("made", True)) and not only_watched
        except (ValueError, TypeError, AttributeError):
            return False
        if not (steps or made):
            return False
        self.discard(lab, text)
        number = max([entry["number"] for entry in self._entries] + [0]) + 1
        newest = {"number": number, "lab": lab, "steps": steps, "made": made, "time": time, "size": len(text)}
        while len(self.of_lab(lab)) >= MOST_PER_LAB:
            self._remove(_least_valuable(self.of_lab(lab)))
        while self._entries and sum(entry["size"] for entry in self._entries) + len(text) > MOST_CHARACTERS:
            # Removing a small run would free next to nothing.
            largest = max(entry["size"] for entry in self._entries)
            self._remove(_least_valuable([entry for entry in self._entries if 2 * entry["size"] >= largest]))
        self._entries.append(newest)
        if not self._write(_TEXT + str(number), text):
            self._unstored[number] = text
        self._write_index()
        return True

    def discard(self, lab: str, text: str) -> None:
        for entry in self.of_lab(lab):
            if entry["size"] == len(text) and self.text_of(entry) == text:
                self._remove(entry)

    def _remove(self, entry: Entry) -> None:
        self._entries.remove(entry)
        self._unstored.pop(entry["number"], None)
        self._write(_TEXT + str(entry["number"]), "")
        self._write_index()

    def _write_index(self) -> None:
        stored = [entry for entry in self._entries if entry["number"] not in self._unstored]
        self._write(_INDEX, json.dumps({"version": 1, "runs": stored}))


def _least_valuable(entries: list[Entry]) -> Entry:
    """The shortest run that was only watched, or else the oldest."""
    watched = [entry for entry in entries if not entry["made"]]
    return min(watched, key=lambda entry: entry["steps"]) if watched else entries[0]
