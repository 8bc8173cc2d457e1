"""Users' text, made fit to quote in a message."""

_LENGTH = 60


def excerpt(text: str) -> str:
    """The start of the text, on one line and with control characters spelled out."""
    shown = printable(text[:_LENGTH])
    return shown + "…" if len(text) > _LENGTH else shown


def printable(text: str) -> str:
    """With control characters spelled out, since a terminal would obey them."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


class Listed(list[str]):
    """Words to quote one after another. The page puts its own language's commas between them."""

    def __str__(self) -> str:
        return ", ".join(self)
