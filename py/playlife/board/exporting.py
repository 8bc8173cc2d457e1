"""To be attached."""

from playlife.board.parts import Parts


def attach(parts: Parts) -> None:
    pass
