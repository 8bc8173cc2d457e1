"""Input loads, or is refused by a limit's name and value, in a process whose memory is capped.

A refusal must also come quickly, so its processor time is capped too.
"""

import gzip
import io
import os
import random
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest

import playlife
from playlife import formats
from playlife.formats.links import compact

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="Only Linux enforces a cap on a process's data."
)

MIB = 2**20
REFUSAL_SECONDS = 5
HANG_SECONDS = 120
CAPPED = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (512 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (int(sys.argv[2]),) * 2)
import playlife
try:
    print(playlife.load(pathlib.Path(sys.argv[1])).population)
except playlife.PatternError as error:
    print(error)
"""


def deflated_gibibyte():
    """Raw deflate of a run of `b`. After a full flush a block stands alone, so it can be repeated."""
    deflater = zlib.compressobj(wbits=-15)
    return (deflater.compress(b"b" * MIB) + deflater.flush(zlib.Z_FULL_FLUSH)) * 1024 + deflater.flush()


def gzip_bomb():
    return gzip.compress(b"b" * MIB) * 1024


def zip_bomb(claimed):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("bomb.rle", deflated_gibibyte())
        archive.filelist[0].compress_type, archive.filelist[0].file_size = zipfile.ZIP_DEFLATED, claimed
    return file.getvalue()


def zipped(content):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("bomb.rle.gz", content)
    return file.getvalue()


def link_bomb():
    block = len(data := deflated_gibibyte()) // 1024
    body = compact._spelled(data[: block * 600])
    return f"#life1={len(body)}x{compact._checksum(body)}{body}".encode()


def tower(levels):
    nodes = [f"{level} {level - 3} 0 0 {level - 3}" for level in range(4, levels + 1)]
    return "\n".join(["[M2]", "*$", *nodes, ""]).encode()


CASES = {
    "gzip bomb": (gzip_bomb, "size limit of 64 MiB"),
    "gzip bomb in gzip": (lambda: gzip.compress(gzip_bomb()), "size limit of 64 MiB"),
    "zip bomb": (lambda: zip_bomb(1024 * MIB), "size limit of 64 MiB"),
    "gzip bomb in zip": (lambda: zipped(gzip_bomb() * 8), "size limit of 64 MiB"),
    "zip bomb that hides its size": (lambda: zip_bomb(100), "damaged"),
    "link bomb": (link_bomb, "size limit of 64 MiB"),
    "run of 10^18": (lambda: b"x = 1, y = 1\n%do!" % 10**18, "limit of 100,000,000 cells"),
    "run of 10^18 in MCell": (
        lambda: b"#MCell 4.20\n#RULE 23/3\n#L %dA\n" % 10**18,
        "limit of 100,000,000 cells",
    ),
    "many long runs": (lambda: b"x = 1, y = 1\n" + b"99999o$" * 10**5 + b"!", "limit of 100,000,000 cells"),
    "macrocell in itself": (lambda: b"[M2]\n*$\n4 1 0 0 2\n", "Line 3: node 2 is used but not defined"),
    "deep macrocell": (lambda: tower(257), "depth limit of 256"),
    "wide RLE": (lambda: b"x = 1, y = 1\no%dbo!" % 2**256, "depth limit of 256"),
    "wide Life 1.06": (lambda: b"#Life 1.06\n0 0\n%d 0\n" % 2**257, "depth limit of 256"),
    "endless comments": (lambda: b"#C\n" * 10**7 + b"o!", "over 2,000,000 comment lines"),
    "long link": (lambda: b"#rle=" + b"ob" * (MIB // 2) + b"!", "limit of 1 MiB in a link"),
}


def tangle(width=3000, top=30):
    """Macrocell whose squares meet in so many ways that shifting it by one row would make millions more."""
    rng = random.Random(1)
    lines = ["$".join("".join(rng.choices(".*", k=7)) + "*" for _ in range(8)) + "$" for _ in range(width)]
    below = range(1, width + 1)
    for level in range(4, top + 1):
        count = min(width, 4 ** (top - level))
        parts = rng.sample([*below, *rng.choices(below, k=4 * count - len(below))], 4 * count)
        lines += ["{} {} {} {} {}".format(level, *parts[at : at + 4]) for at in range(0, len(parts), 4)]
        below = range(below.stop, below.stop + count)
    return "\n".join(["[M2]", *lines, ""]).encode()


LOADED = {
    "long run": (lambda: b"#rle=99999999o!", 99_999_999),
    "long run of a high state": (lambda: b"#rle=99999999yO!&rule=/2/256", 99_999_999),
    "long run on tiles": (lambda: b"#rle=99999999o!&rule=B3/S23:T0,9", 99_999_999),
    "long run on a field": (lambda: b"#rle=99999999o!&rule=Bugs", 99_999_999),
    "long run in MCell": (lambda: b"#MCell 4.20\n#L 99999999A\n", 99_999_999),
    "runs of a high state": (
        lambda: b"x = 1, y = 1, rule = /2/256\n" + b"99999yO16$" * 150 + b"!",
        14_999_850,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_refused_within_the_caps(name, tmp_path):
    make, message = CASES[name]
    assert message in loaded_under_caps(make(), tmp_path, REFUSAL_SECONDS)


@pytest.mark.parametrize("name", LOADED)
def test_loaded_within_the_caps(name, tmp_path):
    make, population = LOADED[name]
    assert loaded_under_caps(make(), tmp_path) == f"{population}\n"


def test_a_tree_that_no_engine_can_take_still_opens(tmp_path):
    file = tangle()
    assert loaded_under_caps(file, tmp_path) == f"{formats.read(file).cells.population}\n"


def loaded_under_caps(content, tmp_path, seconds=HANG_SECONDS):
    """The population, or the refusal."""
    (path := tmp_path / "input").write_bytes(content)
    source = str(Path(playlife.__file__).parents[1])
    # NumPy's linear algebra library would reserve memory for each core.
    environment = os.environ | {"PYTHONPATH": source, "OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", CAPPED, path, str(seconds)]
    result = subprocess.run(
        command, env=environment, capture_output=True, encoding="utf-8", timeout=HANG_SECONDS
    )
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout


def test_the_deepest_macrocell_opens():
    assert playlife.load(tower(256)).population == 2**253
