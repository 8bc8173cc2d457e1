"""What the page is told of a challenge, for its card and for the course's list."""

import hashlib
import json

from playlife.app.board.challenges.pictures import Scene, picture_of
from playlife.app.messages.challenges import Brief, PartOffered, Row
from playlife.catalogue import lexicon
from playlife.challenges import Challenge
from playlife.errors import PatternError
from playlife.formats.links.challenges import slug_link


def key_of(challenge: Challenge, ours: bool) -> str:
    """A teacher's challenge is known by its content, since its slug may be anything."""
    if ours:
        return challenge.slug
    return "set-" + hashlib.sha256(json.dumps(challenge.to_json(), sort_keys=True).encode()).hexdigest()[:16]


def brief_of(challenge: Challenge, ours: bool, link: str, index: int, count: int, series: str) -> Brief:
    terms, best, scene = challenge.terms, challenge.best, Scene(challenge.terms)
    return Brief(
        key=key_of(challenge, ours),
        link=link,
        ours=ours,
        number=index + 1,
        count=count,
        series=series,
        title=challenge.title,
        task=challenge.task,
        hint=challenge.hint,
        taught=challenge.taught,
        lexicon=[[slug, name] for slug in challenge.lexicon if (name := _lexicon_name(slug))],
        picture=picture_of(scene.wanted) if scene.wanted else scene.picture() if scene.start else None,
        parts=[PartOffered(name=part.name, picture=picture_of(part.cells)) for part in terms.limits.parts],
        cases=[case.name for case in terms.cases] if len(terms.cases) > 1 else [],
        score=terms.score,
        best=best.score if best else None,
        proved=bool(best and best.proved),
    )


def row_of(challenge: Challenge) -> Row:
    return Row(
        key=challenge.slug,
        link=slug_link(challenge.slug),
        chapter=challenge.chapter,
        title=challenge.title,
        picture=Scene(challenge.terms).picture(),
    )


def _lexicon_name(slug: str) -> str:
    try:
        return lexicon.get(slug).name
    except PatternError:  # A link's challenge may name anything.
        return ""
