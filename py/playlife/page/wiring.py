"""Wire every part of the page to the worker."""

from playlife.page import (
    appearance,
    banner,
    editing,
    exporting,
    go_to,
    inspecting,
    keeping,
    keys,
    labs,
    language,
    learning,
    menu,
    panel,
    popups,
    readout,
    rules,
    scripting,
    shortcuts,
    surface,
    time_travel,
)
from playlife.page.connection import Connection
from playlife.page.lexicon import Lexicon
from playlife.page.narration import Narration
from playlife.page.notices import Notices
from playlife.page.picker import Picker
from playlife.page.speed import Speed
from playlife.page.transport import Transport


def wire(picker: Picker) -> Lexicon:
    worker = Connection()
    notices = Notices(worker)
    surface.attach(worker)
    Transport(worker)
    speed = Speed(worker)
    shortcuts.wire(worker, speed)
    appearance.wire(worker)
    readout.show(worker)
    Narration(worker)
    menu.wire()
    popups.wire()
    for feature in (
        time_travel,
        editing,
        keeping,
        inspecting,
        learning,
        banner,
        exporting,
        scripting,
        language,
    ):
        feature.wire(worker, notices)
    labs.wire(worker, notices, speed)
    go_to.wire(worker)
    rules.wire(worker)
    keys.wire()
    lexicon = Lexicon(worker, picker)
    panel.wire()
    worker.start()
    return lexicon
