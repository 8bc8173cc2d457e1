"""The names by which people know rules. They are read and shown, and never written in a file."""

import re

_RULES = {
    "Life": "B3/S23",
    "Conway": "B3/S23",
    "Conway's Life": "B3/S23",
    "Game of Life": "B3/S23",
    "Conway's Game of Life": "B3/S23",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Amoeba": "B357/S1358",
    "Anneal": "B4678/S35678",
    "AntiLife": "B0123478/S01234678",
    "Assimilation": "B345/S4567",
    "Brian's Brain": "/2/3",
    "Bugs": "R5,C0,M1,S34..58,B34..45,NM",
    "Bosco's Rule": "R5,C0,M1,S34..58,B34..45,NM",
    "Coagulations": "B378/S235678",
    "Coral": "B3/S45678",
    "Day & Night": "B3678/S34678",
    "Diamoeba": "B35678/S5678",
    "DotLife": "B3/S023",
    "DryLife": "B37/S23",
    "EightLife": "B3/S238",
    "Fireworks": "2/13/21",
    "Flock": "B3/S12",
    "Fredkin": "B1357/S02468",
    "Gnarl": "B1/S1",
    "Hexagonal Life": "B2/S34H",
    "HighLife": "B36/S23",
    "HoneyLife": "B38/S238",
    "Just Friends": "B2-a/S12",
    "Langton's Loops": "Langtons-Loops",
    "Life without Death": "B3/S012345678",
    "Live Free or Die": "B2/S0",
    "Long Life": "B345/S5",
    "LowLife": "B3/S13",
    "Maze": "B3/S12345",
    "Mazectric": "B3/S1234",
    "Morley": "B368/S245",
    "Move": "B368/S245",
    "Pedestrian Life": "B38/S23",
    "Pseudo Life": "B357/S238",
    "Replicator": "B1357/S1357",
    "Rule 30": "W30",
    "Rule 90": "W90",
    "Rule 110": "W110",
    "Seeds": "B2/S",
    "Serviettes": "B234/S",
    "Snowflake": "B1/S0123456H",
    "Stains": "B3678/S235678",
    "Star Wars": "345/2/4",
    "tlife": "B3/S2-i34q",
    "Ulam-Warburton": "B1/S01234V",
    "Walled Cities": "B45678/S2345",
}


def _key(name: str) -> str:
    return re.sub(r"[\s'’_-]", "", name.lower().replace("&", "and"))


_BY_KEY = {_key(name): rule for name, rule in _RULES.items()}
_BY_RULE = {rule: name for name, rule in reversed(_RULES.items())} | {"R5,C0,S33-57,B34-45": "Bugs"}


def rule_named(name: str) -> str | None:
    """The rule string for a name, whatever its case, spaces, hyphens and apostrophes."""
    return _BY_KEY.get(_key(name))


def name_of(rule: str) -> str:
    """The common name for a canonical rule string without a grid, or "". Of several, it is the first listed."""
    return _BY_RULE.get(rule, "")
