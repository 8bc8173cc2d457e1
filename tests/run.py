"""Run every test on every core, in an environment of its own (.venv).

Arguments go to pytest. `-n 0` runs the tests in one process, as a debugger needs.
"""

import os
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
VENV = PROJECT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# A browser test often waits, so one spare worker keeps every core busy.
WORKERS = (os.cpu_count() or 1) + 1
# Tests that may share a started page stay in one process. conftest.py groups and orders them.
PARALLEL = [
    "--numprocesses",
    str(WORKERS),
    "--dist",
    "loadgroup",
    "--no-loadscope-reorder",
    "--durations",
    "10",
]
# Python compiles the few modules that are used when it first imports them.
PIP_OPTIONS = ["--quiet", "--disable-pip-version-check", "--no-compile"]
HAS_CHROMIUM = """
import sys
sys.path[:0] = ["py", "tests"]
from e2e.support import installed_chromium
sys.exit(not installed_chromium())
"""


def python(*arguments):
    return subprocess.run([PYTHON, *arguments], cwd=PROJECT).returncode


def prepare_environment():
    project = tomllib.loads((PROJECT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    requirements = project["dependencies"] + project["optional-dependencies"]["test"]
    # Written last, so that an interrupted installation is taken up again.
    installed, wanted = VENV / "installed.txt", "\n".join(requirements)
    if PYTHON.exists() and installed.exists() and installed.read_text(encoding="utf-8") == wanted:
        return
    print("Installing the test tools in .venv ...", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    if python("-m", "pip", "install", *PIP_OPTIONS, *requirements):
        sys.exit("Could not install the test tools. Check the network and run this again.")
    installed.write_text(wanted, encoding="utf-8")


def prepare_chromium():
    if python("-c", HAS_CHROMIUM) and python("-m", "playwright", "install", "chromium"):
        sys.exit("Could not get Chromium. Put it on PATH, or set PLAYLIFE_CHROMIUM to the program's path.")


if __name__ == "__main__":
    prepare_environment()
    prepare_chromium()
    # Many tests start a new Python, which would otherwise compile the whole package again each time.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    # Otherwise each process that imports NumPy starts a thread for every core, and they spin for a while.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    sys.exit(python("-m", "pytest", *PARALLEL, *sys.argv[1:]))
