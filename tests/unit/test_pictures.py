"""Pictures from Python and in a notebook. The board's tests check the exporters themselves."""

import base64
import gzip
import io
import os
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import KernelManager
from PIL import Image, ImageSequence

import playlife
from paths import PACKAGE
from playlife.app.site.theme_colours import board_theme
from playlife.render import pictures

GLIDER = playlife.read("bo$2bo$3o!")


def cells_in(image, size):
    middles = np.array(image.convert("RGB"))[size // 2 :: size, size // 2 :: size]
    return playlife.read((middles == list(bytes.fromhex(pictures.COLOURS["cell"]))).all(axis=2)).at(0, 0)


def test_the_name_chooses_the_format(tmp_path):
    for name in ("a.PNG", "a.svg.gz", "a.cells"):
        playlife.load(GLIDER).save(tmp_path / name)
    with Image.open(tmp_path / "a.PNG") as image:
        assert cells_in(image, 32) == GLIDER
    assert ElementTree.fromstring(gzip.decompress((tmp_path / "a.svg.gz").read_bytes())).get("width") == "224"
    assert (tmp_path / "a.cells").read_text() == GLIDER.dumps("cells")


def test_a_gif_is_one_loop_or_the_generations_asked_for(tmp_path):
    GLIDER.save(tmp_path / "loop.gif")
    GLIDER.save(tmp_path / "six.gif", frames=6, rate=20)
    with Image.open(tmp_path / "loop.gif") as loop, Image.open(tmp_path / "six.gif") as six:
        assert (loop.n_frames, six.info["duration"]) == (4, 50)
        shown = [cells_in(frame, 16) for frame in ImageSequence.Iterator(six)]
    assert shown == [GLIDER.after(n).at(0, 0) for n in range(6)]


def test_a_huge_pattern_is_scaled_down(tmp_path):
    (GLIDER | GLIDER.shift(10**30, 10**30)).save(tmp_path / "far.png")
    with Image.open(tmp_path / "far.png") as image:
        assert 1024 <= image.width <= 2048
        assert len(image.getcolors()) > 1


@pytest.mark.parametrize(
    ("pattern", "name", "options", "said"),
    [
        (GLIDER - GLIDER, "a.png", {}, "empty"),
        (GLIDER, "a.png", {"frames": 3}, "Only a GIF"),
        (GLIDER, "a.gif", {"frames": 0}, "from 1 to 500"),
        (GLIDER, "a.gif", {"rate": 0}, "from 1 to 50 "),
    ],
)
def test_a_refusal_writes_nothing(tmp_path, pattern, name, options, said):
    with pytest.raises(playlife.PatternError, match=said):
        pattern.save(tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_the_colours_are_the_pages():
    light = board_theme("light").colours
    assert {name: bytes(light[name]).hex() for name in pictures.COLOURS} == pictures.COLOURS


def test_what_is_empty_or_slow_is_not_animated(monkeypatch):
    assert (GLIDER - GLIDER)._repr_html_() is None
    monkeypatch.setattr(pictures, "NOTEBOOK_SECONDS", 0)
    assert GLIDER._repr_html_() is None


def test_a_real_kernel_plays_patterns_and_universes(tmp_path):
    # With no folder to look in, the kernel is this Python's own.
    manager = KernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    manager.start_kernel(env=os.environ | {"PYTHONPATH": str(PACKAGE.parent), "IPYTHONDIR": str(tmp_path)})
    client, messages = manager.client(), []
    try:
        client.start_channels()
        client.wait_for_ready(60)
        for code in (
            "import playlife.render.pictures; playlife.render.pictures.NOTEBOOK_SECONDS = 60; playlife.read('pulsar')",
            "playlife.load('glider')",
        ):
            client.execute_interactive(code, output_hook=messages.append, timeout=90)
    finally:
        client.stop_channels()
        manager.shutdown_kernel(now=True)
    shown = [message["content"]["data"] for message in messages if message["msg_type"] == "execute_result"]
    films = [re.search(r'data:image/gif;base64,([^"]+)', each["text/html"])[1] for each in shown]
    assert [Image.open(io.BytesIO(base64.b64decode(film))).n_frames for film in films] == [3, 4]
    assert [each["text/plain"].split()[0] for each in shown] == ["<Pattern", "<Universe"]
