"""A write that fails leaves the user's file whole, and one that succeeds changes only its content."""

import errno
import os
import stat
import subprocess
import sys
from pathlib import Path

import pytest

import playlife
from paths import PROJECT
from playlife import atomic

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Uses Linux's file size limit and /dev.")

GLIDER = playlife.read("glider")
COMMAND = "import sys; from playlife.commands import cli; sys.exit(cli.main())"
FULL_DISK = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40)); "


def python(code, *arguments, stdout=subprocess.PIPE):
    environment = os.environ | {"PYTHONPATH": str(PROJECT / "py")}
    command = [sys.executable, "-B", "-c", code, *arguments]
    return subprocess.run(command, env=environment, stdout=stdout, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize("name", ["old.rle", "old.mc.gz", "new.rle"])
def test_a_full_disk_changes_nothing(tmp_path, name):
    before = {tmp_path / "old.rle": b"3o!", tmp_path / "old.mc.gz": b"work"}
    for path, content in before.items():
        path.write_bytes(content)
    result = python(FULL_DISK + COMMAND, "run", "glider", "-g", "0", "-o", tmp_path / name)
    assert (result.returncode, result.stderr) == (1, f"playlife: {tmp_path / name}: File too large\n")
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_links_and_permissions_are_kept(tmp_path):
    real, link = tmp_path / "real.rle", tmp_path / "link.rle"
    link.symlink_to(real.name)
    GLIDER.save(link)
    (tmp_path / "plain").touch()
    assert real.stat().st_mode == (tmp_path / "plain").stat().st_mode
    real.chmod(0o640)
    GLIDER.shift(1, 1).save(link)
    assert (link.is_symlink(), stat.S_IMODE(real.stat().st_mode)) == (True, 0o640)
    assert playlife.read(real) == GLIDER.shift(1, 1)


def test_a_named_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.rle")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK)) as reader:
        GLIDER.save(pipe)
        assert reader.read() == GLIDER.dumps()


@pytest.mark.parametrize(("mode", "kept"), [("w", ""), ("a", "earlier\n")])
def test_standard_output_may_be_a_pipe_or_a_file(tmp_path, mode, kept):
    arguments = (COMMAND, "run", "glider", "-g", "0", "-o", "/dev/stdout")
    piped = python(*arguments).stdout
    assert piped.startswith(GLIDER.dumps() + "generation: 0\n")
    (log := tmp_path / "log").write_text("earlier\n")
    with log.open(mode) as file:
        python(*arguments, stdout=file)
    assert log.read_text() == kept + piped


@pytest.mark.parametrize("content", [b"new", b"longer than the old"])
def test_a_file_that_cannot_be_renamed_over_is_overwritten(tmp_path, monkeypatch, content):
    def busy(*_):
        raise OSError(errno.EBUSY, "busy")

    monkeypatch.setattr(Path, "replace", busy)
    (path := tmp_path / "mounted").write_bytes(b"old work")
    atomic.write_file(path, content)
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [content]


def test_overwriting_on_a_full_disk_changes_nothing(tmp_path):
    (path := tmp_path / "mounted").write_bytes(b"old work")
    code = "import sys; from playlife.atomic import Path, _overwrite; _overwrite(Path(sys.argv[1]), bytes(99), 8)"
    assert "File too large" in python(FULL_DISK + code, path).stderr
    assert path.read_bytes() == b"old work"
