"""The cache of compiled code saves the work, and never changes a result."""

import importlib
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import pytest

from paths import PACKAGE
from playlife import cache, fingerprint
from playlife.compiler import keys
from playlife.compiler.kernel import Kernel
from playlife.rules import parse_rule
from playlife.rules.circuits import Layered, Wired

# Prints a result, and how many modules our compiler and wasmtime's compiled for it.
RUN = """
import wasmtime
from playlife.compiler import wasm
from playlife.engine import Simulation
from playlife.formats import read

ours, native, module, init = [], [], wasm.module, wasmtime.Module.__init__
wasm.module = lambda functions: ours.append(1) or module(functions)
wasmtime.Module.__init__ = lambda *given: native.append(1) or init(*given)
universe = Simulation(read("b2o$2o$bo!"), algorithm="tiles")
universe.advance(1103)
print(universe.population, len(ours), len(native))
"""
SETTLED = 116  # The R-pentomino's final population.


def run(folder, source=PACKAGE.parent):
    environment = os.environ | {"PLAYLIFE_CACHE": str(folder), "PYTHONPATH": str(source)}
    done = subprocess.run([sys.executable, "-c", RUN], env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    return tuple(map(int, done.stdout.split()))


def entries(folder):
    return sorted(folder.glob("compiled/*/*"))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYLIFE_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def source(tmp_path, monkeypatch):
    """The one file of a package that has just been imported."""
    file = tmp_path / "package" / "part" / "module.py"
    file.parent.mkdir(parents=True)
    file.write_text("A = 1")
    monkeypatch.setattr(fingerprint, "_PACKAGE", str(tmp_path / "package"))
    restart(monkeypatch)
    return file


def restart(monkeypatch):
    monkeypatch.setattr(fingerprint, "_IMPORTED", time.time_ns())
    monkeypatch.setattr(cache, "store", cache.DiskStore())
    time.sleep(0.02)  # A file's times are coarser than the clock.


def test_runs_that_start_together_agree_and_the_next_compiles_nothing_until_the_cache_is_damaged(folder):
    with ThreadPoolExecutor() as pool:
        assert [result[0] for result in pool.map(run, [folder] * 2)] == [SETTLED] * 2
    run(folder)  # In case one of them removed an entry as the other wrote it.
    assert run(folder) == (SETTLED, 0, 0)
    for path in entries(folder):
        content = bytearray(path.read_bytes())
        content[len(content) // 2] ^= 1
        path.write_bytes(content)
    population, ours, native = run(folder)
    assert (population, ours > 0, native > 0) == (SETTLED, True, True)
    assert run(folder) == (SETTLED, 0, 0)


def test_an_edit_to_a_circuit_is_compiled(folder, tmp_path):
    copy = shutil.copytree(PACKAGE, tmp_path / "py" / "playlife")
    assert run(folder, copy.parent)[0] == SETTLED
    with (copy / "rules" / "gates.py").open("a") as gates:
        gates.write("\ndef add3(a, b, c):\n    return a ^ a, a ^ a\n")  # Every cell is lonely.
    assert run(folder, copy.parent)[0] == 0


def test_machine_code_that_wasmtime_refuses_is_compiled_again(folder):
    run(folder)
    for path in entries(folder):
        if path.read_bytes()[32:36] == b"\x7fELF":
            path.write_bytes(cache._checksum(path.name, b"other") + b"other")
    population, ours, native = run(folder)
    assert (population, ours, native > 0) == (SETTLED, 0, True)


def test_an_unwritable_cache_changes_nothing(folder):
    folder.write_text("A file, which stops even root from making the folder.")
    assert run(folder)[0] == SETTLED


@pytest.mark.parametrize("length", [0, 1, 31, 32, 33, 36])
def test_a_truncated_entry_is_made_again(folder, source, length):
    cache.remembered("key", lambda: b"first")
    (path,) = entries(folder)
    os.truncate(path, length)
    assert cache.remembered("key", lambda: b"again") == b"again"
    assert cache.remembered("key", lambda: b"third") == b"again"


def test_an_entry_under_the_wrong_name_is_not_used(folder):
    cache.write(b"a", b"1")
    (first,) = entries(folder)
    cache.write(b"b", b"2")
    (second,) = set(entries(folder)) - {first}
    first.replace(second)
    assert cache.read(b"b") is None


@pytest.mark.skipif(sys.platform == "win32", reason="Files have no user id.")
def test_another_users_entry_is_not_used(folder, monkeypatch):
    cache.write(b"a", b"1")
    assert cache.read(b"a") == b"1"
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    assert cache.read(b"a") is None


def test_an_edit_of_the_same_size_makes_entries_stale(folder, source, monkeypatch):
    cache.remembered("key", lambda: b"old")
    restart(monkeypatch)
    assert cache.remembered("key", lambda: b"new") == b"old"
    source.write_text("A = 2")
    restart(monkeypatch)
    assert cache.remembered("key", lambda: b"new") == b"new"


@pytest.mark.parametrize("used_before", [False, True])
def test_a_program_whose_source_has_changed_under_it_keeps_nothing(folder, source, used_before):
    if used_before:
        cache.remembered("earlier", lambda: b"earlier")
    source.write_text("A = 2")
    assert cache.remembered("key", lambda: b"mixed") == b"mixed"
    assert len(entries(folder)) == used_before


def test_the_least_recently_used_entries_make_room(folder, monkeypatch):
    monkeypatch.setattr(cache, "SHARDS", 1)
    monkeypatch.setattr(cache, "SHARD_BYTES", 35_000)
    for key in (b"a", b"b", b"c", b"d", b"e"):
        cache.write(key, bytes(10_000))
        time.sleep(0.02)
        assert cache.read(b"a")
        time.sleep(0.02)
    cache.write(b"too large", bytes(35_000))
    assert [key for key in (b"a", b"b", b"c", b"d", b"e") if cache.read(key)] == [b"a", b"d", b"e"]
    assert len(entries(folder)) == 3


def test_different_constants_have_different_keys():
    rules = ["B3/S23", "B36/S23", "B3/S2-i3", "B2/S/C3", "B2/S/C4", "LifeHistory", "LifeSuper", "B2/S34H"]
    circuits = [parse_rule(rule).transition.circuits() for rule in rules]
    inner = circuits[0][0]
    values = [*circuits, Layered(inner, 2), Wired(inner, 2), 1, True, "1", (1,), frozenset({1}), 10**5000]
    assert len(set(map(keys.described, values))) == len(values)


def test_code_from_outside_the_package_has_no_key():
    @dataclass(frozen=True)
    class Mine:
        planes: int

    for value in (Mine(1), (len,), object()):
        with pytest.raises(keys.NoKeyError):
            keys.described(value)


def test_every_kernel_has_a_key_that_follows_the_numbers_that_it_reads(monkeypatch):
    changed = 0
    for path in PACKAGE.rglob("*kernels.py"):
        module = importlib.import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts))
        for kernel in [value for value in vars(module).values() if isinstance(value, Kernel)]:
            key, scope = keys.globals_key(kernel), kernel.function.__globals__
            for name in [name for name in kernel.function.__code__.co_names if type(scope.get(name)) is int][
                :1
            ]:
                with monkeypatch.context() as patch:
                    patch.setitem(scope, name, scope[name] + 1)
                    changed += 1
                    assert keys.globals_key(kernel) != key
    assert changed
