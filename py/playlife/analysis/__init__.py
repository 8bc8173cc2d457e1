"""What a pattern is, and what it is made of. Long work is a generator that yields often and returns its result."""

from collections.abc import Generator
from typing import TypeVar

from playlife.quadtree.slices import finished as finish

__all__ = ["Work", "finish"]

Result = TypeVar("Result")
Work = Generator[float, None, Result]
"""Yields the share of the work done, from 0 to 1."""
