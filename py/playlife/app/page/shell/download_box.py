"""The fallback for browsers that cannot download a file."""

from typing import Any

import js
import jsffi

from playlife.app.page.shell import clipboard, share_sheet
from playlife.app.page.shell.dom import by_id, listen, on_click, text

_PICTURES = {"png": "image/png", "gif": "image/gif"}
_TEXTS = ("rle", "cells", "lif", "mc", "json", "svg", "csv")
_LONGEST_TEXT = 2 << 20  # Bytes. A phone would hang while laying out more.


class DownloadBox:
    """A pop-up that offers a file as text to copy, as a picture to long-press, or through the share sheet."""

    def __init__(self) -> None:
        self._file: Any = None
        on_click("download-copy", lambda: clipboard.copy_field(by_id("download-text"), _report_copy))
        on_click("download-send", lambda: share_sheet.show(self._for_sheet(), _report_refusal))

    def offer(self, name: str, blob: Any, tried: bool) -> None:
        suffix = name.split(".")[-1]
        kind = _PICTURES.get(suffix, "text/plain" if suffix in _TEXTS else "application/octet-stream")
        file = self._file = js.File.new(js.Array.of(blob), name, jsffi.to_js({"type": kind}))
        by_id("download-title").textContent = text("If no file arrived") if tried else text("Not saved")
        by_id("download-reason").textContent = (
            text(
                "The page around Play Life may block downloads. For {name}, open it in its own tab.",
                name=name,
            )
            if tried
            else text("This app cannot download {name}. Choose “Open in browser” from its menu.", name=name)
        )
        by_id("download-result").textContent = ""
        by_id("download-send").hidden = not share_sheet.takes(self._for_sheet())
        by_id("download-as-picture").hidden = by_id("download-as-text").hidden = True
        if suffix in _PICTURES:
            # An in-app browser can save a picture from a data: URL, but not from a blob.
            reader = js.FileReader.new()
            listen(reader, "load", lambda _: _show_picture(reader.result))
            reader.readAsDataURL(file)
        elif suffix in _TEXTS and file.size <= _LONGEST_TEXT:
            file.text().then(jsffi.create_proxy(_show_text))
        by_id("download-box").togglePopover(True)

    def _for_sheet(self) -> Any:
        shared = js.Object.new()
        shared.files = js.Array.of(self._file)
        return shared


def _show_picture(address: str) -> None:
    by_id("download-picture").src = address
    by_id("download-as-picture").hidden = False


def _show_text(content: str) -> None:
    by_id("download-text").value = content
    by_id("download-as-text").hidden = False


def _report_copy(copied: bool) -> None:
    by_id("download-result").textContent = (
        text("Copied to the clipboard.")
        if copied
        else text("The browser refused the clipboard. Copy the text from this box.")
    )


def _report_refusal() -> None:
    by_id("download-result").textContent = text("The browser would not send this file.")
