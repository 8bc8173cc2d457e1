"""Rule strings, in every spelling. Each parser returns None for a string of another family."""

import re

from playlife.errors import PatternError
from playlife.rules.circuits import LAYER_STATES
from playlife.rules.gates import phases_of
from playlife.rules.mapped import Mapped, isotropic, parse_map, parse_shapes, wolfram
from playlife.rules.multistate import MAX_STATES, Annotated, Generations
from playlife.rules.names import rule_named
from playlife.rules.neighbourhood import COUNTED
from playlife.rules.totalistic import Totalistic
from playlife.rules.transition import Transition, TwoState
from playlife.text.excerpt import excerpt

_LIST = r"(?:[0-9]-?[ACEIJKNQRTWYZ]*)*"
_BIRTH, _SURVIVAL = f"(?P<birth>{_LIST})", f"(?P<survival>{_LIST})"
_SPELLINGS = (
    f"B{_BIRTH}[/_]?S{_SURVIVAL}",
    f"S{_SURVIVAL}[/_]?B{_BIRTH}",
    f"B{_BIRTH}(?:[/_]{_SURVIVAL})?",
    f"S{_SURVIVAL}(?:[/_]{_BIRTH})?",
    f"{_BIRTH}[/_]?S{_SURVIVAL}",
    f"{_SURVIVAL}B{_BIRTH}",
    f"{_SURVIVAL}[/_]B?{_BIRTH}",  # Without letters, survival comes first.
)
NUMBER = "([0-9]{1,9})"
_MAP_LENGTHS = (86, 22, 6)


def parse_counts(text: str) -> TwoState | Generations | None:
    """Birth and survival lists, perhaps with Hensel's letters, a number of states and a neighbourhood."""
    body, suffix = text.upper(), ""
    if body.endswith(("H", "V")):
        body, suffix = body[:-1], body[-1]
    if re.fullmatch(f"{_LIST}_{_LIST}_{NUMBER}", body) and re.search("[A-Z]", body):
        body = body.replace("_", "/")
    decaying = re.fullmatch(rf"([^/]*/[^/]*?)([HV]?)/[CG]?{NUMBER}|(B[^/]*S[^/]*)/[CG]{NUMBER}", body)
    if decaying:
        body, suffix = decaying[1] or decaying[4], suffix or decaying[2] or ""
    match = next(filter(None, (re.fullmatch(spelling, body) for spelling in _SPELLINGS)), None)
    if match is None:
        return None
    base = _two_states(match["birth"] or "", match["survival"] or "", suffix, text)
    return _with_states(base, decaying[3] or decaying[5], text) if decaying else base


def _two_states(birth: str, survival: str, neighbourhood: str, rule: str) -> TwoState:
    most = COUNTED[neighbourhood].bit_count()
    if (count := max(map(int, re.findall("[0-9]", birth + survival)), default=0)) > most:
        raise too_many_neighbours(rule, count, most)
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


def _with_states(base: TwoState, states: str, rule: str) -> Generations:
    check_range("states", int(states), 2, MAX_STATES, rule)
    if base.table & 1:
        raise birth_from_nothing(rule)
    return Generations(base, int(states))


def parse_map_rule(text: str) -> Mapped | Generations | None:
    if not re.fullmatch("(?i:MAP)[A-Za-z0-9+/=]+", text):
        return None
    # Base64 contains "/", so only the length tells where it ends.
    for length in _MAP_LENGTHS:
        if match := re.fullmatch(f"([A-Za-z0-9+/]{{{length}}})(?:==)?(?:/{NUMBER})?", text[3:]):
            base = parse_map(match[1], layered=bool(match[2]))
            return _with_states(base, match[2], text) if match[2] else base
    raise PatternError(
        "The MAP rule {rule} has the wrong length: it needs 86, 22 or 6 characters after MAP.",
        rule=excerpt(text),
    )


def parse_wolfram(text: str) -> Mapped | None:
    match = re.fullmatch(f"W{NUMBER}", text.upper())
    return wolfram(int(match[1])) if match else None


def parse_annotated(text: str) -> Annotated | None:
    """A two-state rule, followed by History, Super or Investigator."""
    layer = next((word for word in LAYER_STATES if text.lower().endswith(word.lower())), None)
    if layer is None or _map_code(text):  # Base64 can end in any word.
        return None
    name = text[: -len(layer)]
    spelling = rule_named(name) or re.sub("(?i)^Life(?=[HV]$)", "B3/S23", name)
    if code := _map_code(spelling):
        return annotated(parse_map(code, layered=True), layer)
    base = parse_counts(spelling) or parse_map_rule(spelling)
    if base and base.two_state:
        return annotated(base.two_state, layer)
    if base or re.match("(?i)W[0-9]+$|R[0-9]+,", spelling):
        raise unfit_base(spelling, layer)
    return None


def annotated(base: TwoState, layer: str) -> Annotated:
    if len(phases_of(base.table)) > 1:
        raise PatternError(
            "The rule {rule} has no {layer} form, since its background alternates (B0).",
            rule=excerpt(str(base)),
            layer=layer,
        )
    return Annotated(base, layer)


def toggle_history(transition: Transition) -> Transition:
    """The History form of a plain rule, or the plain rule of a History, Super or Investigator rule."""
    if transition.layer and transition.base_rule:
        return transition.base_rule.respelled(layered=False)
    if not transition.two_state or parse_wolfram(str(transition)):
        raise unfit_base(str(transition), "History")
    return annotated(transition.two_state.respelled(layered=True), "History")


def unfit_base(rule: str, layer: str) -> PatternError:
    return PatternError(
        "The rule {rule} has no {layer} form. Only Life-like, isotropic and MAP rules of two states do.",
        rule=excerpt(rule),
        layer=layer,
    )


def _map_code(text: str) -> str | None:
    match = re.fullmatch("(?i:MAP)([A-Za-z0-9+/]+)(?:==)?", text)
    return match[1] if match and len(match[1]) in _MAP_LENGTHS else None


def check_range(what: str, value: int, least: int, most: int, rule: str) -> None:
    if not least <= value <= most:
        raise PatternError(
            "The rule {rule} has {what} = {value}, outside {least} to {most}.",
            rule=excerpt(rule),
            what=what,
            value=value,
            least=least,
            most=most,
        )


def too_many_neighbours(rule: str, count: int, most: int) -> PatternError:
    return PatternError(
        "The rule {rule} counts {count} neighbours, but a cell has only {most}.",
        rule=excerpt(rule),
        count=count,
        most=most,
    )


def birth_from_nothing(rule: str) -> PatternError:
    return PatternError(
        "The rule {rule} has birth with no neighbours (B0), which its family does not support.",
        rule=excerpt(rule),
    )
