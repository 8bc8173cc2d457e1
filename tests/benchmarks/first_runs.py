"""First and later runs: of commands on the desktop, and of what a visitor asks of the worker."""

import contextlib
import json
import os
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from statistics import median

import psutil

from paths import PACKAGE
from playlife.app.lab_catalogue import LABS

GLIDER = "x = 3, y = 3, rule = {}\nbo$2bo$3o!"
BUGS = "R5,C0,M1,S34..58,B34..45,NM"
COLOURS = "background cell grid major outside edge accent newborn grown old trail ever"
# Each command's arguments, with the rule of the glider on its standard input.
COMMANDS = {
    "`run glider -g 4`": ("run glider -g 4", ""),
    "`run acorn -g 1e9`": ("run acorn -g 1e9", ""),
    "`identify pulsar`": ("identify pulsar", ""),
    "`census acorn -g 6000`": ("census acorn -g 6000", ""),
    "`soups -n 10 --jobs 1`": ("soups -n 10 --jobs 1 --root a", ""),
    "`run`, an isotropic rule": ("run - -g 100", "B2-a/S12"),
    "`run`, Larger than Life": ("run - -g 100", BUGS),
    "`run`, a rule table": ("run - -g 100", "Langtons-Loops"),
}


def message(kind, **fields):
    return {"type": kind, **fields}


def change_of_rule(rule):
    return [
        message("begin-draft", serial=1),
        message("draft-text", serial=2, text=rule),
        message("use-rule", sure=True),
        message("step"),
    ]


GUN = [message("open-lexicon", slug="gosper-glider-gun")]
ASH = [message("open-lexicon", slug="acorn"), message("go-to", text="6000")]
# Each action's messages: those that prepare for it, and those that are timed.
ACTIONS = {
    "Open an entry": ([], GUN),
    "Identify a gun": (GUN, [message("inspect", task="identify")]),
    "Census of the acorn's ash": (ASH, [message("inspect", task="census")]),
    "A nudge's preview": ([*GUN, message("stamp", slug="glider")], [message("nudge", dx=1, dy=0)]),
    **{
        f"Change to {name}, and step": (GUN, change_of_rule(rule))
        for name, rule in {
            "HighLife": "B36/S23",
            "LifeHistory": "LifeHistory",
            "Bugs": BUGS,
            "Langton's loops": "Langtons-Loops",
        }.items()
    },
    **{f"Open the lab `{lab}`": ([], [message("open-lab", lab=lab)]) for lab in LABS},
}
# Makes a board in the worker, and leaves `js.perform` to send it messages and draw until it rests.
NEW_BOARD = """
import json, js
from time import perf_counter
from pyodide.ffi import create_proxy
from playlife.app.board import Board

replies = []
board = Board(replies.append, lambda pixels: None)

def perform(messages):
    for message in json.loads(messages):
        board.handle(message)
        board.frame(perf_counter())
        # A lab may start to play, and never rest.
        while message["type"] != "open-lab" and board.wait(perf_counter()) is not None:
            board.frame(perf_counter())
    refusals = [reply for reply in replies if reply["type"] in ("error", "rule-refused")]
    assert not refusals, refusals

js.perform = create_proxy(perform)
"""
START = [
    message("resize", width=1280, height=800, ratio=1, inset=[0, 0, 0, 0]),
    message("theme", colours=dict.fromkeys(COLOURS.split(), (0, 0, 0))),
    message("open-link", link="", first=True),
]


def processor_seconds(arguments, folder, rule=""):
    environment = os.environ | {"PLAYLIFE_CACHE": folder, "PYTHONPATH": str(PACKAGE.parent)}
    environment["OPENBLAS_NUM_THREADS"] = "1"  # The command sets this, so the peer gets it too.
    environment.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    text = GLIDER.format(rule).encode()
    subprocess.run([sys.executable, *arguments], input=text, env=environment, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def command_round(arguments, rule):
    """With an empty cache, then again, and then the peer."""
    with tempfile.TemporaryDirectory() as folder:
        ours = [processor_seconds(["-m", "playlife", *arguments.split()], folder, rule) for _ in range(2)]
        return *ours, processor_seconds(["-c", "import numpy"], folder)


def report_desktop(runs):
    command_round(*COMMANDS["`identify pulsar`"])  # Python writes its bytecode.
    print("| Command | First, ms | Again, ms | First | Again |\n|---|--:|--:|--:|--:|")
    for name, command in COMMANDS.items():
        first, again, peer = map(median, zip(*(command_round(*command) for _ in range(runs)), strict=True))
        print(
            f"| {name} | {first * 1e3:,.0f} | {again * 1e3:,.0f} | {peer / first:.2f}× | {peer / again:.2f}× |"
        )
    print(flush=True)


def thread_seconds():
    """The processor time of each thread of the browser."""
    seconds = Counter()
    for process in psutil.Process().children(recursive=True):
        with contextlib.suppress(psutil.Error):
            seconds.update({thread.id: thread.user_time + thread.system_time for thread in process.threads()})
    return seconds


def action_seconds(app, before, timed):
    """The processor time of the busiest thread, which is the worker's. Pyodide has only a wall clock."""
    app.python(NEW_BOARD)
    app.page.workers[0].evaluate("text => perform(text)", json.dumps(START + before))
    start = thread_seconds()
    app.page.workers[0].evaluate("text => perform(text)", json.dumps(timed))
    return max((thread_seconds() - start).values(), default=0)


def visit_round(visit):
    """Each action's seconds: in a first visit, after a reload, and once more in that tab."""
    app, actions = visit(), list(ACTIONS.values())
    first = [action_seconds(app, *action) for action in actions]
    app.page.wait_for_timeout(1000)  # The worker stores its kernels.
    app.page.reload()
    app.wait_until_ready()
    later = [[action_seconds(app, *action) for action in actions] for _ in range(2)]
    app.page.close()
    return zip(first, *later, strict=True)


def report_page(visit, runs):
    print("| In the worker | First visit, ms | Next visit, ms | Again, ms |\n|---|--:|--:|--:|")
    for name, *rounds in zip(ACTIONS, *(visit_round(visit) for _ in range(runs)), strict=True):
        figures = (f"{median(column) * 1e3:,.0f}" for column in zip(*rounds, strict=True))
        print(f"| {name} | {' | '.join(figures)} |")
    print(flush=True)


def report(visit, runs):
    report_desktop(runs)
    report_page(visit, runs)
