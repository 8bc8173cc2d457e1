"""Judges a class's answer links into a table, and writes that as CSV."""

import csv
import io
import re
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from playlife.challenges import catalogue
from playlife.challenges.challenge import Challenge
from playlife.challenges.judge import judge
from playlife.challenges.sharing import Answer, read_link, read_set
from playlife.challenges.verdict import Verdict
from playlife.errors import PatternError, sentence
from playlife.formats.links.challenges import answer_links_in
from playlife.public.sources import snapshot_of
from playlife.quadtree.slices import Stepper, Work, finish

MOST_ANSWERS = 2000
HEADINGS = (
    sentence("Pupil"),
    sentence("Challenge"),
    sentence("Challenge code"),
    sentence("Outcome"),
    sentence("Score"),
    sentence("Reason"),
)

# What a spreadsheet would take for a formula, a number, a date or a truth value.
_NOT_TEXT = re.compile(
    r"""\s*(?:[=+\-@＝＋－＠'"\d]|[.,($€£¥￥]+\s*\d|(?:true|false)\s*$"""
    r"|(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\W*\d)",
    re.IGNORECASE,
)


class Row(NamedTuple):
    """One answer, judged afresh. For a link that cannot be read, `answer` is None and the verdict says why."""

    answer: Answer | None
    verdict: Verdict

    @property
    def name(self) -> str:
        return self.answer.name if self.answer else ""

    @property
    def title(self) -> str:
        return self.answer.challenge.title if self.answer else ""

    @property
    def code(self) -> str:
        return self.answer.challenge.code if self.answer else ""

    @property
    def outcome(self) -> str:
        if not self.answer:
            return sentence("Unreadable link")
        if self.verdict.undecided:
            return sentence("Undecided")
        return sentence("Solved") if self.verdict.solved else sentence("Not solved")


def judge_links(text: str, known: Iterable[Challenge] | str | bytes = ()) -> list[Row]:
    """Judge each answer link in a text.

    A row has .name, .title and .verdict.
    Only an answer to a built-in challenge or
    a `known` one can pass. `known` is a list
    of challenges, or your set's link or text.

    >>> from playlife import challenges
    >>> from playlife.challenges import sharing
    >>> c = challenges.get("daily-2027-01-01")
    >>> link = sharing.answer_link(
    ...     c, c.solution, "Ada")
    >>> [row] = challenges.judge_links(link)
    >>> row.name, row.verdict.solved
    ('Ada', True)
    """
    challenges = read_set(known).challenges if isinstance(known, str | bytes) else list(known)
    return finish(judging_links(text, challenges))


def judging_links(text: str, known: Sequence[Challenge]) -> Work[list[Row]]:
    """`judge_links` in slices. It yields the share done."""
    links, rows = answer_links_in(text), []
    if len(links) > MOST_ANSWERS:
        raise PatternError("Paste at most {count} answers at a time.", count=f"{MOST_ANSWERS:,}")
    for done, link in enumerate(links):
        judging = Stepper(_row(link, known))
        while judging.step():
            yield done / len(links)
        rows.append(judging.result)
        yield (done + 1) / len(links)
    return rows


def original_of(copy: Challenge, known: Sequence[Challenge]) -> Challenge | None:
    """The built-in or known challenge that is judged just as a link's copy is. Only its words may differ."""
    if catalogue.has(copy):
        return copy
    alike = [each for each in known if each.code == copy.code]
    return min(alike, key=lambda each: each.title != copy.title, default=None)


def _row(link: str, known: Sequence[Challenge]) -> Work[Row]:
    try:
        answer = read_link(link)
    except PatternError as error:
        return Row(None, Verdict(False, error.template, error.values))
    assert isinstance(answer, Answer)
    # A link carries its own copy of the challenge, which the pupil could have made easier, or renamed.
    if original := original_of(answer.challenge, known):
        verdict = yield from judge(original.terms, snapshot_of(answer.pattern))
        return Row(answer._replace(challenge=original), verdict)
    if known:
        return Row(answer, Verdict(False, sentence("This answers a challenge that differs from yours.")))
    template = sentence("Its challenge may have been altered. Give your set's link too, to compare them.")
    return Row(answer, Verdict(False, template, undecided=True))


def to_csv(rows: Iterable[Row], translate: Callable[[str], str] = str) -> bytes:
    """The rows of judge_links as a CSV file.

    It is UTF-8, marked so that Excel knows.
    An apostrophe goes before a name that
    looks like a formula, number or date.

    >>> playlife.challenges.to_csv([])[3:18]
    b'Pupil,Challenge'
    """
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(translate, HEADINGS))
    for row in rows:
        verdict = row.verdict
        reason = translate(verdict.template).format(**verdict.values)
        words = [
            _as_text(each) for each in (row.name, translate(row.title), row.code, translate(row.outcome))
        ]
        writer.writerow([*words, verdict.score, _as_text(reason)])
    return text.getvalue().encode("utf-8-sig", "replace")


def _as_text(text: str) -> str:
    # A spreadsheet that splits at semicolons would start a new cell after one.
    text = re.sub(r";(?=[\s\"]*[=+\-@])", ";'", " ".join(text.split()))
    return f"'{text}" if _NOT_TEXT.match(text) else text
