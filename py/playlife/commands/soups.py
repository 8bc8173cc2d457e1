"""The arguments of `playlife soups`."""

import argparse
from collections.abc import Callable

from playlife.analysis.soups.seeds import SYMMETRIES
from playlife.commands.arguments import positive


def register(command: Callable[..., argparse.ArgumentParser]) -> None:
    parser = command("soups", _search, "run random soups, and count the objects that they leave")
    parser.add_argument("-n", dest="count", metavar="N", type=positive, required=True, help="how many soups")
    parser.add_argument(
        "--root", metavar="TEXT", help="the same root gives the same soups; default: a new one"
    )
    parser.add_argument("--rule", metavar="R", default="B3/S23", help="default: B3/S23")
    parser.add_argument("--symmetry", metavar="S", default="C1", help=", ".join(SYMMETRIES) + "; default: C1")
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--jobs", metavar="J", type=positive, help="how many processes; default: one a core")
    where.add_argument("--scheduler", metavar="ADDRESS", help="run on the Dask cluster at this address")
    parser.add_argument("--json", action="store_true", help="report as JSON")


def _search(arguments: argparse.Namespace) -> None:
    from playlife.commands.soup_search import search

    search(arguments)
