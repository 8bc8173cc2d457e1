"""Adds topics to the search index. A topic is a result that is not a pattern: a term, rule, lab or challenge."""

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from playlife.app.lab_catalogue import LABS
from playlife.app.page.lexicon.search import name_terms
from playlife.catalogue.lexicon.articles.headwords import definitions, headwords
from playlife.rules.gallery import FAMILIES
from playlife.rules.names import rule_named

_FIRST_SENTENCE = re.compile(r".*?(\.(?= [A-Z])|。|$)")


def add_topics(site_dir: Path, translations: Mapping[str, str], course: Mapping[str, str]) -> None:
    """Extend the lexicon/index.json that picker.py wrote. `course` has the Chinese of the challenges."""
    file = site_dir / "lexicon" / "index.json"
    index = json.loads(file.read_bytes())
    other_names = {"speed-of-light": ["lightspeed"]}  # The Lexicon does not list this one.
    for headword in headwords().values():
        if len(headword.targets) == 1:
            other_names.setdefault(headword.targets[0], []).append(headword.name)
    for listing in index["entries"]:
        slug = listing["slug"]
        names = [name for name in other_names.get(slug, []) if name not in listing.get("aliases", [])]
        if slug in definitions():
            names.append(definitions()[slug].zh_name)
        if names:
            more = name_terms(names)
            listing["terms"] += more["terms"][1:]
            listing["tails"] += "|" + more["tails"]
    index["topics"] = [
        *_terms(other_names),
        *_rules(translations),
        *_labs(translations),
        *_challenges({**translations, **course}),
    ]
    english = {each.zh_name.lower(): each.name.lower() for each in definitions().values() if each.zh_name}
    english |= dict(index["dictionary"])
    index["dictionary"] = sorted(english.items(), key=lambda pair: -len(pair[0]))
    file.write_text(json.dumps(index, separators=(",", ":")), encoding="ascii")


def _topic(
    kind: str,
    key: str,
    name: tuple[str, str],
    about: tuple[str, str],
    aliases: Sequence[str] = (),
    words: str = "",
) -> dict[str, Any]:
    """`name` and `about` are in English and Chinese. `words` are searched too, but rank below any name."""
    return {
        "topic": kind,
        "slug": key,
        "name": name[0],
        "zh_name": name[1] or name[0],
        "about": [_first_sentence(each) for each in about],
        "aliases": list(aliases),
        **name_terms([name[0], *aliases, name[1]], words),
    }


def _terms(other_names: Mapping[str, list[str]]) -> Iterator[dict[str, Any]]:
    for slug, headword in headwords().items():
        if headword.kind == "term":
            found = definitions()[slug]
            name, about = (found.name, found.zh_name), (found.text, found.zh)
            yield _topic("term", slug, name, about, other_names.get(slug, []))
        elif len(headword.targets) > 1:
            meanings = ", ".join(headwords()[each].name for each in headword.targets)
            yield _topic("term", slug, (headword.name, ""), (meanings, meanings))


def _rules(chinese: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    for examples in FAMILIES.values():
        for rule in examples:
            name = rule.name, chinese.get(rule.name.lower() + "|name", "")
            notation = rule_named(rule.name)
            aliases = [notation] if notation else []
            yield _topic("rule", rule.name, name, _both(rule.line, chinese), aliases, "rule 规则")


def _labs(chinese: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    for key, lab in LABS.items():
        name, about = _both(lab.title, chinese), _both(lab.summary, chinese)
        yield _topic("lab", key, name, about, lab.keywords, "lab 实验室")


def _challenges(chinese: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    # The files are read as data, because `playlife.challenges` needs NumPy and the site builds without it.
    words = "challenge puzzle 挑战"
    for file in sorted(files("playlife").joinpath("challenges", "course").iterdir(), key=str):
        if file.name.endswith(".json"):
            chapter = json.loads(file.read_bytes())
            title = chapter["chapter"]
            heading = " ".join([*_both(title, chinese), title.replace(" ", "")])
            for each in chapter["challenges"]:
                name, about = _both(each["title"], chinese), _both(each["task"], chinese)
                yield _topic("challenge", each["slug"], name, about, (), f"{words} {heading} {each['slug']}")
    yield _topic("challenge", "daily", _both("Daily challenge", chinese), ("", ""), (), words)


def _both(english: str, chinese: Mapping[str, str]) -> tuple[str, str]:
    return english, chinese.get(english, english)


def _first_sentence(text: str) -> str:
    found = _FIRST_SENTENCE.match(text)
    return found[0] if found else text
