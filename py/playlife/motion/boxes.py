"""Rectangles of cells as plain (x, y, width, height), since MicroPython cannot make a `Rect`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    Box = tuple[int, int, int, int]


def longest_side(box: "Box") -> int:
    return max(box[2], box[3])


def grown(box: "Box", margin: int) -> "Box":
    x, y, width, height = box
    return x - margin, y - margin, width + 2 * margin, height + 2 * margin


def overlap(first: "Box", second: "Box") -> "Box | None":
    x, y = max(first[0], second[0]), max(first[1], second[1])
    right = min(first[0] + first[2], second[0] + second[2])
    bottom = min(first[1] + first[3], second[1] + second[3])
    return (x, y, right - x, bottom - y) if x < right and y < bottom else None


def contains(outer: "Box", inner: "Box") -> bool:
    return overlap(outer, inner) == inner


def square_about(box: "Box", side: int) -> "Box":
    x, y, width, height = box
    return x + (width - side) // 2, y + (height - side) // 2, side, side
