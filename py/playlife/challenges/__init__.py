"""Challenges that check their own answers.

challenges.entries(), challenges.get(slug)
    The course, or one challenge of it.
challenge.check(pattern)
    A verdict: .solved, .score, .reason.
challenges.judge_links(text, known), .to_csv(rows)
    A class's answer links, as a table.
challenges.Challenge(data)
    Your own, from its JSON form, which
    playlife.challenges.model describes.
"""

from playlife.challenges.catalogue import entries, get
from playlife.challenges.challenge import Challenge
from playlife.challenges.marking import judge_links, to_csv
from playlife.challenges.verdict import Verdict

__all__ = ["Challenge", "Verdict", "entries", "get", "judge_links", "to_csv"]
