"""A read-only field for a link that the worker makes, which is copied when it arrives."""

from collections.abc import Callable
from typing import Any

from playlife.app.page.share import LONGEST_SAFE_LINK
from playlife.app.page.shell import address, clipboard
from playlife.app.page.shell.dom import joined, text


class LinkField:
    def __init__(self, field: Any, say: Callable[[str], object]) -> None:
        self._field, self._say = field, say
        self._copy = clipboard.AwaitedCopy()

    def expect(self) -> None:
        """Call it within the click that asks for the link."""
        self._field.hidden = True
        self._copy.begin()

    def show(self, fragment: str) -> None:
        self._field.value = address.of_page() + "#" + fragment
        self._field.hidden = False
        clipboard.copy_field(self._field, self._report, self._copy.finish)

    def _report(self, copied: bool) -> None:
        said = [
            text("Copied to the clipboard.")
            if copied
            else text("The browser would not copy the link. It is selected: copy it from here.")
        ]
        if len(self._field.value) > LONGEST_SAFE_LINK:
            said.append(
                text(
                    "This link has {count} characters, and some programs cut off links over {limit}. A file is safer.",
                    count=f"{len(self._field.value):,}",
                    limit=f"{LONGEST_SAFE_LINK:,}",
                )
            )
        self._say(joined(said))
