"""Runs inside Pyodide, under Node: uses a board as a new visitor would, and saves the kernels compiled."""

import marshal
import site
import sys
import zipfile
from pathlib import Path


def first_kernels() -> bytes:
    from playlife import formats
    from playlife.analysis.identity import identity_of
    from playlife.app.board import Board
    from playlife.catalogue import lexicon
    from playlife.compiler import precompiled
    from playlife.quadtree.slices import finish

    board = Board(lambda _message: None, lambda _pixels: None)
    colours = {name: [0, 0, 0] for name in ("background", "cell", "grid", "major", "outside", "edge")}
    board.handle({"type": "resize", "width": 640, "height": 480, "ratio": 1, "inset": [0, 0, 0, 0]})
    board.handle({"type": "theme", "colours": colours})
    board.handle({"type": "open-link", "link": "", "first": True})
    for text in ("11", "1e9"):  # On strips with both strides, and then on HashLife.
        board.handle({"type": "go-to", "text": text})
        while board.wait(0) is not None:
            board.frame(0)
    finish(identity_of(lexicon.get("Gosper glider gun").pattern))
    formats.read("x = 1, y = 1\n" + "2ob3o$" * 50_000 + "!")  # Large enough for the reader's kernels.
    return marshal.dumps(precompiled.in_use)


if __name__ == "__main__":
    zipfile.ZipFile("/job/packages.zip").extractall(site.getsitepackages()[0])
    sys.path_importer_cache.clear()
    Path("/job/output").write_bytes(first_kernels())
