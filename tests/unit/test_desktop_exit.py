"""wasmtime's objects must neither speak at exit nor swallow a Ctrl-C."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import wasmtime

import playlife

# Modules that outlive the last collection are emptied one by one, wasmtime's before ours.
OUTLIVE_WASMTIME = """
import sys, playlife
playlife.load("bo$2bo$3o!").advance(4)
sys.kept = list(sys.modules.values())
"""


def test_nothing_is_printed_at_exit():
    environment = os.environ | {"PYTHONPATH": str(Path(playlife.__file__).parents[1])}
    done = subprocess.run([sys.executable, "-c", OUTLIVE_WASMTIME], env=environment, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


def test_ctrl_c_inside_a_finaliser_is_not_lost(monkeypatch):
    universe = playlife.load("bo$2bo$3o!")
    universe.advance(1)
    close = wasmtime.Managed.close

    def interrupted_close(self):
        close(self)
        monkeypatch.undo()
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(wasmtime.Managed, "close", interrupted_close)
    with pytest.raises(KeyboardInterrupt):
        universe.advance(4)
