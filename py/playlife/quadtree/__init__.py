"""Cells as an immutable quadtree, so that a pattern of any size is cheap to keep, move and cut."""

from playlife.quadtree.rect import Rect
from playlife.quadtree.tree import Quadtree

__all__ = ["Quadtree", "Rect"]
