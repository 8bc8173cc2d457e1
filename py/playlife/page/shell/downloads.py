"""Handing the user a file."""

import js
import jsffi

DOWNLOAD_MILLISECONDS = 60_000  # how long the browser is given to start a download


def download(name: str, content: object) -> None:
    link = js.document.createElement("a")
    link.href = js.URL.createObjectURL(js.Blob.new(js.Array.of(content)))
    link.download = name
    link.click()
    js.setTimeout(jsffi.create_proxy(lambda: js.URL.revokeObjectURL(link.href)), DOWNLOAD_MILLISECONDS)
