"""Draws a short text with the browser's fonts, small enough for each pixel to become a spaceship."""

from typing import Any

import js
import jsffi

from playlife.app.page.shell.dom import element

_FAMILIES = 'Verdana, "DejaVu Sans", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif'
# Weight, size and line height. Chinese characters and emoji need more pixels, and are illegible in bold.
_PLAIN, _INTRICATE = ("bold", 12, 15), ("normal", 18, 21)
_FIRST_INTRICATE = 0x900  # Devanagari: the alphabets before it are simple in shape.
_LATER_SIMPLE = range(0x1E00, 0x2100)  # Accented Latin, Greek and typographic punctuation.
# Use the narrowest width that gives few lines, because long lines make the letters small on a phone.
_LINE_WIDTHS, _FEW_LINES = (44, 62, 82), 3
# No font has these characters, so they reveal the browser's missing-glyph box.
_UNASSIGNED = (chr(0x378), chr(0x10FFFD), chr(0x50000))

_canvas = element("canvas")
_pen = _canvas.getContext("2d", jsffi.to_js({"willReadFrequently": True}))


def characters(message: str, most: int) -> list[str]:
    """The first characters as a reader counts them: an accented letter or a flag is one."""
    found: list[str] = []
    for piece in _segments(message, "grapheme"):
        found.append(piece.segment)
        if len(found) == most:
            break
    return found


def lacks_glyph(character: str) -> bool:
    """Whether no font has the character.

    This compares sizes and not pixels, because Firefox draws the character's number inside the missing-glyph
    box.
    """
    return _extent(character[0]) in [_extent(each) for each in _UNASSIGNED] and has_ink(character)


def has_ink(message: str) -> bool:
    return sum(_extent(message)[3:]) > 0


def draw(message: str) -> Any:
    """An ImageData of the message in black, in centred lines."""
    weight, size, leading = _INTRICATE if _is_intricate(message) else _PLAIN
    font = f"{weight} {size}px {_FAMILIES}"
    _pen.font = font
    for line_width in _LINE_WIDTHS:
        lines = _lines(message, line_width)
        if len(lines) <= _FEW_LINES:
            break
    widths = [int(_pen.measureText(line).width) for line in lines]
    _canvas.width, _canvas.height = max(widths) + 2 * size, (len(lines) + 2) * leading
    _pen.font = font  # Resizing a canvas resets its font.
    for row, line in enumerate(lines):
        _pen.fillText(line, (_canvas.width - widths[row]) // 2, (row + 2) * leading)
    return _pen.getImageData(0, 0, _canvas.width, _canvas.height)


def _is_intricate(message: str) -> bool:
    return any(ord(each) >= _FIRST_INTRICATE and ord(each) not in _LATER_SIMPLE for each in message)


def _lines(message: str, width: int) -> list[str]:
    """Wrap the message. Lines break only before a word, so punctuation stays with the word before it."""
    lines = [""]
    for piece in _segments(message, "word"):
        if piece.isWordLike and lines[-1] and _pen.measureText(lines[-1] + piece.segment).width > width:
            lines.append("")
        lines[-1] += piece.segment
    return [line.strip() for line in lines]


def _segments(message: str, granularity: str) -> Any:
    return js.Intl.Segmenter.new("zh", jsffi.to_js({"granularity": granularity})).segment(message)


def _extent(message: str) -> tuple[float, ...]:
    _pen.font = "100px " + _FAMILIES
    box = _pen.measureText(message)
    return (
        box.width,
        box.actualBoundingBoxLeft,
        box.actualBoundingBoxRight,
        box.actualBoundingBoxAscent,
        box.actualBoundingBoxDescent,
    )
