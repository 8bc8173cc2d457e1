"""The words for kinds, roles and sizes in the picker's filters and captions."""

from typing import TYPE_CHECKING

from playlife.app.page.shell.dom import text
from playlife.app.page.shell.figures import grouped

if TYPE_CHECKING:
    from playlife.app.page.lexicon.listings import Listing


def labels() -> dict[str, str]:
    """The word for each role and kind. The first seven are both, and the last four are only kinds."""
    return {
        "still life": text("Still life"),
        "oscillator": text("Oscillator"),
        "spaceship": text("Spaceship"),
        "gun": text("Gun"),
        "puffer": text("Puffer"),
        "rake": text("Rake"),
        "methuselah": text("Methuselah"),
        "agar": text("Agar"),
        "catalyst": text("Catalyst"),
        "circuit": text("Circuit"),
        "conduit": text("Conduit"),
        "converter": text("Converter"),
        "eater": text("Eater"),
        "famous machine": text("Famous machine"),
        "fragment": text("Fragment"),
        "fuse": text("Fuse"),
        "Garden of Eden": text("Garden of Eden"),
        "growth": text("Growth"),
        "induction coil": text("Induction coil"),
        "polyomino": text("Polyomino"),
        "predecessor": text("Predecessor"),
        "reaction": text("Reaction"),
        "reflector": text("Reflector"),
        "sawtooth": text("Sawtooth"),
        "spark": text("Spark"),
        "synthesis": text("Synthesis"),
        "tagalong": text("Tagalong"),
        "wick": text("Wick"),
        "wire": text("Wire"),
        "grows": text("Keeps growing"),
        "settles": text("Settles down"),
        "dies": text("Dies out"),
        "unknown": text("Not seen to settle"),
    }


def plays_its_role(listing: "Listing") -> bool:
    """Whether the diagram's measured behaviour matches the entry's role.

    For example, the Snark is a reflector, but its diagram is a loop of four, whose period is not the Snark's
    own.
    """
    return listing["role"] in (listing["kind"], "tagalong")


def number(value: int) -> str:
    return grouped(str(value))


def size(listing: "Listing") -> str:
    return text("{width} × {height}", width=listing["width"], height=listing["height"])
