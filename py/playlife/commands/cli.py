"""The `playlife` command. Each subcommand imports what only it needs, so that the others start quickly."""

import argparse
import contextlib
import io
import json
import os
import re
import sys
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NoReturn, TextIO

import playlife
from playlife import formats
from playlife.app.local_port import DEFAULT_PORT
from playlife.catalogue import lexicon
from playlife.commands import backwards, progress, soups
from playlife.commands.arguments import between, generations_to_run
from playlife.errors import PatternError
from playlife.formats.links.patterns import Link, entry_link, write_link
from playlife.limits import FASTEST_RATE, MOST_FRAMES
from playlife.public.files import RATE, refuse_foreign_format, suffix_of
from playlife.public.sources import open_file, read_rule_files, snapshot_of
from playlife.public.universe import Universe
from playlife.snapshot import Snapshot
from playlife.text.excerpt import printable

_LOCAL_SITE = f"http://127.0.0.1:{DEFAULT_PORT}/"
_RULE_SUFFIXES = (".rule", ".table", ".tree")
_INTERRUPTED = 130
_LONGEST_COUNT_SHOWN = 10**16  # A longer one would not fit on a terminal's line.


def main(argv: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name may not fit the system's encoding
    arguments = _parser().parse_args(argv)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("always", UserWarning)
            warnings.showwarning = lambda message, *_, **__: _report(f"warning: {message}")
            arguments.command(arguments)
        sys.stdout.flush()
    except BrokenPipeError:
        # The reader, such as `head`, has seen enough. Python would complain at exit when it flushes.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except PatternError as error:
        _report(str(error))
    except OSError as error:
        _report(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except MemoryError:
        _report("The computer has run out of memory.")
    except KeyboardInterrupt:
        _report("Interrupted.")
        return _INTERRUPTED
    else:
        return 0
    return 1


def _run(arguments: argparse.Namespace) -> None:
    output = arguments.output
    # Find a mistake in OUT before a long run, not after it.
    if output not in (None, "-") and (Path(output).is_dir() or not Path(output).parent.is_dir()):
        raise PatternError("Cannot write {file}: name a file in a folder that exists.", file=output)
    refuse_foreign_format(output or "")
    if (arguments.frames, arguments.rate) != (None, None) and suffix_of(output or "") != ".gif":
        raise PatternError("--frames and --rate are for a GIF. Name one with -o.")
    universe = Universe(_open(arguments)[0])
    _advance(universe, arguments.generations)
    if output == "-":
        text = universe.dumps(formats.best_format(snapshot_of(universe)))
        if sys.stdout.isatty():
            _show(text.split("\n")[:-1])
        else:
            sys.stdout.buffer.write(text.encode())
    elif output is not None:
        universe.save(output, frames=arguments.frames, rate=arguments.rate or RATE)
        # With -o /dev/stdout into a file, the report must not overwrite the pattern.
        if sys.stdout.seekable():
            sys.stdout.seek(0, os.SEEK_END)
    box = universe.bounds
    facts = {"generation": universe.generation, "population": universe.population, "rule": universe.rule}
    if arguments.json:
        report = [json.dumps(facts | {"bounds": box})]
    else:
        bounds = "x={} y={} width={} height={}".format(*box) if box else "none"
        report = [f"{name}: {value}" for name, value in (facts | {"bounds": bounds}).items()]
    _show(report, sys.stderr if output == "-" else sys.stdout)


def _identify(arguments: argparse.Namespace) -> None:
    from playlife.analysis import wording
    from playlife.public import api

    universe = Universe(_open(arguments)[0])
    with progress.reporting(lambda: "watching the pattern"):
        found = api.identify(universe)
    if arguments.json:
        print(json.dumps(wording.as_json(found)))
    else:
        _show(wording.lines(found))


def _census(arguments: argparse.Namespace) -> None:
    from playlife.public import api

    universe = Universe(_open(arguments)[0])
    _advance(universe, arguments.generations)
    with progress.reporting(lambda: "counting objects"):
        counts = api.census(universe)
    lines = [f"{name}: {count}" for name, count in counts.items()]
    _show([json.dumps(counts)] if arguments.json else lines or ["no objects"])


def _link(arguments: argparse.Namespace) -> None:
    from playlife.catalogue.metafier import small_link

    pattern, link = _open(arguments)
    short = entry_link(link.slug) if link.slug else small_link(pattern, link.view)
    print(f"{_LOCAL_SITE}#{short or write_link(pattern, link.view)}")


def _serve(arguments: argparse.Namespace) -> None:
    from playlife.app import site

    site.serve(arguments.port, open_browser=not arguments.no_browser)


def _build(arguments: argparse.Namespace) -> None:
    from playlife.app import site

    site.build(arguments.directory, arguments.address)
    _show([f"The site is in {arguments.directory}. Put that folder on any web host."])


def _advance(universe: Universe, generations: int) -> None:
    start = universe.generation

    def status() -> str:
        done = universe.generation - start
        if generations < _LONGEST_COUNT_SHOWN:
            return f"{done:,} of {generations:,} generations"
        return f"{100 * done // generations}% of the generations"

    with progress.reporting(status):
        universe.advance(generations)


def _open(arguments: argparse.Namespace) -> tuple[Snapshot, Link]:
    """The pattern in FILE. A rule that is otherwise unknown is looked for beside it, in a file of its name."""
    if re.match(r"https?://", arguments.file):  # A link opens, and any other address gets advice.
        return open_file(arguments.file, read_rule_files(arguments.rule_files))
    file = Path(arguments.file)
    if not file.exists() and not file.suffix and len(file.parts) == 1:
        with contextlib.suppress(PatternError):  # Then it is a missing file.
            return open_file(f"#{entry_link(lexicon.get(arguments.file).slug)}", [])
    source = formats.read_limited(sys.stdin.buffer) if arguments.file == "-" else file
    try:
        return open_file(source, read_rule_files(arguments.rule_files), arguments.pick)
    except PatternError as error:
        names = [f"{error.values.get('rule', '')}{suffix}".lower() for suffix in _RULE_SUFFIXES]
        others = [path for path in file.parent.iterdir() if path != file]
        beside = next(([path] for name in names for path in others if path.name.lower() == name), None)
        if not beside:
            raise
    return open_file(source, read_rule_files([*beside, *arguments.rule_files]), arguments.pick)


def _report(message: str) -> None:
    _show([f"playlife: {' '.join(message.splitlines())}"], sys.stderr)


def _show(lines: Iterable[str], stream: TextIO | None = None) -> None:
    """Names and comments come from strangers' files, so no control character is passed on."""
    for line in lines:
        print(line if line.isprintable() else printable(line), file=stream)


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        _report(f"{message} (see {self.prog} --help)")
        sys.exit(2)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="playlife", description="Conway's Game of Life.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"playlife {playlife.__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)

    def command(name: str, action: object, purpose: str) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=purpose, description=purpose, allow_abbrev=False)
        added.set_defaults(command=action)
        return added

    run = command("run", _run, "advance a pattern and report on it")
    link = command("link", _link, "print a link that opens a pattern")
    identify = command("identify", _identify, "say what a pattern is and what becomes of it")
    census = command("census", _census, "name and count the objects in a pattern")
    parent = backwards.register(command, lambda arguments: _open(arguments)[0], _LOCAL_SITE)
    for reader in (run, link, identify, census, parent):
        reader.add_argument(
            "file", metavar="FILE", help="a pattern file, a Lexicon name, or - for standard input"
        )
        reader.add_argument(
            "--rule-file",
            dest="rule_files",
            metavar="RULE",
            type=Path,
            action="append",
            default=[],
            help="a .rule, .table or .tree file that the pattern needs; one beside FILE is found without it",
        )
        reader.add_argument("--pick", metavar="N", type=int, help="which of several patterns in FILE, from 1")
    run.add_argument(
        "-g",
        dest="generations",
        metavar="N",
        type=generations_to_run,
        required=True,
        help="how many generations: 1000, 1e12 or 2^40",
    )
    census.add_argument(
        "-g",
        dest="generations",
        metavar="N",
        type=generations_to_run,
        default=0,
        help="run this many generations first",
    )
    for reporter in (run, identify, census):
        reporter.add_argument("--json", action="store_true", help="report as JSON")
    run.add_argument(
        "-o",
        dest="output",
        metavar="OUT",
        help="write the result here (.rle, .cells, .lif, .mc, .png, .svg or .gif, perhaps with .gz); "
        "- for standard output",
    )
    run.add_argument(
        "--frames", metavar="N", type=between(1, MOST_FRAMES), help="a GIF's generations; default: one loop"
    )
    run.add_argument(
        "--rate",
        metavar="N",
        type=between(1, FASTEST_RATE),
        help=f"a GIF's generations a second; default: {RATE}",
    )

    soups.register(command)

    serve = command("serve", _serve, "open Play Life in the browser")
    serve.add_argument(
        "--port", metavar="N", type=between(0, 65535), help="default: 8000, or a free port if that is taken"
    )
    serve.add_argument("--no-browser", action="store_true", help="do not open the browser")

    build = command("build", _build, "build the static site, ready for any web host")
    build.add_argument("directory", metavar="DIR", type=Path, help="where to put it")
    build.add_argument("--address", metavar="URL", default="", help="where it will be, for link previews")
    return parser
