"""Handing the user a file."""

from typing import TYPE_CHECKING

import js
import jsffi

from playlife.app.page.shell import device
from playlife.app.page.shell.late import late

if TYPE_CHECKING:
    from playlife.app.page.shell.download_box import DownloadBox

DOWNLOAD_MILLISECONDS = 60_000  # how long the browser is given to start a download


@late("playlife.app.page.shell.download_box")
def _box() -> "DownloadBox":
    from playlife.app.page.shell.download_box import DownloadBox

    return DownloadBox()


def download(name: str, content: object) -> bool:
    """Whether the file can be taken as saved. If not, the user is told, and offered other ways to keep it."""
    blob = js.Blob.new(js.Array.of(content))
    if device.is_inside_an_app():  # Trying could take the page away, to an address that opens nothing.
        _box.use(lambda box: box.offer(name, blob, tried=False))
        return False
    link = js.document.createElement("a")
    link.href = js.URL.createObjectURL(blob)
    link.download = name
    link.click()
    js.setTimeout(jsffi.create_proxy(lambda: js.URL.revokeObjectURL(link.href)), DOWNLOAD_MILLISECONDS)
    if _is_framed():  # A sandbox drops a download without a word, and cannot be seen from within.
        _box.use(lambda box: box.offer(name, blob, tried=True))
        return False
    return True


def _is_framed() -> bool:
    # Asking throws if the page around us is another site's.
    return bool(js.engine.attempt(js.window, "top.location.toString").value != js.location.href)
