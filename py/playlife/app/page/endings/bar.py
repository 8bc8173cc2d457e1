"""Says when the board ended and what is left, and offers a next step."""

from collections.abc import Callable

from playlife.app.messages.endings import ENDING, Ending, WatchAgain
from playlife.app.messages.playback import Pause, Play, Random
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, counted, is_embedded, joined, on_click, text
from playlife.app.page.shell.notices import announce


class EndingBar:
    """Shows the board's ending until the board changes, or the user closes the bar."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        self._offer("ending-again", lambda: worker.send(WatchAgain()))
        self._offer("ending-census", self._take_census)
        self._offer("ending-soup", self._play_soup)
        self._offer("ending-close", lambda: None)

    def refresh(self) -> None:
        ending = self._worker.status(ENDING)
        by_id("ending").hidden = not ending
        if ending:
            countable = bool(ending["remains"] and ending["remains"]["countable"]) and not is_embedded()
            by_id("ending-census").hidden, by_id("ending-again").hidden = not countable, countable
            by_id("ending-text").textContent = said = _described(ending)
            announce(said)

    def _offer(self, button: str, action: Callable[[], object]) -> None:
        def choose() -> None:
            by_id("board").focus()
            by_id("ending").hidden = True
            action()

        on_click(button, choose)

    def _take_census(self) -> None:
        self._worker.send(Pause())  # A census is out of date as soon as the board moves.
        panel.show("inspect")
        by_id("census").click()

    def _play_soup(self) -> None:
        self._worker.send(Random())
        self._worker.send(Play())


def _described(ending: Ending) -> str:
    generation, remains = ending["generation"], ending["remains"]
    if not remains:
        return text("The last cell died at generation {generation}.", generation=generation)
    said = [
        text(
            "Settled at generation {generation}, with population {population}.",
            generation=generation,
            population=remains["population"],
        )
    ]
    objects = [counted(name, count) for name, count in remains["objects"]]
    if objects and remains["more"]:
        said.append(text("It leaves {objects} and more.", objects=objects))
    elif objects:
        said.append(text("It leaves {objects}.", objects=objects))
    elif remains["period"] != "1":
        said.append(text("It repeats every {period} generations.", period=remains["period"]))
    return joined(said)
