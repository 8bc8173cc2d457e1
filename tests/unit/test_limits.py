"""Input over a limit is refused by name and value, in a process whose memory and processor time are capped."""

import gzip
import io
import os
import subprocess
import sys
import zipfile
import zlib
from pathlib import Path

import pytest

import playlife
from playlife.formats import compact

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="Only Linux enforces a cap on a process's data."
)

MIB = 2**20
CAPPED = """
import pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (512 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
import playlife
try:
    playlife.load(pathlib.Path(sys.argv[1]))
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
    "long link": (lambda: b"#rle=" + b"ob" * (MIB // 2) + b"!", "limit of 1 MiB in a link"),
}


@pytest.mark.parametrize("name", CASES)
def test_refused_within_the_caps(name, tmp_path):
    make, message = CASES[name]
    (path := tmp_path / "input").write_bytes(make())
    source = str(Path(playlife.__file__).parents[1])
    # NumPy's linear algebra library would reserve memory for each core.
    environment = os.environ | {"PYTHONPATH": source, "OPENBLAS_NUM_THREADS": "1", "PYTHONUTF8": "1"}
    command = [sys.executable, "-c", CAPPED, path]
    result = subprocess.run(command, env=environment, capture_output=True, encoding="utf-8", timeout=120)
    assert (result.returncode, result.stderr) == (0, "")
    assert message in result.stdout


def test_the_deepest_macrocell_opens():
    assert playlife.load(tower(256)).population == 2**253
