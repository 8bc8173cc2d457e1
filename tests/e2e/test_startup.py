"""From `python serve.py` to the first generation, and what happens when a file does not arrive."""

import functools
import gzip
import http.server
import json
import os
import re
import subprocess
import sys
import threading

import pytest
from playwright.sync_api import expect

from e2e.support import START_TIMEOUT, packed_like, serving
from playlife.app.site import builder
from playlife.app.site.imports import module_name


@pytest.fixture(scope="module")
def new_app(visiting):
    """A page that has loaded nothing since it started."""
    with visiting() as visit:
        yield visit()


def path_of(name, site):
    (path,) = (path for path in site if re.search(f"^(runtime|static)/(.*/)?{name}(.pack)?$", path))
    return path


def expect_failure(app, reason):
    expect(app.page.locator("html")).to_have_attribute("data-engine", "failed", timeout=START_TIMEOUT)
    expect(app.page.get_by_role("alert").filter(has_text=re.compile(reason))).to_be_visible()
    expect(app.button("Retry")).to_be_visible()


@pytest.mark.usefixtures("site")
def test_a_later_run_of_serve_py_needs_no_package_or_program_and_sends_under_8_mb(visiting, tmp_path):
    command = [sys.executable, "-S", builder.PROJECT / "serve.py", "--no-browser", "--port", "0"]
    environment = os.environ | {"PATH": "", "PIP_NO_INDEX": "1"}
    with subprocess.Popen(
        command, cwd=tmp_path, env=environment, stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            with visiting(url=url) as visit:
                app = visit()
                app.button("Step").click()
                app.expect(generation=1)
                assert any(address.endswith("numpy.pack") for address in app.requested)
                fetched = {address for address in app.requested if address.startswith(url)}
                sizes = [int(app.page.request.head(address).headers["content-length"]) for address in fetched]
                assert sum(sizes) < 8_000_000
        finally:
            server.terminate()


def test_a_build_runs_under_a_sub_path_on_a_plain_host_and_is_hardly_larger_there(visiting, site, tmp_path):
    sent = []

    class PlainHost(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            sent.append(self.path.removeprefix("/games/life/") or "index.html")

    builder.write(site, tmp_path / "games" / "life")
    handler = functools.partial(PlainHost, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, args=[0.05], daemon=True).start()
        try:
            url = f"http://127.0.0.1:{host.server_port}/games/life/"
            with visiting(url=url) as visit:
                app = visit("#lexicon=glider")
                app.expect(population=5)
        finally:
            host.shutdown()
    files = [site[path] for path in set(sent)]
    compressible = [file for file in files if not file.startswith(b"\x1f\x8b")]
    assert sum(map(len, compressible)) < 400_000 < sum(map(len, files)) < 7_500_000
    first_of_the_worker = min(at for at, path in enumerate(sent) if "pyodide" in path)
    assert not [
        path for path in sent[first_of_the_worker:] if re.search(r"micropython\.\w+\.pack|wiring", path)
    ]


@pytest.mark.parametrize("held_file", ["micropython.wasm", "pyodide.asm.wasm"])
def test_progress_is_honest_and_an_early_click_is_honoured(visit, held_file):
    app, held = visit.blank(), []
    app.page.context.route(f"**/{held_file}.pack", lambda route: held.append(route))
    app.open(ready=False)
    app.page.wait_for_function("document.getElementById('loading-bar').value > 0")
    expect(app.page.locator("#loading-text")).to_have_text(re.compile(r"Loading Python… \d\d?%"))
    if held_file == "pyodide.asm.wasm":
        app.page.wait_for_function("window.proxy_js_ref !== undefined")  # MicroPython has started
    app.button("Play Life").click()
    assert held
    expect(app.page.locator("html")).to_have_attribute("data-engine", "loading")
    app.page.context.unroute_all()
    app.wait_until_ready()
    expect(app.button("Pause")).to_be_visible()
    app.page.wait_for_function("Number(document.getElementById('generation').dataset.value) > 0")


def test_every_missing_file_is_named_and_retry_recovers(visiting, site):
    manifest = json.loads(re.search(rb'id="manifest"[^>]*>(.*?)</script>', site["index.html"])[1])
    paths = [file["url"] for group in ("page", "worker") for file in manifest[group].values()]
    served = dict(site)
    with visiting(served) as visit:
        app = visit.blank()
        app.page.context.route("**/none", lambda route: None)  # Any route turns the browser's cache off.
        for path in [*paths, "static/worker.js"]:
            del served[path]
            app.open("#lexicon=glider", ready=False)
            expect_failure(app, "Could not load " + re.escape(path.rpartition("/")[2].removesuffix(".pack")))
            served[path] = site[path]
            if path == "static/worker.js":
                app.button("Retry").click()
                expect(app.page.locator("html")).to_have_attribute(
                    "data-engine", "ready", timeout=START_TIMEOUT
                )
                app.expect(population=5)
            app.page.goto("about:blank")
            app.problems.clear()  # the browser logs each failed request


def cut_short(content):
    return content[:-100]


def garbled(content):
    return bytes(len(content))


def failing_python(content):
    return packed_like(content, b'{"playlife/app/page/main.py": "def main(x): pass"}')


def no_webassembly(content):
    return packed_like(content, bytes(100))


@pytest.mark.parametrize(
    ("name", "damage", "reason"),
    [
        ("stdlib.pack", cut_short, "Could not load stdlib.pack"),
        ("numpy.wasm", garbled, "Could not load numpy.wasm"),
        ("micropython.wasm", cut_short, "micropython.wasm.pack: the file is damaged"),
        ("numpy.pack", garbled, "Could not load numpy.pack"),
        ("pyodide.asm.wasm", garbled, "Could not load pyodide.asm.wasm"),
        ("micropython.wasm", no_webassembly, "WebAssembly"),
        ("page.json", failing_python, "TypeError"),
    ],
)
def test_a_damaged_file_is_reported(visiting, site, name, damage, reason):
    path = path_of(name, site)
    with visiting(site | {path: damage(site[path])}) as visit:
        app = visit(ready=False)
        expect_failure(app, reason)
        app.page.close()
        app.problems.clear()


def test_the_worker_starts_from_bytecode_and_without_the_heavy_parts_of_numpy(new_app):
    files = new_app.python("import sys\n{k: getattr(m, '__file__', '') for k, m in sys.modules.items()}")
    assert new_app.python("import numpy; type(numpy.__loader__).__name__") == "Bundled"
    assert files["json"].endswith(".pyc")
    assert not {"numpy.random", "numpy.fft", "numpy.polynomial", "numpy.testing"} & files.keys()


def test_every_module_imports_from_bytecode_and_every_kernel_has_its_source(new_app):
    paths = (path.relative_to(builder.PACKAGE.parent).as_posix() for path in builder.PACKAGE.rglob("*.py"))
    names = [module_name(path) for path in paths if not builder.NOT_FOR_THE_WORKER.match(path)]
    source = """
        import importlib, pathlib
        from playlife.compiler.source import Source
        modules = [importlib.import_module(name) for name in names]
        unbundled = [module for module in modules if type(module.__loader__).__name__ != "Bundled"]
        kernels = {each for module in modules for each in vars(module).values() if isinstance(each, Source)}
        compiled = [pathlib.Path(module.__spec__.cached).is_file() for module in unbundled]
        compiled, [each.tree.name == each.function.__name__ for each in kernels]
    """
    for checks in new_app.python(source, names=sorted(names)):
        assert checks
        assert all(checks)


@pytest.mark.parametrize(
    "expression",
    [
        "np.unique([3, 1, 3]).tolist()",
        "np.isin([1, 2], [2]).tolist() + [float(np.median([1, 2, 4]))]",
        "repr(np.arange(4).reshape(2, 2))",
        "int(str(7**5000)) * 7**20000 // 7**24999",
        "round(float(np.linalg.det([[2, 0], [1, 3]])))",
        "np.ma.masked_less([1, 5], 2).count().__index__()",
        "__import__('asyncio').Queue().empty() and str(__import__('fractions').Fraction(2, 4))",
        "ast.unparse(ast.parse('a+b'))",
        "'滑翔机'.encode('gb18030').decode('gb18030').encode('utf-16').decode('utf-16')",
        "b'\\xef\\xbb\\xbfa'.decode('utf-8-sig') + b'\\x93'.decode('cp1252')",
        "gzip.decompress(gzip.compress(b'life')).decode()",
        "traceback.format_exception(NameError('no', name='lenn'))",
        "importlib.resources.files('playlife.catalogue.lexicon').joinpath('catalogue.json').is_file()",
    ],
)
def test_trimming_keeps_what_the_libraries_import_late(new_app, expression):
    imports, names = "import ast, gzip, importlib.resources, traceback, numpy as np\n", {}
    exec(f"{imports}result = {expression}", names)
    assert new_app.python(imports + expression) == names["result"]


def test_a_later_module_comes_on_demand_and_a_failed_download_can_be_repeated(visiting, site):
    served, path = dict(site), path_of("playlife.public.api.zip", site)
    with visiting(served) as visit:
        app = visit()
        del served[path]
        with pytest.raises(Exception, match=r"Could not load playlife\.public\.api: the server answered 404"):
            app.python("import playlife.public.api")
        served[path] = site[path]
        assert app.python("import playlife; playlife.load('3o!').population") == 3
        app.problems[:] = [text for text in app.problems if "404" not in text]


def test_the_page_loads_a_module_on_demand(visiting, monkeypatch):
    page_sources = builder._page_sources
    extra = {"playlife/app/page/lab.py": b"import js\njs.document.body.title = 'The lab'"}
    opener = b"""
import js, jsffi
def open_lab(problem):
    import playlife.app.page.lab
js.engine.load("playlife.app.page.lab", jsffi.create_proxy(open_lab))
"""
    main = "playlife/app/page/main.py"
    monkeypatch.setattr(
        builder, "_page_sources", lambda files: page_sources(files | extra | {main: files[main] + opener})
    )
    site = builder.assemble()
    assert b"The lab" not in gzip.decompress(site[path_of("page.json", site)])
    with visiting(site) as visit:
        expect(visit(ready=False).page.locator("body")).to_have_attribute("title", "The lab")


def test_the_fixtures_notice_errors_and_foreign_requests(visit):
    app = visit(bypass_csp=True)
    with serving({"index.html": b""}) as elsewhere:
        app.page.evaluate("url => fetch(url, {mode: 'no-cors'}).then(() => console.error('page'))", elsewhere)
    with app.page.context.expect_event("weberror"):
        app.page.evaluate("setTimeout(() => { throw new Error('thrown') })")
    with app.page.context.expect_console_message():
        app.python("import js; js.console.error('worker')")
    problems = "\n".join(app.problems)
    app.problems.clear()
    for expected in [f"request to another host: {elsewhere}", "console: page", "thrown", "console: worker"]:
        assert expected in problems
