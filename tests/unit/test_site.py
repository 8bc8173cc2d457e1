"""Fetching, building and serving, with stand-ins for the network."""

import gzip
import hashlib
import http.client
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from playlife.app.site import SiteError, archives, builder, bytecode, cache, imports, runtime, server, tools

WHEEL_HASH = hashlib.sha256(b"wheel").hexdigest()


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("PLAYLIFE_CACHE", str(tmp_path / "cache"))


def download(script):
    return runtime.download("NumPy", WHEEL_HASH, lambda: [sys.executable, "-c", script])


def test_a_download_is_fetched_once_and_announced(capsys):
    assert download("open('a.whl', 'w').write('wheel')") == b"wheel"
    assert download("raise SystemExit('ERROR: offline')") == b"wheel"
    assert capsys.readouterr().err == "Fetching NumPy ...\n"


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("open('a.whl', 'w').write('other')", "does not have the hash pinned in package.json"),
        (
            "open('a.whl', 'w').write('whe'); raise SystemExit('noise\\nERROR: connection lost\\nnoise')",
            r"^Could not fetch NumPy\. Check the network .*\(ERROR: connection lost\)$",
        ),
    ],
)
def test_a_bad_download_is_refused_and_the_next_run_recovers(script, message):
    with pytest.raises(SiteError, match=message):
        download(script)
    assert archives.read_folder(cache.folder()) == {}
    assert download("open('a.whl', 'w').write('wheel')") == b"wheel"


def test_a_damaged_cache_entry_is_made_again():
    cache.cached("entry", lambda: b"first")
    (entry,) = cache.folder().rglob("entry")
    entry.write_bytes(entry.read_bytes()[:-1])
    assert cache.cached("entry", lambda: b"second") == b"second"


def test_builds_that_overlap_share_the_cache():
    content, all_started = os.urandom(1_000_000), threading.Barrier(4)

    def make():
        all_started.wait(timeout=30)
        return content

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(cache.cached, ["entry"] * 4, [make] * 4)) == {content}
    assert cache.cached("entry", lambda: b"made again") == content


def test_leftovers_go_after_a_day_and_downloads_stay():
    cache.cached("download-1", bytes)
    cache.cached("playlife-old", bytes)
    (cache.folder() / "scratch" / "interrupted").mkdir()
    for path in cache.folder().glob("*/*"):
        os.utime(path, (0, 0))
    cache.cached("playlife-new", bytes)
    assert {path.name for path in cache.folder().glob("*/*")} == {"download-1", "playlife-new"}


def test_an_unusable_cache_folder_names_the_setting():
    cache.folder().write_text("a file")
    with pytest.raises(SiteError, match="Set PLAYLIFE_CACHE"):
        cache.cached("entry", bytes)


def test_without_npm_node_comes_from_pypi_once(monkeypatch):
    installs = []

    def install(command, failure):
        installs.append(command)
        os.mkdir(command[command.index("--target") + 1])  # noqa: PTH102

    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr(tools, "run", install)
    first, second = tools.node.__wrapped__(), tools.node.__wrapped__()
    assert first == second
    assert first.node.startswith(str(cache.folder()))
    assert [command[command.index("--requirement") + 1] for command in installs] == [
        str(tools.NODE_REQUIREMENT)
    ]


def test_libraries_follow_what_the_package_imports():
    source = b"import wasmtime, numpy as np\ndef f():\n    from sched import Event\n    np.fft.fft\n"
    added = set(bytecode.library_imports({"a.py": source})) - set(bytecode.library_imports({}))
    assert added == {"sched", "numpy.fft"}


def test_start_up_takes_only_what_is_imported_at_load():
    package = {
        "p/__init__.py": b"if TYPE_CHECKING:\n    import p.lab",
        "p/main.py": b"from p import tool\ndef open_lab():\n    import p.lab",
        "p/tool.py": b"import json",
        "p/__pycache__/tool.cpython-314.pyc": b"",
        "p/lab/__init__.py": b"from p.helper import f\nimport p.tool",
        "p/lab/data/table.json": b"",
        "p/helper.py": b"",
    }
    first, later = imports.Imports(package).split("p.main", package)
    assert set(first) == {"p/__init__.py", "p/main.py", "p/tool.py", "p/__pycache__/tool.cpython-314.pyc"}
    assert {name: set(files) for name, files in later.items()} == {
        "p.lab": {"p/lab/__init__.py", "p/helper.py"},
        "p.lab.data": {"p/lab/__init__.py", "p/lab/data/table.json", "p/helper.py"},
        "p.helper": {"p/helper.py"},
    }


def test_a_syntax_error_names_its_file_and_line():
    with pytest.raises(SiteError, match=r"^playlife/a\.py, line 2: "):
        bytecode.library_imports({"playlife/a.py": b"pass\ndef\n"})


def test_a_rebuild_replaces_its_own_files_and_keeps_the_rest(tmp_path):
    folder = tmp_path / "new" / "site"
    builder.write({"index.html": b"1", "runtime/old/a.js": b""}, folder)
    (folder / "CNAME").write_bytes(b"mine")
    builder.write({"index.html": b"2", "runtime/new/a.js": b""}, folder)
    assert archives.read_folder(folder) == {"index.html": b"2", "runtime/new/a.js": b"", "CNAME": b"mine"}
    assert not (folder / "runtime" / "old").exists()


def test_a_build_leaves_other_folders_and_files_alone(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(SiteError, match="holds files that Play Life did not build"):
        builder.build(tmp_path)
    with pytest.raises(SiteError, match="is a file"):
        builder.build(tmp_path / "index.html")
    assert archives.read_folder(tmp_path) == {"index.html": b"mine"}


@pytest.fixture
def running():
    with server.listen(0) as running:
        running.site = {"index.html": b"page", "runtime/1/a.wasm": b"code"}
        threading.Thread(target=running.serve_forever, args=[0.01], daemon=True).start()
        yield running
        running.shutdown()


def get(running, path, headers=None):
    connection = http.client.HTTPConnection(*running.server_address)
    connection.request("GET", path, headers=headers or {})
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


def test_the_server_has_the_site_only_and_on_loopback_only(running):
    assert running.server_address[0] == "127.0.0.1"
    assert get(running, "/?rle=bo$2bo$3o!")[1] == b"page"
    for path in ["/serve.py", "/.git/config", "/../serve.py", "/runtime/"]:
        assert get(running, path)[0].status == 404


def test_the_server_compresses_and_lets_only_versioned_files_be_kept(running):
    response, body = get(running, "/runtime/1/a.wasm", {"Accept-Encoding": "gzip, br"})
    assert gzip.decompress(body) == get(running, "/runtime/1/a.wasm")[1] == b"code"
    assert response.headers["Content-Type"] == "application/wasm"
    assert "immutable" in response.headers["Cache-Control"]
    assert get(running, "/")[0].headers["Cache-Control"] == "no-cache"


def test_with_no_port_chosen_a_busy_one_is_passed_over(running, monkeypatch):
    monkeypatch.setattr(server, "DEFAULT_PORT", running.server_address[1])
    with server.listen(None) as second:
        assert second.url != running.url


def test_serve_py_needs_no_packages_and_refuses_a_bad_port_in_one_line(running):
    busy = running.server_address[1]
    for port, message in [
        (busy, f"Port {busy} is in use. Choose another with --port.\n"),
        (70000, "There is no port 70000. Choose one from 1 to 65535.\n"),
    ]:
        command = [sys.executable, "-S", builder.PROJECT / "serve.py", "--no-browser", "--port", str(port)]
        result = subprocess.run(command, capture_output=True, text=True, timeout=60)
        assert (result.returncode, result.stderr) == (1, message)


def test_without_pip_the_build_borrows_debians_wheel_or_else_asks_uv(tmp_path, monkeypatch):
    monkeypatch.setattr(tools.importlib.util, "find_spec", lambda _name: None)
    monkeypatch.setattr(tools.sysconfig, "get_path", lambda _name: str(tmp_path / "stdlib"))
    monkeypatch.setattr(tools.sysconfig, "get_config_var", lambda _name: str(tmp_path))
    monkeypatch.setattr(tools.shutil, "which", {}.get)
    with pytest.raises(SiteError, match="needs pip"):
        tools.pip("download")
    monkeypatch.setattr(tools.shutil, "which", {"uv": "/bin/uv"}.get)
    assert tools.pip("download")[:7] == [
        "/bin/uv",
        "tool",
        "run",
        "--python",
        sys.executable,
        "pip",
        "download",
    ]
    (wheel := tmp_path / "pip-23.0.1-py3-none-any.whl").touch()
    assert tools.pip("download")[:3] == [sys.executable, str(wheel / "pip"), "download"]


def test_a_large_module_is_not_stored_again_for_other_packages():
    files = {
        "p/__init__.py": b"",
        "p/main.py": b"",
        "p/big/__init__.py": b"import p.big.part",
        "p/big/part.py": b"#" * 100,
        "p/lab/__init__.py": b"",
        "p/lab/run.py": b"import p.big, p.lab.small",
        "p/lab/small.py": b"",
    }
    _, later = imports.Imports(files).split("p.main", files, shared_from=50)
    assert set(later["p.big"]) == {"p/big/__init__.py", "p/big/part.py"}
    assert set(later["p.lab.run"]) == {"p/lab/run.py", "p/lab/small.py"}
