"""Runs `playlife soups`, and reports what it finds."""

import argparse
import contextlib
import json
import logging
import pkgutil
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Executor

from playlife.analysis.names import name_of_code
from playlife.commands import progress
from playlife.errors import PatternError
from playlife.public.soups import SoupSearch, new_search, run_search
from playlife.rules import parse_rule
from playlife.text.excerpt import excerpt, printable


def search(arguments: argparse.Namespace) -> None:
    found = new_search(arguments.root, arguments.rule, arguments.symmetry)
    count, started = arguments.count, time.monotonic()

    def status() -> str:
        rate = found.soups / (time.monotonic() - started)
        return (
            f"{found.soups:,} of {count:,} soups, {rate:,.0f} a second, {len(found.counts)} kinds of object"
        )

    try:
        with (
            _exiting_on_sigterm(),
            progress.reporting(status),
            _cluster(arguments.scheduler) if arguments.scheduler else contextlib.nullcontext() as executor,
            contextlib.closing(run_search(found, count, executor, arguments.jobs)) as work,
        ):
            for so_far in work:
                found = so_far
    except BaseException as error:
        if found.soups or not isinstance(error, Exception):
            _report(found, arguments.json)
        raise
    _report(found, arguments.json)


@contextlib.contextmanager
def _exiting_on_sigterm() -> Iterator[None]:
    """By default the signal ends the process at once, with no report."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


@contextlib.contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client
    except ImportError:
        raise PatternError("--scheduler needs Dask. Install Play Life with its “dask” extra.") from None
    # Silence Dask's log, since a failure is reported below in one line.
    # A failure gets one line of ours, below.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        client = Client(address, set_as_default=False)
    except ValueError as error:
        raise PatternError("“{text}” is no scheduler's address.", text=excerpt(address)) from error
    with client:
        client.wait_for_workers(1)
        # Without the package, Dask would fail obscurely or wait for ever.
        for run, where in ((client.run_on_scheduler, "the scheduler"), (client.run, "each worker")):
            try:
                run(pkgutil.resolve_name, "playlife:__version__")
            except ImportError:
                raise PatternError("Install Play Life on {where} too.", where=where) from None
        try:
            yield client.get_executor()
        except PatternError:
            raise
        except Exception as error:  # Dask has many kinds for a lost scheduler or worker.
            raise PatternError("The cluster failed: {reason}", reason=repr(error)) from error


def _report(found: SoupSearch, as_json: bool) -> None:
    if as_json:
        print(json.dumps(vars(found)))
        return
    rule = parse_rule(found.rule)
    print(
        f"{found.soups:,} soups of root {printable(found.root)}, in {found.rule}, symmetry {found.symmetry}"
    )
    print(f"{'count':>13}  {'first soup':>10}  object")
    for code, count in found.counts.items():
        name = name_of_code(code, rule)
        print(f"{count:13,}  {found.samples[code]:10}  {f'{name} ({code})' if name else code}")
    for number, lifespan in found.longest[:1]:
        print(f"Soup {number} lasts longest: about {lifespan:,} generations.")
