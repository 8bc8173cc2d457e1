"""The daily challenge, links and files of challenges, and a class's table."""

import csv
import io
import json
from pathlib import Path

import pytest

import playlife
from playlife import challenges
from playlife.challenges import sharing
from playlife.formats.links.challenges import parse_challenge_link

DATA = {
    "version": 1,
    "title": "修好方块",
    "start": "2o$o!",
    "limits": {"region": [0, 0, 2, 2], "cells": 1},
    "goals": [{"goal": "still"}],
    "score": "cells",
    "solution": "2o$2o!",
}
MEND = challenges.Challenge(DATA)
FROZEN = json.loads((Path(__file__).parents[1] / "data" / "challenges-v1.json").read_bytes())


@pytest.mark.parametrize("slug", FROZEN["daily"])
def test_a_daily_challenge_never_changes_and_needs_all_its_changes(slug):
    each = challenges.get(slug)
    assert each.code == FROZEN["daily"][slug]
    assert each.check(each.solution).score == each.best.score >= 2
    assert not each.check(each.start).solved
    for x, y, _ in (each.start ^ each.solution).cells().tolist():
        assert not each.check(each.solution ^ playlife.read("o!").at(x, y)).solved
    line = f"Play Life daily: solved on try 3. https://example.org/#challenge={slug}"
    assert sharing.read_link(line) is each


def test_the_frozen_links_and_file_open():
    for content in FROZEN["set"], FROZEN["file"], FROZEN["file"].encode("utf-16"), "\ufeff" + FROZEN["file"]:
        assert sharing.read_set(content) == ("Class 3", (MEND,))
    rows = challenges.judge_links(" ".join(FROZEN["answers"]), FROZEN["set"])
    assert [(row.name, row.verdict.score) for row in rows] == [("李华", 1), ("Ada", 3)]


def test_no_link_or_file_holds_a_solution_or_a_score():
    assert "solution" not in sharing.set_file([MEND])
    assert sharing.read_link(sharing.set_link([MEND])).challenges[0].solution is None
    data = parse_challenge_link(sharing.answer_link(MEND, MEND.solution)).data
    assert set(data) == {"challenge", "name", "cells"}
    assert "solution" not in data["challenge"]


def test_a_pasted_class_is_judged_afresh():
    right = sharing.answer_link(MEND, MEND.solution, "Ada")
    easier = challenges.Challenge(DATA | {"limits": {}})
    text = (
        f"Ada: <https://example.org/#{right[:50]}\r\n> {right[50:]}>, and"
        f" https://example.org/#{sharing.answer_link(MEND, MEND.start, 'Bo')}。\n#{right[:60]}\n"
        f"#{sharing.answer_link(easier, 'beehive', 'Cy')}"
    )
    rows = challenges.judge_links(text, [MEND])
    assert [(row.name, row.outcome) for row in rows] == [
        ("Ada", "Solved"),
        ("Bo", "Not solved"),
        ("", "Unreadable link"),
        ("Cy", "Not solved"),
    ]
    assert rows[3].code != rows[0].code


def test_an_altered_challenge_does_not_pass_by_default():
    easier = challenges.Challenge(DATA | {"limits": {}})
    (row,) = challenges.judge_links(sharing.answer_link(easier, "beehive", "Cy"))
    assert (row.outcome, row.verdict.solved) == ("Undecided", False)


def test_an_easy_challenge_cannot_be_passed_off_as_a_hard_one():
    hard = challenges.Challenge(DATA | {"title": "Hard", "goals": [{"goal": "gun"}]})
    renamed = challenges.Challenge(DATA | {"title": "Hard"})
    (row,) = challenges.judge_links(sharing.answer_link(renamed, MEND.solution), [hard, MEND])
    assert (row.title, row.outcome) == (MEND.title, "Solved")


def test_names_stay_text_in_csv():
    names = ["=1+1", "\t@SUM(A1)", "007", "Mar 1", "TRUE", "a;=1", "李华", 'Mary, "May"']
    links = [sharing.answer_link(MEND, MEND.solution, name) for name in names]
    rows = challenges.judge_links(" ".join(links), [MEND])
    content = challenges.to_csv(rows)
    assert content.startswith(b"\xef\xbb\xbf")
    table = list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"))))
    expected = ["'=1+1", "'@SUM(A1)", "'007", "'Mar 1", "'TRUE", "a;'=1", "李华", 'Mary, "May"']
    assert [(row["Pupil"], row["Score"]) for row in table] == [(name, "1") for name in expected]


@pytest.mark.parametrize(
    ("link", "reason"),
    [("#challenge=", "cut off"), ("#challenge=daily-2027-02-30", "no challenge"), ("#answer2=1x", "newer")],
)
def test_a_bad_link_is_refused(link, reason):
    with pytest.raises(playlife.PatternError, match=reason):
        sharing.read_link(link)
