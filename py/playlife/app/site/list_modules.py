"""Runs inside Pyodide, under Node: imports the libraries that the worker starts with, and lists what loads."""

import contextlib
import importlib
import json
import site
import sys
import zipfile
from pathlib import Path

if __name__ == "__main__":
    zipfile.ZipFile("/job/numpy.zip").extractall(site.getsitepackages()[0])
    sys.path_importer_cache.clear()
    for name in json.loads(Path("/job/job.json").read_bytes()):
        with contextlib.suppress(ModuleNotFoundError):  # a module for the desktop only
            importlib.import_module(name)
    loaded = [name for name, module in sys.modules.items() if "Postponed" not in type(module).__name__]
    Path("/job/output").write_text(json.dumps(loaded))
