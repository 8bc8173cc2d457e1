"""The entry of a soup search's worker. It answers each batch with its counts, and has no board."""

import json
import time
from dataclasses import asdict
from functools import lru_cache
from typing import Any

from playlife.analysis.soups.searcher import Searcher
from playlife.app.worker import kernel_store
from playlife.rules import parse_rule


@lru_cache(maxsize=1)
def _searcher(rule: str) -> Searcher:
    return Searcher(parse_rule(rule))


def answer(request: str) -> str:
    batch, began = json.loads(request), time.perf_counter()
    result = _searcher(batch["rule"]).search(batch["root"], batch["symmetry"], range(*batch["numbers"]))
    return json.dumps({"result": asdict(result), "seconds": time.perf_counter() - began})


def main() -> None:
    import js
    from pyodide.ffi import create_proxy

    def receive(event: Any) -> None:
        envelope = js.Object.new()
        envelope.json = answer(event.data.json)
        js.self.postMessage(envelope)

    kernel_store.install()
    js.self.onmessage = create_proxy(receive)
