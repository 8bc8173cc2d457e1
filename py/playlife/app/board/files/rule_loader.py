"""Loading rule files, which users paste, drop and open just like patterns."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate, pairwise

from playlife import formats
from playlife.app.board.context import BoardContext
from playlife.app.messages.files import RULE_ARRIVALS, AddRules
from playlife.errors import PatternError, UnknownRuleError
from playlife.rules.rule import RULE_FILE_NAME, files_by_name
from playlife.text.excerpt import excerpt


class RuleLoader:
    """Adds rule files, and retries the pattern that failed to open because its rule was unknown."""

    def __init__(self, context: BoardContext) -> None:
        self._channel, self._document = context.channel, context.document
        self._waiting: Callable[[], None] | None = None
        self._arrivals = 0
        self._document.listeners.append(lambda _: self.stop_waiting())
        self._channel.on(AddRules, self._add_files)
        self._channel.report(RULE_ARRIVALS, lambda: self._arrivals)

    def take(self, content: str | bytes, use_as_pattern: Callable[[], None], file_name: str = "") -> None:
        """Try the content as a pattern. If that fails and it is a rule file, add it as a rule."""
        try:
            with self.waiting_if_unknown(use_as_pattern):
                use_as_pattern()
        except PatternError:
            if not _is_rule_file(text := _text(content, file_name)):
                raise
            from playlife.rules.rule_file import read_rule_file

            read_rule_file(text)  # Report a broken file now, while the user knows which one it is.
            self.add([text])

    @contextmanager
    def waiting_if_unknown(self, again: Callable[[], None]) -> Iterator[None]:
        """If the block raises `UnknownRuleError`, call `again` when a rule file is next added."""
        try:
            yield
        except UnknownRuleError:
            self._waiting = again
            raise

    def stop_waiting(self) -> None:
        self._waiting = None

    def add(self, files: Iterable[str]) -> None:
        """Add rule files, and retry a pattern that was waiting for one.

        Their tables are parsed on first use.
        """
        # A file of colours alone would hide the built-in rule of its name.
        new = files_by_name(file for file in files if "@TABLE" in file or "@TREE" in file)
        if not new:
            raise PatternError("No rule was added. A rule file needs @RULE, and a @TABLE or a @TREE.")
        self._document.rule_files.add(new.values())
        self._arrivals += 1
        if len(new) == 1:
            self._channel.notice("Added the rule {name}. Patterns can now use it.", name=excerpt(*new))
        else:
            self._channel.notice("Added {count} rules. Patterns can now use them.", count=len(new))
        if again := self._waiting:
            self.stop_waiting()
            with self.waiting_if_unknown(again):
                again()

    def _add_files(self, sent: AddRules) -> None:
        ends = pairwise(accumulate(sent.sizes, initial=0))
        names = sent.names or [""] * len(sent.sizes)
        self.add(_text(sent.data[start:end], name) for (start, end), name in zip(ends, names, strict=True))


def _is_rule_file(text: str) -> bool:
    """Whether the text starts with a rule. A pattern followed by its rule does not count."""
    match = RULE_FILE_NAME.search(text)
    lines = text[: match.start()].splitlines() if match else []
    return bool(match) and all(line.strip()[:1] in ("", "#", "`", "[") for line in lines)


def _text(source: str | bytes, file_name: str) -> str:
    from playlife.formats.standard.tables import as_rule_file

    try:
        return as_rule_file(formats.decode(source), file_name)
    except PatternError:
        return ""
