"""Pixels onto the OffscreenCanvas."""

from typing import Any

import js
from pyodide.ffi import create_proxy

from playlife.render.painter import Pixels


class Offscreen:
    def __init__(self, offscreen: Any) -> None:
        self._offscreen = offscreen
        self._context = offscreen.getContext("2d", alpha=False)

    def show(self, pixels: Pixels) -> None:
        height, width, _ = pixels.shape
        if (self._offscreen.width, self._offscreen.height) != (width, height):
            # Resizing blanks the canvas, so it waits until there is something to put on it.
            self._offscreen.width, self._offscreen.height = width, height
        proxy = create_proxy(pixels)
        buffer = proxy.getBuffer("u8clamped")  # Made anew each time: a view dies when the heap grows.
        try:
            self._context.putImageData(js.ImageData.new(buffer.data, width, height), 0, 0)
        finally:
            buffer.release()
            proxy.destroy()
