"""The worker's loop, against a mock of the little that it uses of the browser."""

import json
import runpy
import sys
from types import SimpleNamespace
from unittest.mock import MagicMock

import pytest

from playlife.engine import Simulation


class Browser:
    def __init__(self, monkeypatch):
        self.js, self.proxies, self.frames = MagicMock(), [], []
        self.js.compiled = False
        self.js.Object.new = SimpleNamespace
        self.js.performance.now.return_value = 0
        self.js.requestAnimationFrame = self.frames.append
        ffi = SimpleNamespace(
            create_proxy=self._create_proxy, to_js=lambda data: SimpleNamespace(buffer=data)
        )
        for name, module in {"js": self.js, "pyodide": MagicMock(), "pyodide.ffi": ffi}.items():
            monkeypatch.setitem(sys.modules, name, module)
        runpy.run_module("playlife.app.worker.main")["main"]()
        del sys.modules["playlife.app.worker.offscreen"]  # It holds this mock.

    def _create_proxy(self, target):
        self.proxies.append(MagicMock(side_effect=target) if callable(target) else MagicMock())
        return self.proxies[-1]

    def send(self, kind, data=None, **fields):
        envelope = SimpleNamespace(json=json.dumps({"type": kind, **fields}), data=data)
        self.js.self.onmessage(SimpleNamespace(data=envelope))

    def refresh(self):
        self.frames.pop()(0)

    def last(self, kind):
        posted = [json.loads(call.args[0].json) for call in self.js.self.postMessage.call_args_list]
        return [message for message in posted if message["type"] == kind][-1]


@pytest.fixture
def browser(monkeypatch, friend):
    browser = Browser(monkeypatch)
    browser.canvas = MagicMock()
    browser.send("attach", browser.canvas)
    browser.send("theme", colours=friend.colours)
    browser.send("resize", width=100, height=50, ratio=2, inset=[0, 0, 0, 0])
    browser.send("open-link", link="", first=True)
    browser.refresh()
    return browser


def test_many_changes_share_one_frame_and_then_it_rests(browser):
    for _ in range(3):
        browser.send("pan", dx=5, dy=0)
    browser.refresh()
    assert browser.frames == []
    assert browser.canvas.getContext().putImageData.call_count == 2
    assert (browser.canvas.width, browser.canvas.height) == (200, 100)
    browser.js.setTimeout.assert_not_called()


def test_a_frame_leaks_no_proxy(browser):
    browser.proxies.clear()
    browser.send("clear")
    browser.refresh()
    (pixels,) = browser.proxies
    pixels.getBuffer().release.assert_called_once()
    pixels.destroy.assert_called_once()


def test_a_slow_speed_waits_on_a_timer_that_pause_clears(browser):
    browser.send("speed", index=0)
    browser.send("play")
    browser.refresh()
    assert browser.frames == []
    assert 900 < browser.js.setTimeout.call_args.args[1] < 1000
    browser.send("pause")
    browser.js.clearTimeout.assert_called_once_with(browser.js.setTimeout.return_value)


def test_go_to_runs_slice_after_slice_without_waiting_for_the_screen(browser, monkeypatch):
    monkeypatch.setattr(Simulation, "advance_within", lambda *_: 0)
    loop = browser.js.MessageChannel.new()
    browser.proxies.clear()
    browser.send("go-to", text="1e9")
    browser.send("pan", dx=5, dy=0)
    loop.port1.onmessage(None)
    assert (loop.port2.postMessage.call_count, browser.frames) == (2, [])
    browser.send("pause")
    loop.port1.onmessage(None)
    assert (loop.port2.postMessage.call_count, browser.frames) == (2, [])
    assert all(proxy.destroy.called for proxy in browser.proxies)


def test_a_fault_is_shown_and_logged_and_the_loop_lives_on(browser, monkeypatch):
    monkeypatch.setattr(Simulation, "advance_within", lambda *_: 1 // 0)
    browser.send("play")
    browser.refresh()
    assert "ZeroDivisionError" in browser.last("error")["values"]["reason"]
    assert "Traceback" in browser.js.console.error.call_args.args[0]
    assert browser.frames == []
    browser.send("clear")
    assert browser.last("status")["population"] == "0"
    assert len(browser.frames) == 1


def test_an_empty_file_is_refused_and_is_no_fault(browser):
    empty_buffer = MagicMock(to_bytes=bytes, __bool__=lambda _: False)  # False, as in Pyodide.
    browser.send("open-file", empty_buffer, name="empty.rle")
    assert browser.last("error")["template"]
    browser.js.console.error.assert_not_called()
