"""Runs in the worker as Python starts: postpones what start-up never uses, and fetches modules on demand."""

import gc
import importlib
import io
import marshal
import os
import site
import sys
from collections.abc import Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourcelessFileLoader
from types import ModuleType
from typing import Any

NUMPY_DOCSTRING_MODULES = ("numpy._core._add_newdocs", "numpy._core._add_newdocs_scalars")
SELDOM_USED = ("numpy.linalg._umath_linalg", "platform", "bz2", "lzma")
BUNDLED = ("numpy", "playlife")
PYC_HEADER = 16
SITE = site.getsitepackages()[0]
_modules: dict[str, tuple[str, bytes]] = {}


class Bundled(SourcelessFileLoader):
    """First on sys.meta_path. It loads start-up's modules from memory, since the file system is slow."""

    @staticmethod
    def find_spec(name: str, _path: object = None, _target: object = None) -> ModuleSpec | None:
        if name in BUNDLED and os.path.exists(bundle := f"{SITE}/{name}.modules"):  # noqa: PTH110 pathlib is slow to load
            _modules.update(marshal.loads(Bundled(name, bundle).get_data(bundle)))
        if name not in _modules:
            return None
        file = f"{SITE}/{_modules[name][0]}"
        spec = ModuleSpec(name, Bundled(name, file), origin=file)
        spec.has_location = True
        if file.endswith("/__init__.py"):
            spec.submodule_search_locations = [file.removesuffix("/__init__.py")]
        return spec

    def get_code(self, fullname: str) -> Any:
        return marshal.loads(memoryview(_modules[fullname][1])[PYC_HEADER:])


class OnDemand:
    """Last on sys.meta_path. It asks worker.js to download a module that start-up left out."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None = None, _target: object = None) -> ModuleSpec | None:
        fetch = getattr(sys.modules.get("js"), "fetchModule", None)  # missing until the worker starts
        answer = fetch(name) if fetch else None
        if answer is None:
            return None
        if isinstance(answer, str):
            raise ImportError(answer, name=name)
        import zipfile

        zipfile.ZipFile(io.BytesIO(answer.to_bytes())).extractall(SITE)
        sys.path_importer_cache.clear()
        return PathFinder.find_spec(name, path)


class Postponed(ModuleType):
    """A placeholder for a module. The real one is imported when one of its attributes is first used."""

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__") and attribute != "__all__":
            raise AttributeError(attribute)
        if sys.modules.get(self.__name__) is self:
            del sys.modules[self.__name__]
        return getattr(importlib.import_module(self.__name__), attribute)


class PostponedAsyncio(ModuleType):
    """A placeholder for asyncio. Pyodide would import it to start an event loop that our worker never uses."""

    def get_event_loop(self) -> Any:  # Pyodide keeps a reference to this function as it starts
        return self.__getattr__("get_event_loop")()

    def __getattr__(self, attribute: str) -> Any:
        if attribute.startswith("__") and attribute not in ("__all__", "__path__"):
            raise AttributeError(attribute)
        if sys.modules.get("asyncio") is self:
            del sys.modules["asyncio"], sys.modules["pyodide.webloop"]
            importlib.import_module("pyodide.webloop")._initialize_event_loop()
        return getattr(sys.modules["asyncio"], attribute)


def install() -> None:
    gc.disable()  # imports make little garbage; worker.js turns it back on
    sys.modules.update({name: ModuleType(name) for name in NUMPY_DOCSTRING_MODULES})
    sys.modules.update({name: Postponed(name) for name in SELDOM_USED})
    webloop = ModuleType("pyodide.webloop")
    vars(webloop)["_initialize_event_loop"] = lambda: None
    sys.modules.update({"asyncio": PostponedAsyncio("asyncio"), "pyodide.webloop": webloop})
    sys.meta_path.insert(0, Bundled)
    sys.meta_path.append(OnDemand)


if sys.platform == "emscripten":
    install()
