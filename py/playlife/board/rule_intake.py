"""Rule files, which arrive by the same ways as patterns, and the pattern that waits for one."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import accumulate, pairwise

from playlife import formats, messages
from playlife.board.channel import Message
from playlife.board.parts import Parts
from playlife.errors import PatternError
from playlife.excerpt import excerpt
from playlife.messages import collections
from playlife.messages.tools import PASTE
from playlife.rules.rule import RULE_FILE_NAME


class RuleIntake:
    def __init__(self, parts: Parts) -> None:
        self._channel, self._document = parts.channel, parts.document
        self._waiting: Message | None = None
        self._document.listeners.append(lambda _: self.stop_waiting())
        self._channel.on(collections.ADD_RULES, self._add_files)

    @property
    def files(self) -> list[str]:
        """The board's own rule file comes first, so that a newer one of the same name wins."""
        return [self._document.rule.file, *self._document.rule_files]

    def watch_openings(self) -> None:
        """Call this once the messages that open patterns have their handlers."""
        for kind in (messages.OPEN_LINK, messages.OPEN_TEXT, messages.OPEN_FILE, PASTE):
            self._channel.on(kind, partial(self._attempt, self._channel.handler(kind)))

    def stop_waiting(self) -> None:
        self._waiting = None

    def add(self, files: Iterable[str]) -> None:
        """Keep rule files for this visit, and open the pattern that lacked one. Tables are read when used."""
        # A file of colours alone would hide the built-in rule of its name.
        new = by_name(file for file in files if "@TABLE" in file or "@TREE" in file)
        known = by_name(self._document.rule_files)
        if not new:
            raise PatternError("No rule was added. A rule file needs @RULE, and a @TABLE or a @TREE.")
        self._document.rule_files[:] = (known | new).values()
        self._channel.send(collections.RULES_ADDED)
        if len(new) == 1:
            self._channel.notice("Added the rule {name}. Patterns can now use it.", name=excerpt(*new))
        else:
            self._channel.notice("Added {count} rules. Patterns can now use them.", count=len(new))
        if self._waiting:
            self._channel.dispatch(self._waiting)

    def _add_files(self, message: Message) -> None:
        ends = pairwise(accumulate(message["sizes"], initial=0))
        self.add(_text(message["data"][start:end]) for start, end in ends)

    def _attempt(self, handler: Callable[[Message], None], message: Message) -> None:
        try:
            handler(message)
        except PatternError as error:
            text = _text(message.get("text") or message.get("data") or "")
            if not _is_rule_file(text):
                again = (
                    {"type": messages.OPEN_TEXT, "text": message["link"]} if "link" in message else message
                )
                self._waiting = again if ".rule" in str(error) else None
                raise
            from playlife.rules.rule_file import read_rule_file

            read_rule_file(text)  # A broken file is refused now, while the user knows which one it is.
            self.add([text])


def by_name(files: Iterable[str]) -> dict[str, str]:
    return {match[1]: file for file in files if (match := RULE_FILE_NAME.search(file))}


def _is_rule_file(text: str) -> bool:
    """A pattern may have its rule after it, and is then no rule file."""
    match = RULE_FILE_NAME.search(text)
    lines = text[: match.start()].splitlines() if match else []
    return bool(match) and all(line.strip()[:1] in ("", "#", "`", "[") for line in lines)


def _text(source: str | bytes) -> str:
    try:
        return formats.decode(source)
    except PatternError:
        return ""
