"""Byte-compile, trim and split the worker's Python at build time, so that the browser need not."""

import ast
import gzip
import json
import marshal
import re
import sys
from pathlib import Path
from typing import NamedTuple

from playlife.app.site import archives, cache, tools
from playlife.app.site.archives import Files
from playlife.app.site.imports import Imports, lineage, module_name, parse
from playlife.app.site.runtime import Package, Runtime

HERE = Path(__file__).parent
# A change to any of these files makes the cached results out of date.
BUILD_SCRIPTS = (
    "archives.py",
    "bytecode.py",
    "precompile.py",
    "list_modules.py",
    "precompile_kernels.py",
    "run_in_pyodide.mjs",
    "sitecustomize.py",
)
ENTRY = "playlife.app.worker.main"
SHARED_BYTES = 100_000  # A lower figure makes the site smaller, and a feature takes more requests to load.
EXTENSION = "numpy/_core/_multiarray_umath."

# Shipped even if our own code does not import them, since users' scripts may.
ALWAYS_SHIPPED = """
    __future__ _strptime abc array ast base64 binascii bisect cmath collections collections.abc contextlib copy
    csv ctypes dataclasses datetime decimal enum fractions functools graphlib gzip hashlib heapq importlib
    importlib.resources inspect io itertools json math numpy numpy.typing operator os pathlib random re
    statistics string struct sys tempfile textwrap time timeit traceback types typing unicodedata urllib.parse
    weakref zipfile zlib
    pyodide.code pyodide.ffi pyodide.ffi.wrappers
"""
# The libraries import these inside functions, so importing a library does not reveal them.
# For example, np.unique imports numpy.ma.
IMPORTED_LATE = """
    _ast_unparse _colorize _pylong annotationlib difflib linecache pprint tokenize
    encodings.ascii encodings.cp037 encodings.cp437 encodings.cp932 encodings.cp1252 encodings.gb18030
    encodings.latin_1
    encodings.unicode_escape encodings.utf_8_sig encodings.utf_16 encodings.utf_16_be encodings.utf_16_le
    encodings.utf_32_be encodings.utf_32_le importlib.readers importlib.resources._adapters numpy.ma numpy.rec
"""
NUMPY_ON_FIRST_USE = {"char", "ctypeslib", "fft", "polynomial", "random", "strings", "typing"}


def library_imports(package: Files) -> list[str]:
    """The modules of the standard library and NumPy that a package may need."""
    used = {
        name for path, source in package.items() if path.endswith(".py") for name in _imports(path, source)
    }
    libraries = {*sys.stdlib_module_names, "numpy", "pyodide"}
    needed = {name for name in used if name.partition(".")[0] in libraries}
    return sorted(needed.union(ALWAYS_SHIPPED.split(), IMPORTED_LATE.split()))


def _imports(path: str, source: bytes) -> set[str]:
    names = set()
    for node in ast.walk(parse(path, source)):
        match node:
            case ast.Import(aliases):
                names |= {alias.name for alias in aliases}
            case ast.ImportFrom("numpy", aliases):
                names |= {f"numpy.{alias.name}" for alias in aliases if alias.name in NUMPY_ON_FIRST_USE}
            case ast.ImportFrom(str(module), _, 0):
                names.add(module)
            case ast.Attribute(ast.Name("np" | "numpy"), name) if name in NUMPY_ON_FIRST_USE:
                names.add(f"numpy.{name}")
    return names


class Bundles(NamedTuple):
    """The worker's Python, ready for the browser."""

    start: Files  # what start-up downloads
    later: Files  # a zip for each module that is loaded on demand, by the module's name
    extension: str  # the path at which Python looks for NumPy's C extension, which is shipped as numpy.wasm


def bundles(runtime: Runtime, package: Files) -> Bundles:
    package_key = _key(runtime, (HERE / "imports.py").read_bytes(), cache.digest_files(package).encode())

    def list_imports() -> bytes:
        """The libraries' modules that the package needs at all, and those that it needs at start-up."""
        needed = library_imports(package)
        # Reporting an error must work offline, so the standard library's late imports are downloaded at start-up.
        late = {name for name in IMPORTED_LATE.split() if not name.startswith("numpy")}
        return json.dumps(
            [needed, sorted(Imports(package).reached(ENTRY).intersection(needed) | late)]
        ).encode()

    listed = cache.cached(f"playlife-imports-{package_key}", list_imports)
    needed, at_start = json.loads(listed)
    libraries = _libraries(runtime, needed)
    numpy = {path: file for path, file in libraries.items() if path.startswith("numpy/")}
    standard = {path: file for path, file in libraries.items() if path not in numpy}
    stdlib = archives.write_zip(standard, False)
    (extension,) = (path for path in numpy if path.startswith(EXTENSION))

    def split_libraries() -> bytes:
        inputs = {
            "python_stdlib.zip": stdlib,
            "numpy.zip": archives.write_zip(numpy, False),
            "job.json": json.dumps(at_start).encode(),
        }
        loaded = set(json.loads(_run(runtime, "list_modules.py", inputs)))
        first, later = _split(numpy, loaded)
        # Modules cannot be added later to a package inside the standard library's zip, so it is shipped whole.
        whole = {name for name in map(module_name, standard) if lineage(name)[0] in loaded}
        standard_first, standard_later = _split(standard, whole)
        start = {
            "stdlib.pack": gzip.compress(archives.write_zip(standard_first, False), mtime=0),
            # The browser compiles the extension while Pyodide loads, and Python needs only its name.
            "numpy.wasm": numpy[extension],
            "numpy.pack": archives.write_pack(_bundled("numpy", first) | {extension: b"\0"}),
        }
        return archives.write_zip(start | _zipped(later | standard_later), False)

    def compile_package() -> bytes:
        cache.announce("Compiling Play Life ...")
        compiled = package | _precompile(runtime, package, [], stdlib)
        inputs = {"python_stdlib.zip": stdlib, "packages.zip": archives.write_zip(numpy | compiled, False)}
        # Kernels are compiled again only when their files, or the modules that those import, have changed.
        imports = Imports(package)
        roots = [module_name(path) for path in package if path.endswith("kernels.py")]
        kernel_modules = set().union(*map(imports.reached, roots))
        kernels_key = _key(
            runtime, *(file for path, file in package.items() if module_name(path) in kernel_modules)
        )
        kernels = cache.cached(
            f"kernels-{kernels_key}", lambda: _run(runtime, "precompile_kernels.py", inputs)
        )
        # The kernel compiler reads source. Other modules keep only their line numbers for tracebacks.
        shipped = {path: b"" if _is_plain_source(path) else file for path, file in compiled.items()}
        first, later = imports.split(ENTRY, shipped | {"playlife/compiler/built.bin": kernels}, SHARED_BYTES)
        return archives.write_zip(
            {"playlife.pack": archives.write_pack(_bundled("playlife", first))} | _zipped(later), False
        )

    files = archives.read_zip(cache.cached(f"split-{_key(runtime, listed)}", split_libraries))
    files |= archives.read_zip(cache.cached(f"playlife-{package_key}", compile_package))
    later = {
        name.removeprefix("later/"): files.pop(name) for name in list(files) if name.startswith("later/")
    }
    return Bundles(files, later, f"/lib/python{runtime.python}/site-packages/{extension}")


def encoding_detector(runtime: Runtime) -> bytes:
    """chardet as bytecode, so that opening a file in the browser need not wait for it to compile."""
    return _compiled_wheel(runtime, runtime.chardet, r"chardet/.+")


def sat_solver(runtime: Runtime) -> bytes:
    """Z3 without its C headers, and with one of the wheel's two copies of its library."""
    return _compiled_wheel(runtime, runtime.z3, r"z3/(\w+\.py|lib/libz3\.so)")


def _compiled_wheel(runtime: Runtime, wheel: Package, kept: str) -> bytes:
    """A zip of the wheel's files whose paths match `kept`, with bytecode in place of source."""

    def compile_wheel() -> bytes:
        files = {path: file for path, file in wheel.files.items() if re.fullmatch(kept, path)}
        compiled = _precompile(runtime, files, [], runtime.pyodide.files["python_stdlib.zip"])
        blanked = {path: b"" if path.endswith(".py") else file for path, file in files.items()}
        return archives.write_zip(blanked | compiled)

    return cache.cached(f"wheel-{_key(runtime, wheel.sha256.encode())}", compile_wheel)


def _bundled(package: str, files: Files) -> Files:
    """Join a package's bytecode into one file, for `Bundled` in sitecustomize.py."""
    code = {path: content for path, content in files.items() if path.endswith(".pyc")}
    paths = {path: path.replace("__pycache__/", "").partition(".")[0] + ".py" for path in code}
    modules = {module_name(paths[path]): (paths[path], content) for path, content in code.items()}
    others = {path: content for path, content in files.items() if path not in code and content}
    return others | {f"{package}.modules": marshal.dumps(modules, 4)}


def _is_plain_source(path: str) -> bool:
    return path.endswith(".py") and not path.endswith("kernels.py")


def _split(library: Files, loaded: set[str]) -> tuple[Files, dict[str, Files]]:
    """The files of the loaded modules, and the other files grouped by their outermost unloaded module."""
    groups: dict[str, Files] = {}
    for path, content in library.items():
        missing = next((name for name in lineage(module_name(path)) if name not in loaded), "")
        groups.setdefault(missing, {})[path] = content
    return groups.pop(""), groups


def _zipped(later: dict[str, Files]) -> Files:
    return {f"later/{name}": archives.write_zip(files) for name, files in later.items()}


def _libraries(runtime: Runtime, imports: list[str]) -> Files:
    def compile_libraries() -> bytes:
        cache.announce("Compiling the standard library and NumPy for a quick start ...")
        stdlib = runtime.pyodide.files["python_stdlib.zip"]
        sources = runtime.numpy.files | {"sitecustomize.py": (HERE / "sitecustomize.py").read_bytes()}
        return archives.write_zip(_precompile(runtime, sources, imports, stdlib), False)

    key = _key(runtime, *map(str.encode, imports))
    return archives.read_zip(cache.cached(f"libraries-{key}", compile_libraries))


def _key(runtime: Runtime, *parts: bytes) -> str:
    scripts = [(HERE / name).read_bytes() for name in BUILD_SCRIPTS]
    return cache.digest(*scripts, runtime.pyodide.sha256.encode(), runtime.numpy.sha256.encode(), *parts)


def _precompile(runtime: Runtime, sources: Files, imports: list[str], stdlib: bytes) -> Files:
    inputs = {
        "python_stdlib.zip": stdlib,
        "sources.zip": archives.write_zip(sources, False),
        "job.json": json.dumps(imports).encode(),
    }
    return archives.read_zip(_run(runtime, "precompile.py", inputs))


def _run(runtime: Runtime, script: str, inputs: Files) -> bytes:
    """Run a script in Pyodide, under Node, in a folder with these inputs, and give the file named output."""
    pyodide = {name: content for name, content in runtime.pyodide.files.items() if name.startswith("pyodide")}
    with cache.scratch() as work:
        for name, content in (pyodide | inputs | {"script.py": (HERE / script).read_bytes()}).items():
            (work / name).write_bytes(content)
        tools.run([tools.node().node, str(HERE / "run_in_pyodide.mjs"), str(work)], "Byte-compiling failed.")
        return (work / "output").read_bytes()
