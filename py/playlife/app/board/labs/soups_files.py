"""A soup search as stored text, and as CSV. docs/storage.md gives the stored layout."""

import csv
import io
import json
from itertools import pairwise
from typing import Any, TypedDict

from playlife.analysis.names import name_of_code
from playlife.analysis.soups.result import SoupResult
from playlife.app.board.decoding import conforms
from playlife.app.board.labs.settings import completed
from playlife.app.board.labs.soups_gallery import rarest_first
from playlife.app.board.labs.soups_plan import DEFAULTS, Plan
from playlife.app.board.labs.soups_scheduler import BatchScheduler
from playlife.app.messages.storage.my_patterns import CHANGED_SYMMETRIES, OLD
from playlife.errors import PatternError

VERSION = 2
_FORMULA_SIGNS = ("=", "+", "-", "@")


class _Stored(TypedDict):
    version: int
    settings: dict[str, Any]
    left: list[list[int]]
    counts: dict[str, int]
    samples: dict[str, int]
    longest: list[list[int]]


def write_search(plan: Plan, scheduler: BatchScheduler) -> str:
    result = scheduler.result
    stored = _Stored(
        version=VERSION,
        settings=plan.settings,
        left=[[run.start, run.stop] for run in scheduler.left],
        counts=result.counts,
        samples=result.samples,
        longest=[list(each) for each in result.longest],
    )
    return json.dumps(stored, separators=(",", ":"))


def read_search(text: str) -> tuple[Plan, BatchScheduler]:
    damaged = PatternError("Your stored search is damaged, so this is a new one.")
    try:
        stored = json.loads(text)
        newer = stored["version"] > VERSION
    except (ValueError, TypeError, KeyError):
        raise damaged from None
    if newer:
        raise PatternError(
            "Your stored search needs a newer version of Play Life. Reload or update to open it."
        )
    if not conforms(stored, _Stored) or stored["counts"].keys() != stored["samples"].keys():
        raise damaged
    settings = completed(stored["settings"], DEFAULTS)
    if stored["version"] == 1 and settings["symmetry"] in CHANGED_SYMMETRIES:
        settings["symmetry"] += OLD
    plan = Plan.of(settings)
    ends = [0, *(end for run in stored["left"] for end in run), plan.soups]
    in_order = all(first <= second for first, second in pairwise(ends))
    if not in_order or any(len(pair) != 2 for pair in stored["left"] + stored["longest"]):
        raise damaged
    left = [range(*run) for run in stored["left"]]
    return plan, BatchScheduler(result_of(stored | {"soups": plan.soups - sum(map(len, left))}), left)


def result_of(fields: dict[str, Any]) -> SoupResult:
    """Build a result from its JSON fields."""
    longest = tuple((soup, lifespan) for soup, lifespan in fields["longest"])
    return SoupResult(fields["soups"], fields["counts"], fields["samples"], longest)


def write_csv(plan: Plan, result: SoupResult) -> bytes:
    # The root text may come from a stranger's link, so a spreadsheet must not read it as a formula.
    root = "'" + plan.root if plan.root.lstrip().startswith(_FORMULA_SIGNS) else plan.root
    search = plan.rule, plan.symmetry, root, result.soups
    table = io.StringIO()
    rows = csv.writer(table)
    rows.writerow(("apgcode", "name", "count", "first_soup", "rule", "symmetry", "root", "soups"))
    for code in rarest_first(result):
        rows.writerow(
            (code, name_of_code(code, plan.rule), result.counts[code], result.samples[code], *search)
        )
    return table.getvalue().encode("utf-8-sig")  # Without a BOM, Excel guesses the encoding.
