"""Prepares users' text for quoting in a message."""

_LENGTH = 60


def excerpt(text: str) -> str:
    """The start of the text, on one line and with control characters spelled out."""
    shown = printable(text[:_LENGTH])
    return shown + "…" if len(text) > _LENGTH else shown


def printable(text: str) -> str:
    """Escape control characters, since a terminal would act on them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


class Listed(list[str]):
    """A list of words for a message. The page joins them with the commas of its language."""

    def __str__(self) -> str:
        return ", ".join(self)
