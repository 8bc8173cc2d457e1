import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageSequence

from playlife.compiler import bounds_checked
from playlife.render.export import image_exporter, svg
from playlife.render.export.gif import Gif

GLIDER = "bo$2bo$3o!"
GLIDER_CELLS = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


def ask(page, format, **options):
    page.send("export", **{"format": format, "whole": True, "loop": True, "frames": 20, "rate": 10} | options)


def finish(page):
    while page.status["export_percent"] is not None:
        page.run(0.1)
    return next((sent for sent in reversed(page.received) if sent["type"] == "exported"), None)


def export(page, source, format, **options):
    page.paste(source)
    ask(page, format, **options)
    return finish(page)


def frames_of(data):
    return [np.array(frame.convert("RGB")) for frame in ImageSequence.Iterator(Image.open(io.BytesIO(data)))]


def live_cells(page, frame, size):
    rows, columns = np.nonzero(
        (frame[size // 2 :: size, size // 2 :: size] == page.colours["cell"]).all(axis=2)
    )
    return set(zip((columns - columns.min()).tolist(), (rows - rows.min()).tolist(), strict=True))


@pytest.mark.parametrize(("colours", "side"), [(1, 1), (2, 300), (3, 7), (5, 200), (40, 150), (255, 120)])
def test_gif_frames_decode_to_the_same_pixels(colours, side):
    random = np.random.default_rng(colours)
    palette = random.integers(0, 256, (colours, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    frames = [palette[random.integers(0, colours, (side, side + 1))] for _ in range(3)]
    gif = Gif(side + 1, side, 25)
    with bounds_checked():
        for frame in frames:
            gif.add(frame)
    assert np.array_equal(frames_of(gif.finish()), np.array(frames)[..., :3])
    info = Image.open(io.BytesIO(gif.finish())).info
    assert (info["loop"], info["duration"]) == (0, 40)


def test_colours_beyond_a_gifs_palette_become_the_nearest():
    frame = np.uint8([[[grey, grey, grey, 255] for grey in range(256)]])
    gif = Gif(256, 1, 10)
    with bounds_checked():
        gif.add(frame)
    assert frames_of(gif.finish())[0][0, :, 0].tolist() == [*range(255), 254]


def test_png_shows_the_pattern_in_the_themes_colours(page):
    sent = export(page, "#N My glider\nx = 3, y = 3\n" + GLIDER, "png")
    (frame,) = frames_of(sent["data"])
    assert (sent["name"], frame.shape) == ("my-glider.png", (224, 224, 3))
    assert live_cells(page, frame, 32) == GLIDER_CELLS
    assert frame[16, 16].tolist() == page.colours["background"]


@pytest.mark.parametrize(
    "source", [GLIDER, "x = 3, y = 3, rule = B2/S34H\n" + GLIDER, "x = 3, y = 1, rule = WireWorld\nABC!"]
)
def test_svg_has_each_cell_where_the_png_has_it(page, source):
    (frame,) = frames_of(export(page, source, "png")["data"])
    ask(page, "svg")
    group = ElementTree.fromstring(finish(page)["data"])[1]
    left, top, scale = map(float, re.findall(r"-?[\d.]+", group.get("transform")))
    cells = 0
    for path in group.findall("*[@fill]"):
        for x, y, length in re.findall(r"M(-?\d+) (-?\d+)(?:h(\d+))?", path.get("d")):
            for across, down in [(3 + at, 3) for at in range(0, int(length), 6)] if length else [(0, 4)]:
                pixel = frame[int(top + (int(y) + down) * scale), int(left + (int(x) + across) * scale)]
                assert "#" + pixel.tobytes().hex() == path.get("fill")
                cells += 1
    assert cells == page.population


@pytest.mark.parametrize(
    ("source", "loop", "period"),
    [
        ("2o$2o!", "still", 1),
        ("#lexicon=pentadecathlon", "oscillator", 15),
        (GLIDER, "spaceship", 4),
        ("#lexicon=lwss", "spaceship", 4),
        ("x = 3, y = 3, rule = B3/S23:T8,8\n" + GLIDER, "oscillator", 32),
        ("x = 2, y = 2, rule = B2/S/C3\n2A$2B!", "spaceship", 1),
        ("#lexicon=gosper-glider-gun", "picture", 30),
    ],
)
def test_the_frame_after_a_loops_last_is_its_first(page, monkeypatch, source, loop, period):
    encode, after = image_exporter.ImageExporter._encode_gif, []

    def paint_one_more(exporter, plan, rate):
        data = yield from encode(exporter, plan, rate)
        exporter._universe.advance(1)
        after.append(exporter._paint(plan.window_at(plan.frames))[..., :3].copy())
        return data

    monkeypatch.setattr(image_exporter.ImageExporter, "_encode_gif", paint_one_more)
    sent = export(page, source, "gif")
    frames = frames_of(sent["data"])
    assert (sent["loop"], sent["frames"]) == (loop, period)
    assert len({frame.tobytes() for frame in frames}) == len(frames) == period
    assert np.array_equal(after[0], frames[0])
    assert page.generation == 0


@pytest.mark.parametrize("source", ["b2o$2o$bo!", "#lexicon=diehard"])
def test_a_pattern_that_does_not_repeat_is_filmed_from_now(page, source):
    sent = export(page, source, "gif")
    frames = frames_of(sent["data"])
    assert (sent["loop"], len(frames)) == ("none", 20)
    assert len(live_cells(page, frames[0], 16)) == page.population


def test_a_huge_pattern_gives_the_view(page):
    sent = export(page, "2o$2o100000$2o$2o!", "png")
    assert sent["cropped"]
    assert max(frames_of(sent["data"])[0].shape) <= 2048


def test_cancel_gives_no_file(page):
    page.paste("b2o$2o$bo!")
    ask(page, "gif")
    assert page.status["export_percent"] == 0
    page.send("cancel-export")
    page.run(0.2)
    assert finish(page) is None


def test_the_picture_is_of_the_board_when_it_was_asked_for(page):
    page.paste(GLIDER)
    ask(page, "gif")
    page.send("clear")
    assert live_cells(page, frames_of(finish(page)["data"])[0], 16) == GLIDER_CELLS


def test_limits_are_named(page, monkeypatch):
    monkeypatch.setattr(svg, "MOST_SHAPES", 2)
    monkeypatch.setattr(image_exporter, "LARGEST_GIF", 100)
    ask(page, "png")
    assert finish(page) is None
    for format, frames in ("svg", 1), ("gif", 501), ("gif", 5):
        assert export(page, GLIDER, format, frames=frames) is None
    causes = ["is empty", "over 2 shapes", "1 to 500", "would be over"]
    assert all(cause in said for cause, said in zip(causes, page.said("export-refused"), strict=True))


def test_a_labs_picture_leaves_out_what_the_bars_and_the_panel_cover(page):
    page.send("theme", colours=page.colours | {"trail": [1, 2, 3]})
    page.resize(800, 600, inset=(50, 300, 100, 0))
    page.send("open-lab", lab="matrix")
    page.run(0.1)
    ask(page, "png")
    (picture,) = frames_of(finish(page)["data"])
    assert np.array_equal(picture, page.pixels[50:500, :500, :3])
