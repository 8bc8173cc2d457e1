"""licences.txt: the licences of everything that the site includes."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from playlife.app.site.runtime import Package, Runtime

LICENCE_FILE = re.compile(r"LICENSE|[^/]+\.dist-info/licenses/.+")
MACHINES_NOTICE = Path(__file__).parents[2] / "catalogue" / "machines" / "NOTICE.md"
_LEXICON_LICENCE = "CC-BY-SA-3.0"
# These libraries are bundled into PyScript's core.js, but its package lacks their licence texts.
INSIDE_PYSCRIPT = {
    "ISC": "@ungap/with-resolvers basic-devtools codedent plain-tag sticky-module to-json-callback "
    "type-checked-collections",
    "MIT": "@webreflection/fetch @webreflection/idb-map @webreflection/utils add-promise-listener coincident "
    "html-escaper next-resolver reflected-ffi weak-id",
}


class Credit(NamedTuple):
    """A credit for software whose package has no licence file. Its licence's standard text goes at the end."""

    title: str
    licence: str
    holders: str
    source: str


def notices(runtime: Runtime, own: str, lexicon: str) -> bytes:
    credited = _credits(runtime)
    standard = sorted({_LEXICON_LICENCE, *(each.licence for each in credited)})
    sections = {
        "Play Life": own,
        "The Life Lexicon": f"{lexicon}\nThe text of {_LEXICON_LICENCE} is at the end of this file.",
        "The famous machines": MACHINES_NOTICE.read_text(encoding="utf-8"),
        f"PyScript {runtime.pyscript.version}": _texts(runtime.pyscript),
        f"NumPy {runtime.numpy.version}": _texts(runtime.numpy),
        f"Segno {runtime.segno.version}": _texts(runtime.segno),
        f"chardet {runtime.chardet.version}": _texts(runtime.chardet),
        **{each.title: _notice(each) for each in credited},
        **{f"The text of {licence}": _standard_text(runtime, licence) for licence in standard},
    }
    text = "\n\n".join(
        f"{'=' * 78}\n{title}\n{'=' * 78}\n\n{body.strip()}" for title, body in sections.items()
    )
    # The byte order mark tells a browser the encoding if the host does not.
    return f"{text}\n".encode("utf-8-sig")


def _credits(runtime: Runtime) -> list[Credit]:
    return [
        Credit(
            f"Pyodide {runtime.pyodide.version}",
            "MPL-2.0",
            "the Pyodide contributors",
            "https://github.com/pyodide/pyodide",
        ),
        Credit(
            f"Python {runtime.python}, in Pyodide",
            "Python-2.0.1",
            "the Python Software Foundation (PSF-2.0), and the earlier holders that the licence names",
            "https://github.com/python/cpython\n"
            "The software that it incorporates: https://docs.python.org/3/license.html",
        ),
        Credit(
            "Zstandard, in Pyodide",
            "BSD-3-Clause",
            "Meta Platforms, Inc. and affiliates",
            "https://github.com/facebook/zstd",
        ),
        Credit("bzip2, in Pyodide", "bzip2-1.0.6", "Julian Seward", "https://sourceware.org/bzip2/"),
        Credit(
            "Emscripten's runtime, in Pyodide and MicroPython",
            "MIT",
            "the Emscripten authors",
            "https://github.com/emscripten-core/emscripten",
        ),
        Credit(
            f"MicroPython {runtime.micropython.version}",
            "MIT",
            "Damien P. George and contributors",
            "https://github.com/micropython/micropython",
        ),
        Credit(
            "PolyScript, in PyScript",
            "Apache-2.0",
            "its contributors",
            "https://github.com/pyscript/polyscript",
        ),
        *(
            Credit(
                f"Andrea Giammarchi's {licence} libraries, in PyScript",
                licence,
                "Andrea Giammarchi",
                f"the npm packages {', '.join(names.split())}",
            )
            for licence, names in INSIDE_PYSCRIPT.items()
        ),
        Credit(
            "CodeMirror 6, in PyScript",
            "MIT",
            "Marijn Haverbeke and others",
            "https://codemirror.net/\n"
            "With Lezer, and the npm packages @marijn/find-cluster-break, crelt, style-mod and w3c-keyname",
        ),
        Credit(f"Z3 {runtime.z3.version}", "MIT", "Microsoft Corporation", "https://github.com/Z3Prover/z3"),
    ]


def _notice(part: Credit) -> str:
    return (
        f"Copyright {part.holders}.\nLicence: {part.licence}, whose text is at the end of this file.\n"
        f"Source and copyright notices: {part.source}"
    )


def _standard_text(runtime: Runtime, licence: str) -> str:
    return str(json.loads(runtime.licence_texts.files[f"licenses/{licence}.json"])["licenseText"])


def _texts(package: Package) -> str:
    files = {path: file for path, file in package.files.items() if LICENCE_FILE.fullmatch(path)}
    return "\n\n".join(f"--- {path} ---\n\n{file.decode().strip()}" for path, file in sorted(files.items()))
