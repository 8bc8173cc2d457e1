"""Stands in for the worker while it loads."""

from typing import Any

import js
import jsffi

from playlife.app.messages import playback
from playlife.app.messages.document import GENERATION, NAME, POPULATION, RULE, SLUG
from playlife.app.messages.files import AddRules, OpenFile, OpenLink, OpenText, asks_to_play
from playlife.app.messages.learn import TakeTour
from playlife.app.messages.lexicon import OPENING_PATTERN, OpenLexicon
from playlife.app.messages.playback import RUNNING, SPEED, SPEEDS, TIMELINE
from playlife.app.messages.rules import RULE_NAME
from playlife.app.messages.shell import Ready
from playlife.app.messages.starter import TakeOver
from playlife.app.messages.storage.my_patterns import OpenRecord
from playlife.app.messages.tools import Paste
from playlife.app.messages.view import Resize
from playlife.app.page.lexicon import listings
from playlife.app.page.shell import preferences
from playlife.app.page.shell.connection import Connection
from playlife.app.page.shell.dom import by_id, set_flag
from playlife.app.page.starter import parsing
from playlife.app.page.starter.parsing import ParsedBoard
from playlife.app.page.starter.renderer import SvgRenderer
from playlife.app.page.starter.run import Run
from playlife.motion.pace import Pace

# Commands that the starter cannot carry out. After one, it shows nothing until the engine is ready.
_BEYOND_IT = (
    TakeTour,
    OpenText,
    OpenRecord,
    AddRules,
    Paste,
    playback.Undo,
    playback.Redo,
    playback.StepBack,
)
_FASTEST = 1000  # Generations a second.
_SLICE_MILLISECONDS = 8
_REST_PER_LOOK = 8
_ROOT = js.document.documentElement


class Starter:
    """Watches the commands sent to the loading worker, carries out the simple ones, and reports the status."""

    def __init__(self, worker: Connection) -> None:
        self._worker, self._renderer, self._pace = worker, SvgRenderer(), Pace()
        self._screen: Resize | None = None
        self._parsed = ParsedBoard()
        self._run: Run | None = None
        self._chosen_speed = playback.DEFAULT_SPEED
        self._next_look = 0.0
        self._on_duty, self._frame_requested = True, False
        self._frame_callback = jsffi.create_proxy(self._frame)
        worker.on_send((Resize,), self._resize)
        worker.on_send((playback.Speed,), self._choose_speed)
        self._obey((OpenLink,), self._follow_link)
        self._obey((OpenLexicon,), lambda sent: self._open(ParsedBoard(entry=sent.slug)))
        self._obey((OpenFile,), lambda sent: self._open(ParsedBoard(sent.name)))
        self._obey(_BEYOND_IT, lambda _: self._open(ParsedBoard()))
        self._obey((playback.Play,), lambda _: self._set_running(True))
        self._obey((playback.Pause,), lambda _: self._set_running(False))
        self._obey((playback.Step,), lambda _: self._step())
        worker.on(Ready, self._hand_over)
        worker.on_ready(self._retire)
        worker.on_restart(self._return_to_duty)

    def _obey(self, kinds: tuple[Any, ...], handler: Any) -> None:
        self._worker.on_send(kinds, lambda sent: handler(sent) if self._on_duty else None)

    def _follow_link(self, sent: OpenLink) -> None:
        """Choose between the link and the stored board, in the same order as the worker's `Opening`."""
        if _ROOT.hasAttribute("data-restarted"):
            return  # After a restart the worker may restore a different board, so show nothing.
        parsed = None if sent.own else parsing.from_link(sent.link)
        if not parsed and sent.data is not None:
            parsed = _stored(sent.data)
        if parsed or sent.first:
            self._open(parsed or parsing.from_link(sent.link) or ParsedBoard(entry=OPENING_PATTERN))
        if asks_to_play(sent.link) and not preferences.reduced_motion():
            self._set_running(True)

    def _open(self, parsed: ParsedBoard) -> None:
        self._parsed, self._run = parsed, None
        self._renderer.clear()
        self._worker.stand_in({GENERATION: "", POPULATION: "", RULE: "", SLUG: "", NAME: parsed.name})
        self._worker.stand_in({RULE_NAME: "", SPEED: self._chosen_speed, TIMELINE: TIMELINE.initial})
        self._set_running(False)
        if parsed.entry or parsed.slug:
            listings.find(parsed.entry or parsed.slug, lambda listing: self._take_entry(parsed, listing))
        else:
            self._begin(parsed)

    def _take_entry(self, asked: ParsedBoard, listing: Any) -> None:
        if asked is not self._parsed or not self._on_duty or not listing:
            return
        parsed = asked
        if asked.entry:
            parsed = parsing.from_rle(listing["cells"])
            parsed.name, parsed.slug = listing["name"], listing["slug"]
        self._worker.stand_in({SPEED: listing.get("pace", 0)})
        self._begin(parsed)

    def _begin(self, parsed: ParsedBoard) -> None:
        self._worker.stand_in({SLUG: parsed.slug, NAME: parsed.name})
        if parsed.rows is not None and self._screen:
            run = Run(parsed, parsed.rows, self._screen)
            if not run.viewport.too_small:
                self._run = run
                self._worker.stand_in(
                    {RULE: parsed.rule, RULE_NAME: "Life" if parsed.rule == RULE.initial else ""}
                )
                self._pace.restart()
                if self._worker.status(RUNNING):
                    run.viewport.let_run()
        self._show()

    def _resize(self, screen: Resize) -> None:
        self._screen = screen
        if self._run and self._on_duty:
            self._run.resize(screen)
            self._show()

    def _choose_speed(self, sent: playback.Speed) -> None:
        self._chosen_speed = sent.index
        if self._on_duty:
            self._worker.stand_in({SPEED: sent.index})
            self._pace.restart()

    def _set_running(self, running: bool) -> None:
        if running and self._run:
            # Release the framing first, so that the view does not refit when the page folds its bars.
            self._run.viewport.let_run()
        self._worker.stand_in({RUNNING: running})
        self._pace.restart()
        self._show()

    def _step(self) -> None:
        if self._run:
            self._run.step()
        self._set_running(False)

    def _frame(self, milliseconds: float) -> None:
        self._frame_requested = False
        if not (self._run and self._on_duty):
            return
        if _ROOT.getAttribute("data-engine") == "failed":
            self._on_duty = False
            self._worker.stand_in({RUNNING: False})
            return
        if self._worker.status(RUNNING):
            self._run_due(self._run, milliseconds / 1000)
        self._show()

    def _run_due(self, run: Run, now: float) -> None:
        index = self._worker.status(SPEED)
        due = self._pace.due(now, SPEEDS[index] if index < playback.FLAT_OUT else _FASTEST)
        deadline, before = js.performance.now() + _SLICE_MILLISECONDS, run.generation
        for _ in range(due):
            run.step()
            if run.outgrown or js.performance.now() > deadline:
                break
        self._pace.took(run.generation - before)

    def _show(self) -> None:
        run, running = self._run, self._worker.status(RUNNING)
        able = bool(run and not run.outgrown)
        by_id("step").disabled = not able
        set_flag(by_id("play"), "data-early", running and not able)
        if not run:
            return
        began = js.performance.now()
        if run.look_due and (began >= self._next_look or not running):
            run.look()
            self._next_look = began + _REST_PER_LOOK * (js.performance.now() - began)
        run.move_camera(preferences.reduced_motion())
        self._renderer.show(run)
        if self._worker.status(GENERATION) != str(run.generation):
            at, ran = str(run.generation), str(run.generations_run)
            self._worker.stand_in(
                {GENERATION: at, POPULATION: str(run.population), TIMELINE: (at, at, ran, ran)}
            )
        if ((running and able) or run.gliding) and not self._frame_requested:
            self._frame_requested = True
            js.requestAnimationFrame(self._frame_callback)

    def _hand_over(self, _ready: Ready) -> None:
        self._on_duty = False
        run = self._run
        self._worker.send(TakeOver(view=run.view if run else None, progress=run.progress if run else None))

    def _retire(self) -> None:
        self._run = None
        self._renderer.clear()
        by_id("play").removeAttribute("data-early")

    def _return_to_duty(self) -> None:
        self._retire()
        self._parsed, self._on_duty = ParsedBoard(), True
        self._set_running(False)


def _stored(record: Any) -> ParsedBoard:
    if record.byteLength > parsing.LONGEST_TEXT:
        return ParsedBoard()
    # MicroPython cannot decode an escaped surrogate pair, such as an emoji, so JavaScript unescapes it.
    parsed = js.engine.attempt(js.JSON, "parse", js.TextDecoder.new().decode(record)).value
    return parsing.from_record(js.JSON.stringify(parsed))
