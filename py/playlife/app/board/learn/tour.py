"""The tour from block to gun. Each stop is an entry of the Lexicon, with a script."""

from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from playlife.app.board.context import BoardContext
from playlife.app.board.document.opened_board import OpenedBoard
from playlife.app.board.modes.mode import Mode
from playlife.app.board.present.presentation import Presentation, TourStop
from playlife.app.messages.learn import TOUR, RestoreTourStop, TourEnded, TourStopShown
from playlife.catalogue.links import entry_record
from playlife.errors import sentence
from playlife.scripts.syntax import quoted

# Generations a second, a heading and its words.
_STOPS = (
    (
        2,
        sentence("The block stays still"),
        sentence("Press Step: nothing changes. Each cell has three neighbours, so all four survive."),
    ),
    (
        2,
        sentence("The blinker repeats"),
        sentence("Press Step twice. The ends die, two cells are born, and then it all happens again."),
    ),
    (
        10,
        sentence("The glider travels"),
        sentence("Press Step four times: the same shape, one cell further on. Play Life lets it fly."),
    ),
    (
        20,
        sentence("The gun makes gliders"),
        sentence("Press Play Life. A new glider leaves every 30 generations, for ever."),
    ),
)


class _Place(NamedTuple):
    stop: int
    home: str  # The slot of the board from before the tour.
    restored: bool  # Whether a stored board has been opened since, so Undo no longer leads to that board.


class Tour(Mode):
    """Opens the tour's stops. The mode is active whenever the board is one of them.

    The page stores which slots hold a stop, so that the tour goes on after Back or a reload.
    """

    name = "tour"

    def __init__(self, context: BoardContext, presentation: Presentation) -> None:
        self._context, self._tour_stops = context, presentation.tour_stops
        self._places: WeakKeyDictionary[OpenedBoard, _Place] = WeakKeyDictionary()
        self._stored: dict[str, _Place] = {}  # By slot.
        context.opener.listeners.append(lambda _record, opened_board: self._recognise(opened_board))
        context.after_each_message.append(self._follow_board)
        context.after_each_message.insert(0, self._follow_slot)  # Before the card is made.

    def stays_under(self, other: Mode) -> bool:
        return True

    def start(self, stop: int) -> None:
        self._context.modes.enter(self)
        self.open(stop)

    def open(self, stop: int) -> None:
        rate, *lines = _STOPS[stop]
        record, opened_board, leaving = (
            entry_record(TOUR[stop]),
            OpenedBoard(),
            self._context.document.opened_board,
        )
        caption = quoted("\n".join(lines))
        pattern = replace(record.pattern, comments=(f"[[ GPS {rate} {caption} ]]",))
        last = self._places.get(leaving)
        self._mark(
            opened_board, last._replace(stop=stop) if last else _Place(stop, leaving.slot, restored=False)
        )
        self._context.opener.open(replace(record, pattern=pattern), opened_board)

    def expect(self, sent: RestoreTourStop) -> None:
        self._stored[sent.slot] = _Place(sent.stop, sent.home, restored=True)

    def _mark(self, opened_board: OpenedBoard, place: _Place) -> None:
        self._places[opened_board] = place
        self._tour_stops[opened_board] = TourStop(place.stop, len(TOUR), self.open, self._end)

    def _recognise(self, opened_board: OpenedBoard) -> None:
        if opened_board not in self._places and (place := self._stored.get(opened_board.slot)):
            self._mark(opened_board, place._replace(restored=True))

    def _follow_board(self) -> None:
        if self._context.document.opened_board in self._places:
            self._context.modes.resume(self)
        else:
            self._context.modes.leave(self.name)

    def _follow_slot(self) -> None:
        opened_board, channel = self._context.document.opened_board, self._context.channel
        if (
            opened_board.scratch and opened_board.slot in self._stored
        ):  # Clear and Random can take over a slot.
            del self._stored[opened_board.slot]
            channel.send(TourStopShown(slot=opened_board.slot, stop=None, home=""))
        self._recognise(opened_board)  # The console's Stop brings boards back without opening them.
        if (
            opened_board.slot
            and opened_board.slot not in self._stored
            and (place := self._places.get(opened_board))
        ):
            self._stored[opened_board.slot] = place
            channel.send(TourStopShown(slot=opened_board.slot, stop=place.stop, home=place.home))

    def _end(self) -> None:
        document = self._context.document
        place = self._places[document.opened_board]
        if not place.restored:
            self._context.opener.go_back_past(self._places)
        if document.opened_board in self._places:
            self._context.channel.send(TourEnded(home=place.home))
