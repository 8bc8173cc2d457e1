"""Each entry's role, and a sentence on it. They are a package of their own, so that the worker starts without them.

labels.json is model-labelled from the Lexicon, and no tool remakes it. The sentences are our own.
"""

import json
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Label(NamedTuple):
    role: str
    summary: str


@cache
def by_slug() -> dict[str, Label]:
    records = json.loads(files("playlife.catalogue.lexicon.labels").joinpath("labels.json").read_bytes())
    return {slug: Label(**record) for slug, record in records.items()}
