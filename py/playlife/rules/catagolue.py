"""Catagolue's names for rules, which are all lower case and have no punctuation but Hensel's minus."""

import re

from playlife.errors import UnknownRuleError
from playlife.rules.spelling import NUMBER
from playlife.text.excerpt import excerpt

_STATES = f"(?:g{NUMBER})?"


def respelled(name: str) -> str | None:
    """Golly's spelling of a name such as `g4b2s345` or `r5b34t45s34t58`."""
    name = name.lower()
    if match := re.fullmatch(f"g{NUMBER}(b[-0-9a-z]*?)(s[-0-9a-z]*?)([hv]?)", name):
        return "{1}/{2}/{0}{3}".format(*match.groups())
    if match := re.fullmatch(f"{_STATES}r{NUMBER}b{NUMBER}t{NUMBER}s{NUMBER}t{NUMBER}", name):
        return "R{1},C{0},M1,S{4}..{5},B{2}..{3},NM".format(*match.groups("0"))
    if match := re.fullmatch(f"{_STATES}r{NUMBER}b([0-9a-f]+)s([0-9a-f]+)(z?)", name):
        states, size, birth, survival, alone = match.groups("0")
        if len(birth) == len(survival) == int(size) * (int(size) + 1):
            return f"R{size},C{states},S{'0,' if alone else ''}{_counts(survival)},B{_counts(birth)}"
    return None


def refuse_known(name: str) -> None:
    """Raise for the families that Catagolue or LifeViewer has and Golly lacks."""
    lower, rule = name.lower(), excerpt(name)
    if re.fullmatch("(g[0-9]+)?b[-0-6omp]*/?s[-0-6omp]*(/[cg]?[0-9]+)?h", lower):
        raise UnknownRuleError(
            "The rule {rule} has hexagonal letters, which are not supported without a .rule file.", rule=rule
        )
    if re.fullmatch("b[0-9xyz]*/?s[0-9xyz]*(/[cg]?[0-9]+)?l[eiov]?", lower):
        raise UnknownRuleError(
            "The triangular rule {rule} is not supported in this spelling. Write it like R1,C2,S3-5,B4,NL.",
            rule=rule,
        )
    if re.fullmatch("b[0-8]*s[0-8]*f[0-8]*k[0-8]*l[0-8]*|x[-0-9a-z]+", name):
        raise UnknownRuleError("Catagolue's rule {rule} is not supported without its .rule file.", rule=rule)


def _counts(digits: str) -> str:
    """Bit k of the number stands for the count k + 1."""
    bits = f"{int(digits, 16):b}"[::-1]
    return ",".join(f"{run.start() + 1}-{run.end()}" for run in re.finditer("1+", bits))
