"""An entry's facts in words."""

from typing import TYPE_CHECKING

from playlife.app.messages.lexicon import MACHINE_ROLE
from playlife.app.page.shell.dom import counted, listed, text
from playlife.app.page.shell.figures import grouped

if TYPE_CHECKING:
    from playlife.app.page.lexicon.listings import Listing


def kinds() -> dict[str, str]:
    return {
        "still life": text("Still life"),
        "oscillator": text("Oscillator"),
        "spaceship": text("Spaceship"),
        "gun": text("Gun"),
        "puffer": text("Puffer"),
        "rake": text("Rake"),
        "methuselah": text("Methuselah"),
        "grows": text("Keeps growing"),
        "settles": text("Settles down"),
        "dies": text("Dies out"),
        "unknown": text("Not seen to settle"),
    }


def roles() -> dict[str, str]:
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


def speed(listing: "Listing") -> str:
    if listing["heading"] == "orthogonal":
        return text("{speed} orthogonal", speed=listing["speed"])
    if listing["heading"] == "diagonal":
        return text("{speed} diagonal", speed=listing["speed"])
    return text("{speed} oblique", speed=listing["speed"])


def description(listing: "Listing") -> list[str]:
    return [sentence for sentence in (_fate(listing), _motion(listing), _output(listing)) if sentence]


def credit(listing: "Listing") -> str:
    finder, year = listing.get("finder"), listing.get("year")
    if listing["role"] == MACHINE_ROLE:
        return text("Built by {maker} in {year}.", maker=finder, year=year)
    if finder and year:
        return text("Found by {finder} in {year}.", finder=finder, year=year)
    if finder:
        return text("Found by {finder}.", finder=finder)
    return text("Found in {year}.", year=year) if year else ""


def _fate(listing: "Listing") -> str:
    fate = listing["fate"]
    period, generation = number(listing.get("period", 0)), number(listing.get("generation", 0))
    if fate == "still life":
        return text("Its {count} cells never change.", count=number(listing["population"]))
    if fate == "oscillator":
        return text("It stays in place and repeats every {period} generations.", period=period)
    if fate == "spaceship":
        return text("It travels across the board and leaves nothing behind.")
    if fate == "gun":
        return text("It stays in place and fires spaceships for ever.")
    if fate == "puffer":
        return text("It travels and leaves a trail of debris.")
    if fate == "rake":
        return text("It travels and sends out spaceships as it goes.")
    if fate == "grows":
        return text("Its population keeps growing.")
    if fate == "dies":
        return text("It vanishes at generation {generation}.", generation=generation)
    if fate == "settles":
        return text("It settles down at generation {generation}.", generation=generation)
    return text("It has not settled within {generation} generations.", generation=generation)


def _motion(listing: "Listing") -> str:
    if "speed" not in listing:
        return ""
    (far, near), period = listing["shift"], number(listing["period"])
    if listing["heading"] == "oblique":
        return text(
            "In {period} generations it moves {far} cells one way and {near} sideways.",
            period=period,
            far=far,
            near=near,
        )
    if near == 1:
        return text("In {period} generations it moves one cell diagonally.", period=period)
    if near:
        return text("In {period} generations it moves {far} cells diagonally.", period=period, far=far)
    if far == 1:
        return text("In {period} generations it moves one cell straight ahead.", period=period)
    return text("In {period} generations it moves {far} cells straight ahead.", period=period, far=far)


def _output(listing: "Listing") -> str:
    if "output" not in listing:
        return ""
    objects = listed(counted(name, count) for name, count in listing["output"])
    if listing["fate"] != "settles":
        return text(
            "Every {period} generations it makes {objects}.",
            period=number(listing["period"]),
            objects=objects,
        )
    if listing.get("more"):
        return text("It leaves {objects} and more.", objects=objects)
    return text("It leaves {objects}.", objects=objects)
