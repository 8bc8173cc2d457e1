import gzip
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import playlife

ROOT = Path(__file__).parents[2]
GLIDER = "#N Glider\nbo$2bo$3o!"


def test_a_glider_travels_and_is_written_out():
    universe = playlife.load(GLIDER)
    universe.advance(1000)
    assert (universe.generation, universe.population, universe.rule) == (1000, 5, "B3/S23")
    assert universe.bounds == (250, 250, 3, 3)
    assert universe.dumps("rle") == (
        "#CXRLE Pos=250,250 Gen=1000\n#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n"
    )


def test_every_kind_of_source(tmp_path):
    (tmp_path / "glider").write_bytes(gzip.compress(GLIDER.encode()))
    link = "https://example.org/#rle=bo$2bo$3o!"
    for source in (GLIDER.encode(), tmp_path / "glider", link, link.encode()):
        assert playlife.load(source).cells().tolist() == [
            [1, 0, 1],
            [2, 1, 1],
            [0, 2, 1],
            [1, 2, 1],
            [2, 2, 1],
        ]
    assert playlife.load("#lexicon=gosper-glider-gun").population == 36
    assert playlife.load(playlife.lexicon.get("glider").rle).population == 5


def test_mistaken_sources():
    with pytest.raises(playlife.PatternError, match=r"pathlib\.Path"):
        playlife.load("patterns/glider.rle")
    with pytest.raises(TypeError, match="not dict"):
        playlife.load({0: 1})


def test_dropped_cells_warn_at_the_callers_line():
    with pytest.warns(UserWarning, match="dropped: 2") as caught:
        assert playlife.load("x = 6, y = 1, rule = B3/S23:P4,4\n6o!").population == 4
    assert caught[0].filename == __file__


def test_the_site_builder_imports_without_numpy():
    code = "import sys; sys.modules['numpy'] = None; import playlife.app.site; print(playlife.__version__)"
    environment = os.environ | {"PYTHONPATH": str(ROOT / "py")}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, text=True)
    assert (
        printed.strip() == tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    )
