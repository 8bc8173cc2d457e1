"""Records the README's moving picture from the real page. Run it with the Python in `.venv`."""

import contextlib
import io
import sys
from pathlib import Path

from PIL import Image

PROJECT = Path(__file__).resolve().parents[1]
PICTURE = PROJECT / "docs" / "play-life.gif"
FIRST, PERIOD, FRAME_MILLISECONDS = (
    150,
    30,
    50,
)  # By generation 150 the gliders reach the edge of the picture.
# A board that waits at a barrier still counts as running, so it keeps its trails and its Pause button.
RUN_TO = """
import gc, sys
if not hasattr(sys, "board"):
    gc.unfreeze()
    sys.board = next(each for each in gc.get_objects() if type(each).__name__ == "Board")
sys.board.context.playback.barrier = generation
"""


def record(app):
    """One period of the glider gun that the page opens with."""
    app.python(RUN_TO, generation=FIRST)
    app.button("Play Life").click()
    app.page.mouse.move(0, 0)
    for generation in range(FIRST, FIRST + PERIOD):
        app.python(RUN_TO, generation=generation)
        app.expect(generation=generation)
        app.page.wait_for_timeout(100)  # The canvas shows a frame a little after the figures do.
        yield Image.open(io.BytesIO(app.page.screenshot(animations="disabled"))).convert("RGB")


def main():
    sys.path.insert(0, str(PROJECT / "py"))
    from e2e.support import SHORT_VISITS, Visitor, chromium, serving
    from playlife.app.site.builder import assemble

    with (
        chromium(SHORT_VISITS) as browser,
        serving(assemble()) as url,
        contextlib.closing(Visitor(browser, url)) as visit,
    ):
        frames = list(record(visit(viewport={"width": 1260, "height": 660}, color_scheme="dark")))
    # One palette for all frames, so that the parts of the page that stay still are stored only once.
    palette = frames[0].quantize(255, Image.Quantize.MAXCOVERAGE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(PICTURE, save_all=True, append_images=rest, duration=FRAME_MILLISECONDS, loop=0)


if __name__ == "__main__":
    main()
