"""Measure Play Life against its peers, in one run on this machine. See docs/performance.md."""

import argparse
import contextlib
import importlib
import subprocess
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parents[1]
SUITES = (
    "arrays",
    "backwards",
    "calls",
    "engine",
    "families",
    "first_runs",
    "functions",
    "loading",
    "pauses",
    "scaling",
    "smooth",
    "soups",
    "soups_page",
    "startup",
    "sweep",
    "tierra",
)


def measure(suites, runs):
    import golly
    from e2e.support import Visitor, chromium, serving
    from playlife.app.site.builder import assemble

    if not golly.INSTALLED:
        sys.exit(golly.ABSENT)
    with chromium() as browser, serving(assemble()) as url:
        for suite in suites:
            with contextlib.closing(Visitor(browser, url)) as visit:
                importlib.import_module(f"benchmarks.{suite}").report(visit, runs)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "suites", nargs="*", metavar="suite", help=f"any of {', '.join(SUITES)}; all by default"
    )
    parser.add_argument("--runs", type=int, default=5, help="how many runs each median is taken of")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(SUITES):
        parser.error(f"there is no suite called {unknown.pop()}")
    sys.path[:1] = [str(TESTS), str(TESTS.parent / "py")]
    environment = importlib.import_module("run")
    if Path(sys.prefix) != environment.VENV:
        environment.prepare_environment()
        environment.prepare_chromium()
        sys.exit(subprocess.run([environment.PYTHON, __file__, *sys.argv[1:]]).returncode)
    measure(options.suites or SUITES, options.runs)


if __name__ == "__main__":
    main()
