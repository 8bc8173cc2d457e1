"""The worker's canvas."""

from typing import Any

import js
from pyodide.ffi import create_proxy

from playlife.render.painter import Pixels


class Offscreen:
    """Copies the board's pixels onto the OffscreenCanvas."""

    def __init__(self, offscreen: Any) -> None:
        self._offscreen = offscreen
        self._context = offscreen.getContext("2d", alpha=False)

    def show(self, pixels: Pixels) -> None:
        height, width, _ = pixels.shape
        if (self._offscreen.width, self._offscreen.height) != (width, height):
            # Resizing blanks the canvas, so do it only when there is a picture to draw.
            self._offscreen.width, self._offscreen.height = width, height
        proxy = create_proxy(pixels)
        # Never cached, because a view becomes invalid when the heap grows.
        buffer = proxy.getBuffer("u8clamped")
        try:
            self._context.putImageData(js.ImageData.new(buffer.data, width, height), 0, 0)
        finally:
            buffer.release()
            proxy.destroy()
