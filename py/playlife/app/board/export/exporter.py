"""Makes the picture that the page asks for, in slices, from a copy of the board."""

from playlife.app.board.appearance import copied_shaders
from playlife.app.board.context import BoardContext
from playlife.app.board.files.saving import file_stem
from playlife.app.messages.export import EXPORT_PERCENT, Export, Exported, ExportRefused
from playlife.app.messages.protocol import fields_of
from playlife.engine import Simulation
from playlife.errors import PatternError
from playlife.quadtree import Rect
from playlife.quadtree.slices import Work
from playlife.render import regions
from playlife.render.export import png
from playlife.render.export.image_exporter import ImageExporter
from playlife.render.export.picture import PictureRequest
from playlife.render.painter import Shader


class Exporter:
    """Handles Export: renders a PNG, SVG or GIF as a background job, and sends it to the page."""

    def __init__(self, context: BoardContext) -> None:
        self._context = context
        self._job = job = context.new_job()
        context.channel.report(EXPORT_PERCENT, lambda: int(100 * job.share) if job.pending else None)

    def begin(self, request: Export) -> None:
        self._job.start(self._deliver(request))
        self._job.run_for(0)  # Start now, to copy the board before it runs further.

    def cancel(self) -> None:
        self._job.stop()

    def _deliver(self, request: Export) -> Work[None]:
        make = self._picture_of_lab if self._context.modes.replacement else self._picture_of_board
        try:
            self._context.channel.send((yield from make(request)))
        except PatternError as error:
            self._context.channel.error(error, ExportRefused)

    def _picture_of_lab(self, request: Export) -> Work[Exported]:
        screen, viewport = self._context.screen, self._context.viewport
        lab = self._context.modes.replacement
        assert lab and screen.theme, "The page sends its colours before anything else."
        if request.format != "png":
            raise PatternError("A lab can be exported only as a PNG.")
        width, height = viewport.window.width, viewport.window.height
        canvas = Rect(0, 0, width, height)
        # A lab paints nothing under the bars and the panel.
        area = viewport.open_area.overlap(canvas) or canvas
        pixels = lab.paint(width, height, viewport.ratio, screen.theme)
        # Copy the pixels, because the lab paints its next frame into the same array.
        data = yield from png.write(regions.part(pixels, area).copy())
        return Exported(name="lab.png", data=data, width=area.width, height=area.height, cropped=False)

    def _picture_of_board(self, request: Export) -> Work[Exported]:
        screen, viewport = self._context.screen, self._context.viewport
        assert screen.theme, "The page sends its colours before anything else."
        self._context.document.land_floating()
        pattern, view = self._context.document.universe.snapshot(), viewport.cells_in_view
        if not pattern.cells.bounds:
            raise PatternError("The board is empty. Draw something, or pick a pattern.")

        def shaders_for(universe: Simulation) -> list[Shader]:
            # A still picture has no trails, like a paused board.
            return copied_shaders(self._context, lambda: universe.generation, trails=request.format == "gif")

        exporter = ImageExporter(pattern, screen.theme, screen.painter.has_lines, shaders_for)
        picture = yield from exporter.make(PictureRequest(**fields_of(request)), view)
        return Exported(name=f"{file_stem(pattern.name)}.{request.format}", **vars(picture))
