"""A forked child can compile kernels, although it has none of its parent's threads."""

import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pytest

import playlife

# The parent compiles first, which starts any threads. Another rule makes the child compile too.
COMPILE_IN_A_CHILD = """
import multiprocessing, playlife

def population(rule):
    universe = playlife.load(f"x = 3, y = 3, rule = {rule}\\nbo$2bo$3o!")
    universe.advance(4)
    return universe.population

population("B3/S23")
with multiprocessing.get_context("fork").Pool(1) as pool:
    print(pool.apply_async(population, ["B36/S23"]).get(timeout=60))
"""


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="this system cannot fork")
def test_a_forked_pool_compiles_a_kernel():
    environment = os.environ | {"PYTHONPATH": str(Path(playlife.__file__).parents[1])}
    command = [sys.executable, "-c", COMPILE_IN_A_CHILD]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.stdout == "5\n", done.stderr
