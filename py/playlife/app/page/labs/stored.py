"""Stores each lab's latest run, and which lab is open, for after a reload of this tab."""

import js

from playlife.app.messages import labs
from playlife.app.page.labs import OPEN_LAB_KEY
from playlife.app.page.shell import web_storage
from playlife.app.page.shell.web_storage import LOCAL, SESSION

_RUN = "playlife-run-"


def keep(lab: str, sent: labs.Store) -> bool:
    """Store a run, and return whether the browser accepted it."""
    if sent.begun and lab == "soups":  # A new visit opens the latest search of any tab.
        web_storage.write(LOCAL, _RUN + lab, sent.text)
    mark_open(lab)
    return web_storage.write(SESSION, _RUN + lab, sent.text)


def run_of(lab: str) -> str:
    return web_storage.read(SESSION, _RUN + lab) or web_storage.read(LOCAL, _RUN + lab)


def mark_open(lab: str) -> None:
    web_storage.write(SESSION, OPEN_LAB_KEY, lab)


def resumes() -> bool:
    """Whether this page takes up where the tab's last one stopped. A new visit goes where its link leads."""
    return bool(js.performance.getEntriesByType("navigation")[0].type != "navigate")
