"""Play Life as people get it: installed outside the checkout, then built and put on a plain host."""

import contextlib
import functools
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
import urllib.request
import venv
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from playwright.sync_api import expect

import playlife
from playlife.app.site import builder, licences, runtime, security_policy
from playlife.formats.links.labs import write_lab_link

PIP = ["-m", "pip", "--quiet", "--disable-pip-version-check"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "GIT_"))}
# Any file opened in the system's own encoding becomes an error.
STRICT = ENVIRONMENT | {"PYTHONWARNDEFAULTENCODING": "1", "PYTHONWARNINGS": "error::EncodingWarning"}
needs_signals = pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")


def call(*command, folder=None):
    subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True)


class Installation:
    """A fresh environment, which borrows the libraries of this one."""

    def __init__(self, folder, requirement):
        venv.create(folder, symlinks=os.name != "nt")
        paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
        Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"), encoding="utf-8")
        call(
            shutil.which("python", path=paths["scripts"]),
            *PIP,
            "install",
            "--no-compile",
            *OFFLINE,
            requirement,
        )
        self.folder, self.program = folder, shutil.which("playlife", path=paths["scripts"])
        (folder / "glider.rle").write_bytes(b"bo$2bo$3o!")

    @contextlib.contextmanager
    def start(self, line):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        with subprocess.Popen([self.program, *line.split()], cwd=self.folder, env=STRICT, **pipes) as process:
            try:
                yield process
            finally:
                process.kill()

    @functools.cached_property
    def site(self):
        self.run("build host/games/life")
        return self.folder / "host" / "games" / "life"

    def run(self, line):
        with self.start(line) as process:
            output, errors = process.communicate(timeout=300)
        assert (process.returncode, without_progress(errors)) == (0, [])
        return output


def without_progress(errors):
    return [line for line in errors.splitlines() if not re.search(r"( \.\.\.|\(\d+ s\))$", line)]


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that changes not yet committed are tested too."""
    folder = tmp_path_factory.mktemp("repository")
    skipped = shutil.ignore_patterns(".git", ".venv", ".*cache", "__pycache__", "tests")
    shutil.copytree(builder.PROJECT, folder, ignore=skipped, dirs_exist_ok=True)
    settings = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid", "-c", "commit.gpgsign=false"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        call("git", *settings, *step, folder=folder)
    return folder


@pytest.fixture(scope="module")
def from_wheel(repository, tmp_path_factory):
    wheels = tmp_path_factory.mktemp("wheels")
    call(sys.executable, *PIP, "wheel", *OFFLINE, "--wheel-dir", wheels, repository)
    return Installation(tmp_path_factory.mktemp("wheel"), next(wheels.glob("*.whl")))


@pytest.fixture(scope="module")
def from_git(repository, tmp_path_factory):
    return Installation(tmp_path_factory.mktemp("git"), f"git+{repository.as_uri()}")


@pytest.mark.parametrize("source", ["from_wheel", "from_git"])
def test_every_command_works_when_installed(source, request):
    installed = request.getfixturevalue(source)
    assert installed.run("--version") == f"playlife {playlife.__version__}\n"
    assert "identify" in installed.run("--help")
    assert json.loads(installed.run("run glider.rle -g 4 --json"))["bounds"] == [1, 1, 3, 3]
    assert "name: glider\n" in installed.run("identify glider.rle")
    assert playlife.load(installed.run("link glider.rle")).population == 5
    assert next(installed.folder.rglob("playlife/py.typed")).is_file()
    site = installed.site
    with installed.start("serve --no-browser --port 0") as server:
        url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        for name in ("index.html", "static/worker.js", "licences.txt"):
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url + name) as response:
                assert response.read() == (site / name).read_bytes()
        if os.name != "nt":
            server.send_signal(signal.SIGINT)
            assert (server.communicate(timeout=30), server.returncode) == (("", ""), 0)


@needs_signals
def test_a_long_run_shows_progress_and_stops_cleanly(from_wheel):
    # Under Seeds these cells never settle, and on a torus no algorithm can leap ahead.
    (from_wheel.folder / "seeds.rle").write_bytes(b"x = 3, y = 3, rule = B2/S:T500,500\nb2o$2o$bo!")
    with from_wheel.start("run seeds.rle -g 1e12 -o out.rle") as run:
        assert re.match(r"playlife: [\d,]+ of 1,000,000,000,000 generations \(", run.stderr.readline())
        run.send_signal(signal.SIGINT)
        output, errors = run.communicate(timeout=30)
    assert (run.returncode, output, without_progress(errors)) == (130, "", ["playlife: Interrupted."])
    assert not (from_wheel.folder / "out.rle").exists()


def test_the_built_site_works_on_a_plain_host_under_a_sub_path(from_wheel, visiting):
    assert (from_wheel.site / ".nojekyll").is_file()
    handler = functools.partial(SimpleHTTPRequestHandler, directory=from_wheel.folder / "host")
    with contextlib.ExitStack() as stack:
        host = stack.enter_context(ThreadingHTTPServer(("127.0.0.1", 0), handler))
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        stack.callback(host.shutdown)
        url = f"http://127.0.0.1:{host.server_port}/games/life/"
        app = stack.enter_context(visiting(url=url))("#lexicon=glider")
        app.button("Share").click()
        expect(app.page.locator("#share-qr")).to_be_visible()
        assert app.page.input_value("#share-url").startswith(url)
        app.page.keyboard.press("Escape")
        with app.page.expect_download() as download:
            app.page.locator("#save").click()
        assert playlife.load(Path(download.value.path())).population == 5
        app.open("#" + write_lab_link("wolfram", {"rule": 30}))
        expect(app.page.locator("#lab-wolfram .wolfram-families button")).to_have_count(88)
        app.button("Step").click()
        app.expect(generation=1, population=3)
        assert not app.problems

        with app.page.expect_console_message(lambda message: "Content Security Policy" in message.text):
            app.page.evaluate(
                "document.head.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))"
            )
        assert app.page.evaluate("window.ran") is None
        app.problems.clear()


def test_the_policy_is_the_same_from_a_checkout_with_windows_line_ends():
    page = f"{security_policy.CHARSET_TAG}\n<script>a\nb</script><style>c\nd</style>"
    assert security_policy.add_to(page.replace("\n", "\r\n")) == security_policy.add_to(page)
    assert security_policy.add_to(page).count("'sha256-") == 2


def test_the_licences_cover_what_is_bundled():
    packages = runtime.fetch(builder.PROJECT / "package.json")
    text = licences.notices(packages, "", "").decode()
    for words in ("NumPy Developers", "Lars Heuer", "Apache License", "MPL-2.0", "MicroPython", "PSF-2.0"):
        assert words in text
    assert "Copyright Microsoft Corporation.\nLicence: MIT" in text
    for licence in {*re.findall(r"Licence: ([\w.-]+), whose text", text), "CC-BY-SA-3.0"}:
        assert len(text.split(f"\nThe text of {licence}\n=")[1].split("\n\n====")[0]) > 700
    assert "Mozilla Public License Version 2.0" in text
    maps = [file for path, file in packages.pyscript.files.items() if re.fullmatch(r"dist/core.*\.map", path)]
    sources = " ".join(source for file in maps for source in json.loads(file)["sources"])
    inside = set(re.findall(r"node_modules/((?:@[^/]+/)?[^/]+)", sources))
    assert inside
    assert not {name for name in inside if name not in text}
