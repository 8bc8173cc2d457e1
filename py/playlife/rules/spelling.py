"""Rule strings, in every spelling. Each parser gives None for a string of another family."""

import re

from playlife.errors import PatternError
from playlife.excerpt import excerpt
from playlife.rules.mapped import Mapped, isotropic, parse_map, parse_shapes, wolfram
from playlife.rules.multistate import MAX_STATES, Generations, LargerThanLife
from playlife.rules.neighbourhood import COUNTED
from playlife.rules.totalistic import Totalistic

_MAX_REACH = 500
_LIST = r"(?:[0-9]-?[ACEIJKNQRTWYZ]*)*"
_BIRTH, _SURVIVAL = f"(?P<birth>{_LIST})", f"(?P<survival>{_LIST})"
_SPELLINGS = (
    f"B{_BIRTH}[/_]?S{_SURVIVAL}",
    f"S{_SURVIVAL}[/_]?B{_BIRTH}",
    f"B{_BIRTH}(?:[/_]{_SURVIVAL})?",
    f"S{_SURVIVAL}(?:[/_]{_BIRTH})?",
    f"{_BIRTH}[/_]S{_SURVIVAL}",
    f"{_SURVIVAL}[/_]B?{_BIRTH}",  # Without letters, survival comes first.
)
_NUMBER = "([0-9]{1,9})"
_LIMITS = rf"{_NUMBER}\.\.{_NUMBER}"


def parse_counts(text: str) -> Totalistic | Mapped | Generations | None:
    """Birth and survival lists, perhaps with Hensel's letters, a number of states and a neighbourhood."""
    body, suffix = text.upper(), ""
    if body.endswith(("H", "V")):
        body, suffix = body[:-1], body[-1]
    decaying = re.fullmatch(rf"([^/]*/[^/]*?)([HV]?)/[CG]?{_NUMBER}|(B[^/]*S[^/]*)/[CG]{_NUMBER}", body)
    if decaying:
        body, suffix = decaying[1] or decaying[4], suffix or decaying[2] or ""
    match = next(filter(None, (re.fullmatch(spelling, body) for spelling in _SPELLINGS)), None)
    if match is None:
        return None
    base = _two_states(match["birth"] or "", match["survival"] or "", suffix, text)
    return _with_states(base, decaying[3] or decaying[5], text) if decaying else base


def _two_states(birth: str, survival: str, neighbourhood: str, rule: str) -> Totalistic | Mapped:
    most = COUNTED[neighbourhood].bit_count()
    if (count := max(map(int, re.findall("[0-9]", birth + survival)), default=0)) > most:
        raise PatternError(
            "The rule {rule} counts {count} neighbours, but a cell has only {most}.",
            rule=excerpt(rule),
            count=count,
            most=most,
        )
    if re.search("[^0-9]", birth + survival):
        if neighbourhood:
            raise PatternError(
                "The rule {rule} has letters, which need all eight neighbours.", rule=excerpt(rule)
            )
        mapped = isotropic(parse_shapes(birth, rule), parse_shapes(survival, rule))
        birth, survival = mapped.lists
        if re.search("[^0-9]", birth + survival):
            return mapped
    return Totalistic(frozenset(map(int, birth)), frozenset(map(int, survival)), neighbourhood)


def _with_states(base: Totalistic | Mapped, states: str, rule: str) -> Generations:
    _require(2 <= int(states) <= MAX_STATES, "states", states, 2, MAX_STATES, rule)
    if base.table & 1:
        raise _birth_from_nothing(rule)
    return Generations(base, int(states))


def parse_map_rule(text: str) -> Mapped | Generations | None:
    if not re.fullmatch("(?i:MAP)[A-Za-z0-9+/=]+", text):
        return None
    # Base64 contains "/", so only the length tells where it ends.
    for length in (86, 22, 6):
        if match := re.fullmatch(f"([A-Za-z0-9+/]{{{length}}})(?:==)?(?:/{_NUMBER})?", text[3:]):
            base = parse_map(match[1], for_generations=bool(match[2]))
            return _with_states(base, match[2], text) if match[2] else base
    raise PatternError(
        "The MAP rule {rule} has the wrong length: it needs 86, 22 or 6 characters after MAP.",
        rule=excerpt(text),
    )


def parse_wolfram(text: str) -> Mapped | None:
    match = re.fullmatch(f"W{_NUMBER}", text.upper())
    return wolfram(int(match[1])) if match else None


def parse_larger(text: str) -> LargerThanLife | None:
    if short := re.fullmatch(",".join([_NUMBER] * 5), text):
        spelling = "R{0},C0,M1,S{3}..{4},B{1}..{2},NM".format(*short.groups())
    else:
        spelling = text.upper()
    match = re.fullmatch(f"R{_NUMBER},C{_NUMBER},M([01]),S{_LIMITS},B{_LIMITS},N([MNC])", spelling)
    if match is None:
        if re.match("R[0-9]+,", spelling):
            raise PatternError(
                "The rule {rule} is not supported. Write Larger than Life like R5,C0,M1,S34..58,B34..45,NM.",
                rule=excerpt(text),
            )
        return None
    reach, states, middle, *limits = map(int, match.groups()[:-1])
    survival, birth = (limits[0], limits[1]), (limits[2], limits[3])
    _require(1 <= reach <= _MAX_REACH, "R", reach, 1, _MAX_REACH, text)
    _require(states <= MAX_STATES, "C", states, 0, MAX_STATES, text)
    if not birth[0]:
        raise _birth_from_nothing(text)
    return LargerThanLife(reach, max(states, 2), bool(middle), survival, birth, match[8])


def _require(holds: bool, what: str, value: object, least: int, most: int, rule: str) -> None:
    if not holds:
        raise PatternError(
            "The rule {rule} has {what} = {value}, outside {least} to {most}.",
            rule=excerpt(rule),
            what=what,
            value=value,
            least=least,
            most=most,
        )


def _birth_from_nothing(rule: str) -> PatternError:
    return PatternError(
        "The rule {rule} has birth with no neighbours (B0), which its family does not support.",
        rule=excerpt(rule),
    )
