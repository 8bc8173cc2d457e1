"""The groups that the indexes list: by letter, by role and by period."""

from collections import defaultdict
from typing import NamedTuple

from playlife.catalogue import lexicon
from playlife.catalogue.lexicon import ENDING
from playlife.catalogue.lexicon.articles.headwords import headwords
from playlife.catalogue.lexicon.articles.related import plays_its_role
from playlife.catalogue.lexicon.articles.wording import Wording, plain


class Index(NamedTuple):
    path: str
    label: str
    title: str
    slugs: list[str]


def by_letter(words: Wording) -> list[Index]:
    groups = defaultdict(list)
    for slug, headword in headwords().items():
        if headword.kind != "machine":
            groups[slug[0].upper() if slug[0].isalpha() else "0-9"].append(slug)
    return [
        Index(f"browse/letter/{key.lower()}/", key, plain(words.text("Index: {letter}", letter=key)), slugs)
        for key, slugs in sorted(groups.items())
    ]


def by_role(words: Wording) -> list[Index]:
    groups = defaultdict(list)
    for entry in lexicon.entries():
        groups[entry.role].append(entry.slug)
    return [
        Index(
            f"browse/role/{role.lower().replace(' ', '-')}/",
            words.role(role),
            plain(words.text("Patterns by role: {role}", role=words.role(role))),
            slugs,
        )
        for role, slugs in sorted(groups.items(), key=lambda group: -len(group[1]))
    ]


def by_period(words: Wording) -> list[Index]:
    groups = defaultdict(list)
    for entry in lexicon.entries():
        if entry.period and entry.kind not in ENDING and plays_its_role(entry):
            groups[entry.period].append(entry.slug)
    return [
        Index(
            f"browse/period/{key}/",
            str(key),
            plain(words.text("Patterns of period {period}", period=key)),
            slugs,
        )
        for key, slugs in sorted(groups.items())
    ]
