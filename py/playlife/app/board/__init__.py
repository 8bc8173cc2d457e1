"""The board: messages in, pixels and status out. It knows no browser."""

from playlife.app.board.board import Board

__all__ = ["Board"]
