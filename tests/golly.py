"""Golly, the reference that tests and benchmarks compare with."""

import shutil
import subprocess
from pathlib import Path

BGOLLY = shutil.which("bgolly")
HOME = Path(BGOLLY).resolve().parents[1] / "share" / "golly" if BGOLLY else None
INSTALLED = bool(HOME and (HOME / "Patterns").is_dir())
ABSENT = "Golly is not installed: bgolly and its Patterns folder come with Debian's golly package."


def run(path, generations, algorithm, *options, start=0, timeout=None):
    """Advance a file from generation `start` in one step. Gives the final population, and the stepping's seconds."""
    steps = ["-m", str(start + generations), "-i", str(generations)]
    command = [BGOLLY, "-b", "-a", algorithm, "-s", f"{HOME / 'Rules'}/", *steps, *options, str(path)]
    output = subprocess.run(command, capture_output=True, text=True, check=True, timeout=timeout).stdout
    # Each generation prints "<time> <generation>", then counts and prints "<time> pop <population>".
    lines = [line.split() for line in output.splitlines() if line[:1].isdigit()]
    started, finished, counted = lines[1], lines[-2], lines[-1]
    return int(counted[-1].replace(",", "")), float(finished[0]) - float(started[0])
