import json

import pytest

from playlife.app.board import Board
from playlife.app.board.decoding import decode
from playlife.app.messages.protocol import STATUS, Reply
from playlife.catalogue import lexicon
from playlife.formats.links.patterns import parse_link
from playlife.formats.records.boards import Record
from vocabulary import kinds_of

REPLIES = kinds_of(Reply)
COLOURS = {
    "background": [250, 250, 250],
    "cell": [10, 20, 130],
    "grid": [230, 230, 230],
    "major": [200, 200, 200],
    "outside": [180, 170, 160],
    "edge": [90, 0, 0],
}


def worded(sent):
    """A sentence as the page puts it together."""
    if "name" in sent:
        return sent["name"] + sent["suffix"]
    values = {name: worded(each) if isinstance(each, dict) else each for name, each in sent["values"].items()}
    values = {name: ", ".join(each) if isinstance(each, list) else each for name, each in values.items()}
    return sent["template"].format(**values)


class Page:
    """Stands where the page and the worker do: it knows the board by its messages and pixels.

    `context` is for what those do not show.
    """

    colours = COLOURS

    def __init__(self):
        self.received, self.status = [], {}
        self.pixels, self.pictures, self.frames, self.now = None, 0, 0, 0.0
        self.board = Board(self._receive, self._show)
        self.context = self.board.context
        self.send("theme", colours=COLOURS)
        self.resize(800, 600)

    def _receive(self, message):
        fields = json.loads(json.dumps({name: value for name, value in message.items() if name != "data"}))
        self.received.append(message)
        if (kind := fields.pop("type")) == STATUS:
            self.status.update(message)
        else:
            decode(REPLIES[kind], fields | {"data": message["data"]} if "data" in message else fields)

    def _show(self, pixels):
        self.pixels = pixels.copy()
        self.pictures += 1

    def send(self, message_type, /, **fields):
        """Returns the answers."""
        before = len(self.received)
        self.board.handle({"type": message_type, **fields})
        if message_type in ("step", "step-back", "scrub"):
            self.arrive()  # On a busy machine even a small step can take more than one slice.
        return self.received[before:]

    def arrive(self):
        """Give frames until a Step or a Go to has ended."""
        while self.board.hurried:
            self.now += 0.02
            self.board.frame(self.now)

    def go_to(self, text):
        self.send("go-to", text=text)
        self.arrive()

    def scrub(self, notch, dragging=False):
        self.send("scrub", notch=str(notch), dragging=dragging)

    def resize(self, width, height, ratio=1, inset=(0, 0, 0, 0)):
        self.send("resize", width=width, height=height, ratio=ratio, inset=list(inset))

    def paste(self, text):
        return self.send("open-text", text=text)

    def load(self, pattern):
        """Open it, and leave the view where it is."""
        self.context.opener.open(Record(pattern), keep_view=True)

    def act(self, lab, action, data=None, **fields):
        return self.send("lab-action", lab=lab, action=action, fields=fields, data=data)

    def latest(self, event):
        """The fields of the last such event from a lab."""
        sent = [each for each in self.received if each.get("event") == event][-1]
        return sent["fields"]

    def run(self, seconds, hertz=60):
        """Let time pass, with a frame at each refresh of the screen that the board asks for."""
        for _ in range(round(seconds * hertz)):
            self.now += 1 / hertz
            wait = self.board.wait(self.now)
            if wait is not None and wait < 1 / hertz:
                self.frames += 1
                self.board.frame(self.now)

    def pointer(self, phase, x, y, id=1, kind="mouse", button=0):
        self.send("pointer", phase=phase, x=x, y=y, id=id, kind=kind, button=button)

    def drag(self, *points, **pointer):
        self.pointer("down", *points[0], **pointer)
        for point in points[1:]:
            self.pointer("move", *point, **pointer)
        self.pointer("up", *points[-1], **pointer)

    @staticmethod
    def at(x, y):
        """Where a cell is on a new board."""
        return 400 + 16 * x, 300 + 16 * y

    def said(self, message_type):
        assert message_type in REPLIES
        return [worded(m) for m in self.received if m["type"] == message_type]

    def share(self, holds=None):
        return next(sent for sent in self.send("share", holds=holds) if sent["type"] == "link")["fragment"]

    def save(self, **choices):
        (file,) = (sent for sent in self.send("save", **choices) if sent["type"] == "file")
        return file["data"]

    @property
    def cells(self):
        link = parse_link("#" + self.share())
        pattern = link.pattern or lexicon.get(link.slug).pattern
        return {(int(x), int(y)) for x, y, _ in pattern.cells.cells()}

    @property
    def view(self):
        return parse_link("#" + self.share()).view

    @property
    def generation(self):
        return int(self.status["generation"])

    @property
    def population(self):
        return int(self.status["population"])


@pytest.fixture
def page():
    """An empty board of 800×600 with cell (0, 0) in the middle."""
    page = Page()
    page.send("fit")
    return page


@pytest.fixture
def new_page():
    """Makes as many boards as a test needs."""
    return Page


@pytest.fixture
def friend():
    """A second board, on which nothing has been opened yet."""
    return Page()
