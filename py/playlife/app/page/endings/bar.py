"""Says when the board ended and what is left, and offers a next step."""

from playlife.app.messages.endings import ENDING, Ending, WatchAgain
from playlife.app.messages.playback import Pause, Play, Random
from playlife.app.messages.protocol import Command
from playlife.app.page.shell import panel
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, counted, is_embedded, joined, on_click, text
from playlife.app.page.shell.notices import announce


class EndingBar:
    """Shows the board's ending until the board changes, or the user closes the bar."""

    def __init__(self, worker: Connection) -> None:
        self._worker = worker
        on_click("ending-again", lambda: self._send(WatchAgain()))
        on_click("ending-soup", lambda: self._send(Random(), Play()))
        on_click("ending-census", self._take_census)
        on_click("ending-close", _close)

    def refresh(self) -> None:
        ending = self._worker.status(ENDING)
        by_id("ending").hidden = not ending
        if ending:
            countable = bool(ending["remains"] and ending["remains"]["countable"]) and not is_embedded()
            by_id("ending-census").hidden, by_id("ending-again").hidden = not countable, countable
            by_id("ending-text").textContent = said = _described(ending)
            announce(said)

    def _send(self, *commands: Command) -> None:
        by_id("board").focus()  # The bar is about to be hidden.
        for command in commands:
            self._worker.send(command)

    def _take_census(self) -> None:
        _close()
        self._worker.send(Pause())  # A census is out of date as soon as the board moves.
        panel.show("inspect")
        by_id("census").click()


def _close() -> None:
    by_id("board").focus()
    by_id("ending").hidden = True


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
    # No-break spaces keep each count beside its name.
    objects = [counted(name, count).replace(" × ", "\u00a0×\u00a0") for name, count in remains["objects"]]
    if objects and remains["more"]:
        said.append(text("It leaves {objects} and more.", objects=objects))
    elif objects:
        said.append(text("It leaves {objects}.", objects=objects))
    elif remains["period"] != "1":
        said.append(text("It repeats every {period} generations.", period=remains["period"]))
    return joined(said)
