"""Take the machines' cells from Golly's patterns, and picture them: `python -m playlife.machines.make [DIR]`."""

import argparse
import gzip
import json
from pathlib import Path
from typing import NamedTuple

import numpy as np

from playlife import formats
from playlife.catalogue.machines import CELLS
from playlife.engine import Simulation
from playlife.quadtree import Quadtree, Rect
from playlife.snapshot import Snapshot

GOLLY_PATTERNS = Path("/usr/share/golly/Patterns")
FOLDER = Path(__file__).parents[1] / "catalogue" / "machines"
PICTURE_SIDE = 48
_SAMPLES_A_DOT = 8  # At least, each way. A sample's side is a power of two, and a dot's need not be.
_DARKEST = 9


class Source(NamedTuple):
    file: str
    pictured_at: int = 0
    """The generation that its picture shows."""
    pictured_part: Rect | None = None


SOURCES = {
    "life-in-life": Source("HashLife/metapixel-galaxy.mc.gz"),
    "turing-machine": Source("Life/Signal-Circuitry/Turing-Machine-3-state.rle"),
    "gospers-breeder": Source("Life/Breeders/breeder.lif", 1_400),
    "four-prime-sieves": Source("Life/Miscellaneous/four-primers.rle.gz", 600),
    "spacefiller": Source("Life/Breeders/spacefiller.rle", 12),
    "ticker": Source("Life/Guns/golly-ticker.rle", 4_000, Rect(900, 240, 816, 270)),
    "hexadecimal-counter": Source("HashLife/hexadecimal.mc.gz", 90_000),
    "racetrack": Source("Life/Signal-Circuitry/p30-racetrack.rle"),
    "star-gate": Source("Life/Signal-Circuitry/stargate.rle"),
    "spaceship-factory": Source("Life/Guns/2c5-spaceship-gun-p416.rle"),
    "cordership-gun": Source("Life/Guns/Cordership-gun-p784.rle"),
    "twin-primes": Source("Life/Miscellaneous/twinprimes.rle", 600),
    "fermat-primes": Source("Life/Miscellaneous/fermat-primes.rle"),
    "infinite-glider-hotel": Source("Life/Miscellaneous/infinity-hotel1.rle"),
    "spiral-builder": Source("Life/Signal-Circuitry/single-channel-spiral-growth.rle.gz"),
    "demonoid": Source("HashLife/demonoid-c512-hashlife-friendly.mc.gz"),
    "another-rule-in-life": Source("HashLife/metapixel-p216-gun.mc.gz"),
    "metacatacryst": Source("HashLife/metacatacryst.mc", 33_554_432),
    "jagged-lines": Source("HashLife/jagged.mc", 20_000),
}


def extract(file: Path) -> Quadtree:
    """The cells alone, with the corner of their bounds at the origin."""
    cells = formats.read(file.read_bytes()).cells
    assert cells.bounds
    return cells.moved(-cells.bounds.x, -cells.bounds.y)


def packed(cells: Quadtree) -> bytes:
    """The cells as a gzipped pattern file, in whichever format is smaller."""
    pattern = Snapshot(cells)
    files = (formats.write(pattern, format).encode() for format in {formats.best_format(pattern), "mc"})
    return min((gzip.compress(file, mtime=0) for file in files), key=len)


def picture(cells: Quadtree, source: Source) -> list[str]:
    """Rows of digits: 0 where nothing lives, and up to 9 where cells are thickest."""
    universe = Simulation(Snapshot(cells))
    universe.advance(source.pictured_at)
    box = source.pictured_part or universe.bounds
    assert box
    shrink = max((max(box.width, box.height) // (PICTURE_SIDE * _SAMPLES_A_DOT)).bit_length() - 1, 0)
    width, height = box.width >> shrink, box.height >> shrink
    samples = universe.sample(box.x >> shrink, box.y >> shrink, width, height, shrink)
    step = max(max(width, height) / PICTURE_SIDE, 1)
    dots = samples.astype(float)
    for axis, length in enumerate(samples.shape):
        starts = (np.arange(round(length / step)) * step).astype(int)
        sizes = np.expand_dims(np.diff(starts, append=length), 1 - axis)
        dots = np.add.reduceat(dots, starts, axis) / sizes
    # A few very thick dots must not make the rest pale.
    shades = np.minimum(dots / np.percentile(dots[dots > 0], 90), 1)
    return ["".join(map(str, row)) for row in np.ceil(shades * _DARKEST).astype(int)]


def write_machines(directory: Path) -> None:
    pictures = {}
    for slug, source in SOURCES.items():
        cells = extract(directory / source.file)
        (FOLDER / slug / CELLS).write_bytes(packed(cells))
        pictures[slug] = picture(cells, source)
    (FOLDER / "pictures.json").write_text(json.dumps(pictures, indent=0) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description="Take the machines' cells from Golly's Patterns folder.")
    parser.add_argument("directory", nargs="?", type=Path, default=GOLLY_PATTERNS)
    directory = parser.parse_args().directory
    if not all((directory / source.file).is_file() for source in SOURCES.values()):
        parser.error(f"{directory} lacks some of the machines; install Golly 3.3 or name its Patterns folder")
    write_machines(directory)


if __name__ == "__main__":
    main()
