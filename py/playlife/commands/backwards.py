"""`playlife parent` and `playlife search`."""

import argparse
import math
import re
from collections.abc import Callable
from functools import partial

from playlife import formats
from playlife.commands import progress
from playlife.commands.arguments import positive
from playlife.errors import PatternError
from playlife.formats.links.patterns import write_link
from playlife.quadtree import Rect
from playlife.quadtree.slices import finish
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot
from playlife.text.excerpt import excerpt
from playlife.text.numerals import narrowed, whole_number

Opener = Callable[[argparse.Namespace], Snapshot]


def register(
    command: Callable[..., argparse.ArgumentParser], open_file: Opener, site: str
) -> argparse.ArgumentParser:
    """Add both commands. Returns the parser of `parent`, to which the caller adds what `open_file` reads."""
    parent = command("parent", partial(_parent, open_file, site), "find cells that become a pattern")
    parent.add_argument(
        "-g", dest="generations", metavar="N", type=positive, default=1, help="how far back; default: 1"
    )
    parent.add_argument("--link", action="store_true", help="print a link that plays them and stops, not RLE")

    search = command("search", _search, "find a still life, an oscillator or a spaceship in a box")
    search.add_argument("size", metavar="WxH", type=_pair, help="the box, such as 7x7")
    search.add_argument("--period", metavar="N", type=positive, default=1, help="default: 1, a still life")
    search.add_argument(
        "--displacement",
        metavar="DX,DY",
        type=_pair,
        default=(0, 0),
        help="a spaceship's move in one period, such as 2,0; to the left: --displacement=-2,0",
    )
    search.add_argument("--rule", metavar="R", default="B3/S23", help="default: B3/S23")
    search.add_argument("-n", dest="count", metavar="N", type=positive, default=1, help="print up to N")

    for parser in (parent, search):
        parser.add_argument(
            "--seconds", metavar="S", type=positive, default=math.inf, help="give up on an answer after S"
        )
    return parent


def _parent(open_file: Opener, site: str, arguments: argparse.Namespace) -> None:
    from playlife.analysis.sat.limits import within
    from playlife.analysis.sat.parents import PastSearch
    from playlife.analysis.sat.playback import scripted

    generations = arguments.generations
    search = PastSearch(open_file(arguments), generations)
    with progress.reporting(lambda: f"{search.gone_back} of {generations} generations back"):
        found = finish(within(arguments.seconds, search.run()))
    if not found:
        raise _none_in(search.box(generations))
    if arguments.link:
        print(f"{site}#{write_link(scripted(found, generations, autostart=True))}")
    else:
        print(formats.write(found, "rle"), end="")


def _search(arguments: argparse.Namespace) -> None:
    from playlife.analysis.sat.boxes import BoxSearch
    from playlife.analysis.sat.limits import within

    box = Rect(0, 0, *arguments.size)
    search = BoxSearch(box, arguments.period, arguments.displacement, parse_rule(arguments.rule))
    for printed in range(arguments.count):
        with progress.reporting(lambda: "searching the box"):
            found = finish(within(arguments.seconds, search.another()))
        if found:
            print(formats.write(found, "rle"), end="", flush=True)
        elif printed:
            return
        else:
            raise _none_in(box)


def _none_in(box: Rect) -> PatternError:
    return PatternError("None exists in a box of {width} × {height}.", width=box.width, height=box.height)


def _pair(text: str) -> tuple[int, int]:
    match [whole_number(part) for part in re.split("[xX×,]", narrowed(text))]:
        case [int(first), int(second)]:
            return first, second
    raise argparse.ArgumentTypeError(f"expected two whole numbers, such as 7x7 or 2,0, not “{excerpt(text)}”")
