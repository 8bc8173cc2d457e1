"""Byte-compile and trim the worker's Python at build time, so that the browser need not."""

import ast
import json
import sys
from pathlib import Path

from playlife.site import archives, cache, tools
from playlife.site.archives import Files
from playlife.site.cache import SiteError
from playlife.site.runtime import Runtime

HERE = Path(__file__).parent
RECIPE = [(HERE / name).read_bytes() for name in ("archives.py", "bytecode.py", "precompile.py")]

# Shipped whether or not our own code imports them.
EVERYDAY = """
    __future__ abc array ast base64 binascii bisect collections collections.abc contextlib copy csv ctypes
    dataclasses enum fractions functools gzip hashlib heapq importlib importlib.resources inspect io itertools
    json math numpy numpy.typing operator os pathlib random re string struct sys tempfile textwrap time
    traceback types typing unicodedata urllib.parse weakref zipfile zlib
    pyodide.code pyodide.ffi pyodide.ffi.wrappers
"""
# The libraries import these only in the middle of a call, where no trace of imports finds them.
# np.unique, for one, imports numpy.ma.
IMPORTED_LATE = """
    _ast_unparse _colorize _pylong annotationlib difflib linecache pprint tokenize
    encodings.ascii encodings.cp437 encodings.cp1252 encodings.gb18030 encodings.latin_1
    encodings.unicode_escape encodings.utf_8_sig encodings.utf_16 encodings.utf_16_be encodings.utf_16_le
    importlib.readers importlib.resources._adapters numpy.ma numpy.rec
"""
NUMPY_ON_FIRST_USE = {"char", "ctypeslib", "fft", "polynomial", "random", "strings", "typing"}


def library_imports(package: Files) -> list[str]:
    """The modules of the standard library and NumPy that a package may need."""
    used = {
        name for path, source in package.items() if path.endswith(".py") for name in _imports(path, source)
    }
    libraries = {*sys.stdlib_module_names, "numpy", "pyodide"}
    needed = {name for name in used if name.partition(".")[0] in libraries}
    return sorted(needed.union(EVERYDAY.split(), IMPORTED_LATE.split()))


def _imports(path: str, source: bytes) -> set[str]:
    try:
        tree = ast.parse(source)
    except SyntaxError as error:
        raise SiteError(f"{path}, line {error.lineno}: {error.msg}") from error
    names = set()
    for node in ast.walk(tree):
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


def bundles(runtime: Runtime, package: Files) -> Files:
    """The worker's three downloads: stdlib.zip, numpy.pack and playlife.pack."""
    libraries = _libraries(runtime, library_imports(package))

    def compile_package() -> bytes:
        cache.announce("Compiling Play Life ...")
        # The source ships too: the kernel compiler reads it, and tracebacks show it.
        return archives.write_pack(package | _precompile(runtime, package, [], libraries["stdlib.zip"]))

    key = cache.digest(*RECIPE, runtime.pyodide.sha256.encode(), *map(str.encode, package), *package.values())
    return libraries | {"playlife.pack": cache.cached(f"playlife-{key}", compile_package)}


def _libraries(runtime: Runtime, imports: list[str]) -> Files:
    def compile_libraries() -> bytes:
        cache.announce("Compiling the standard library and NumPy for a quick start ...")
        compiled = _precompile(
            runtime, runtime.numpy.files, imports, runtime.pyodide.files["python_stdlib.zip"]
        )
        numpy = {path: content for path, content in compiled.items() if path.startswith("numpy/")}
        stdlib = {path: content for path, content in compiled.items() if path not in numpy}
        return archives.write_zip(
            {"stdlib.zip": archives.write_zip(stdlib), "numpy.pack": archives.write_pack(numpy)}
        )

    key = cache.digest(*RECIPE, *map(str.encode, [runtime.pyodide.sha256, runtime.numpy.sha256, *imports]))
    return archives.read_zip(cache.cached(f"libraries-{key}", compile_libraries))


def _precompile(runtime: Runtime, sources: Files, imports: list[str], stdlib: bytes) -> Files:
    inputs = {name: content for name, content in runtime.pyodide.files.items() if name.startswith("pyodide")}
    inputs |= {
        "python_stdlib.zip": stdlib,
        "sources.zip": archives.write_zip(sources),
        "job.json": json.dumps(imports).encode(),
        "precompile.py": (HERE / "precompile.py").read_bytes(),
    }
    with cache.scratch() as work:
        for name, content in inputs.items():
            (work / name).write_bytes(content)
        tools.run([tools.node().node, str(HERE / "precompile.mjs"), str(work)], "Byte-compiling failed.")
        return archives.read_zip((work / "compiled.zip").read_bytes())
