"""Runs inside Pyodide, under Node: only the browser's own Python can write its bytecode.

It reads job.json and sources.zip, and writes a zip named output. `bytecode.py` prepares its input and runs it.
"""

import contextlib
import importlib.util
import json
import marshal
import sys
import zipfile
from pathlib import Path

WORK = Path("/job")
UNPACKED = "/libraries"
UNCHECKED_HASH = (1).to_bytes(4, "little")


def bytecode(source: bytes, path: str, optimize: int) -> bytes:
    try:
        code = compile(source, path, "exec", dont_inherit=True, optimize=optimize)
    except SyntaxError as error:
        raise ValueError(f"{path}, line {error.lineno}: {error.msg}") from None
    header = importlib.util.MAGIC_NUMBER + UNCHECKED_HASH + importlib.util.source_hash(source)
    return header + marshal.dumps(code)


def compile_package(sources: zipfile.ZipFile, compiled: zipfile.ZipFile) -> None:
    """Write bytecode into __pycache__ folders, where Python looks for it beside the source."""
    for path in sources.namelist():
        if path.endswith(".py"):
            compiled.writestr(importlib.util.cache_from_source(path), bytecode(sources.read(path), path, 0))


def compile_libraries(sources: zipfile.ZipFile, compiled: zipfile.ZipFile, imports: list[str]) -> None:
    """Write bytecode, without source or docstrings, for just the modules that these imports load."""
    sources.extractall(UNPACKED)
    sys.path.append(UNPACKED)
    importlib.import_module("numpy")
    for name in imports:
        with contextlib.suppress(ModuleNotFoundError):  # a module for the desktop only
            importlib.import_module(name)
    stdlib = zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip")))
    in_stdlib = set(stdlib.namelist())
    compiled.writestr("sitecustomize.pyc", bytecode(sources.read("sitecustomize.py"), "sitecustomize.py", 2))
    for name, module in sorted(sys.modules.items()):
        stem, file = name.replace(".", "/"), getattr(module, "__dict__", {}).get("__file__") or ""
        if file.startswith(f"{UNPACKED}/{stem}"):
            path, content = file.removeprefix(f"{UNPACKED}/"), Path(file).read_bytes()
            if path.endswith(".py"):
                path, content = f"{path}c", bytecode(content, path, 2)
            compiled.writestr(path, content)
        for path in {f"{stem}.py", f"{stem}/__init__.py"} & in_stdlib:
            compiled.writestr(f"{path}c", bytecode(stdlib.read(path), path, 2))


def main() -> None:
    imports = json.loads((WORK / "job.json").read_bytes())
    with (
        zipfile.ZipFile(WORK / "sources.zip") as sources,
        zipfile.ZipFile(WORK / "output", "w") as compiled,
    ):
        if imports:
            compile_libraries(sources, compiled, imports)
        else:
            compile_package(sources, compiled)


if __name__ == "__main__":
    main()
