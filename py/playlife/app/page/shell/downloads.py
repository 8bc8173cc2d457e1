"""Downloading a file."""

from typing import TYPE_CHECKING

import js
import jsffi

from playlife.app.page.shell import device
from playlife.app.page.shell.lazy import lazy

if TYPE_CHECKING:
    from playlife.app.page.shell.download_box import DownloadBox

DOWNLOAD_MILLISECONDS = 60_000  # how long the browser is given to start a download


@lazy("playlife.app.page.shell.download_box")
def _box() -> "DownloadBox":
    from playlife.app.page.shell.download_box import DownloadBox

    return DownloadBox()


def download(name: str, content: object) -> bool:
    """Download a file, and return whether that can be trusted to have worked.

    If not, offer other ways to save it.
    """
    blob = js.Blob.new(js.Array.of(content))
    if device.is_inside_an_app():  # An in-app browser might navigate away to a blob URL that it cannot open.
        _box.use(lambda box: box.offer(name, blob, tried=False))
        return False
    link = js.document.createElement("a")
    link.href = js.URL.createObjectURL(blob)
    link.download = name
    link.click()
    js.setTimeout(jsffi.create_proxy(lambda: js.URL.revokeObjectURL(link.href)), DOWNLOAD_MILLISECONDS)
    if _is_framed():  # A sandboxed frame blocks downloads silently, and the page cannot detect the sandbox.
        _box.use(lambda box: box.offer(name, blob, tried=True))
        return False
    return True


def _is_framed() -> bool:
    # Reading the top window's location throws if it belongs to another site.
    return bool(js.engine.attempt(js.window, "top.location.toString").value != js.location.href)
