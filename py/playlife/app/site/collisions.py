"""The two-glider collisions as the picker shows them."""

from typing import Any

from playlife.catalogue.lexicon import collisions, get

_LASTING = ("still life", "oscillator", "spaceship")


def groups() -> list[dict[str, Any]]:
    """The collisions, grouped by what they leave.

    Named results come first, then unnamed ones, each sorted by their number of objects. The collisions that leave
    nothing come last.
    """
    by_result: dict[object, dict[str, Any]] = {}
    for slug, collision in collisions.by_slug().items():
        entry = get(collision.product) if collision.product else None
        name = entry.name if entry and entry.kind in _LASTING else ""
        output = list(collision.output.items())
        group = by_result.setdefault(
            (name, frozenset(output)), {"name": name, "output": output, "members": []}
        )
        group["members"].append(
            {"slug": slug, "head_on": collision.head_on, "generation": collision.generation}
        )

    def rank(group: dict[str, Any]) -> tuple[int, ...]:
        objects = sum(count for _, count in group["output"])
        return not objects, not group["name"], objects, -len(group["members"])

    return sorted(by_result.values(), key=rank)


def quickest_for(product: str) -> str | None:
    """The slug of the quickest collision that makes this entry, if any does."""
    return next((slug for slug, each in collisions.by_slug().items() if each.product == product), None)
