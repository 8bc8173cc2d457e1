"""Wire every part of the page to the worker. If a key is bound twice, the later binding is tried first."""

from playlife.app.page import (
    appearance,
    backwards,
    banner,
    building,
    challenges,
    console,
    editor,
    endings,
    export,
    files,
    inspect,
    labs,
    learn,
    metafy,
    modes,
    own_rule,
    present,
    rules,
    share,
    storage,
    teaching,
    tools,
)
from playlife.app.page.learn import tour_stops, ways
from playlife.app.page.lexicon import topics
from playlife.app.page.lexicon.picker import Picker
from playlife.app.page.lexicon.wiring import Lexicon
from playlife.app.page.playback import go_to, graph, timeline, transport
from playlife.app.page.playback.speed import SpeedSlider
from playlife.app.page.shell import keys, language, menu, panel, popups, preferences, readiness, shortcuts
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.notices import Notices
from playlife.app.page.starter.starter import Starter
from playlife.app.page.view import surface
from playlife.app.page.view.narration import Narration
from playlife.app.page.view.readout import Readout


def wire(picker: Picker) -> Lexicon:
    worker = Connection()
    notices = Notices(worker)
    readiness.wire(worker, notices)
    preferences.wire(worker)
    modes.wire(worker)
    Starter(worker)
    surface.attach(worker)
    transport.wire(worker)
    speed = SpeedSlider(worker)
    shortcuts.wire(worker, speed.change)
    appearance.wire(worker, notices)
    Narration(worker, Readout(worker))
    menu.wire()
    popups.wire()
    ways.wire(worker)
    for feature in (timeline, graph, go_to, tools, share, banner, metafy, present, export, console, rules):
        feature.wire(worker)
    editor.wire(worker)
    endings.wire(worker)
    own_rule.wire(worker)
    challenges.wire(worker)
    building.wire(worker)
    backwards.wire(worker, notices)
    files.wire(worker, notices)
    tour_stops.wire(worker)  # Before storage, which opens the first board.
    lexicon = Lexicon(worker, picker)  # Before storage, so that its trail hears Back first.
    language.wire(notices, storage.wire(worker, notices).carry_board)
    learn.wire(worker, lexicon.fill_glossary)
    inspect.wire(worker, notices, lexicon.show_card)
    labs.wire(worker, notices, speed)
    teaching.wire(worker)
    topics.wire(worker, lexicon.read)
    keys.wire()
    panel.wire()
    worker.start()
    return lexicon
