"""Life in Life: its button under Make, and the bar that zooms between the drawing and its gliders."""

from playlife.app.messages.document import GENERATION
from playlife.app.messages.metafy import METAFIED, PERIOD, Dive, Metafy
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, on_click, text
from playlife.app.page.shell.figures import brief
from playlife.app.page.view.naming import shown_name

_HALF_LIT = 6000  # Generations into a period, when the displays are half way to the next picture.


def wire(worker: Connection) -> None:
    def metafy() -> None:
        name = shown_name(worker)
        worker.send(Metafy(name=text("{name} in metapixels", name=name) if name else text("Life in Life")))

    def show_step(generation: str) -> None:
        if worker.status(METAFIED):
            step = max(0, int(generation) - _HALF_LIT) // PERIOD
            by_id("metafy-step").textContent = text("Step {count}", count=brief(str(step)))

    def show_bar(metafied: bool) -> None:
        by_id("metafy-bar").hidden = not metafied
        show_step(worker.status(GENERATION))

    on_click("metafy", metafy)
    on_click("dive-out", lambda: worker.send(Dive(to="drawing")))
    on_click("dive-in", lambda: worker.send(Dive(to="gliders")))
    worker.watch(METAFIED, show_bar)
    worker.watch(GENERATION, show_step)
