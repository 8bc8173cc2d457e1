"""The board: takes the page's messages, and produces pixels and status. It uses no browser API."""

from playlife.app.board.board import Board

__all__ = ["Board"]
