"""Famous machines on the board."""

import playlife
from playlife.scripts import reader, syntax


def timed(pattern):
    return reader.read(syntax.split(pattern.comments).commands).timed


def test_an_untouched_machine_is_shared_by_name(page, friend):
    page.send("open-lexicon", slug="machine:Star Gate")
    assert (page.status["slug"], page.status["name"]) == ("machine:star-gate", "Star gate")
    assert page.share() == "machine=star-gate"
    friend.paste("https://example.org/#machine=star-gate")
    friend.go_to("100")
    assert friend.population == 1177
    assert friend.share("start") == "machine=star-gate"
    friend.context.document.paint([(-5, -5)], 1)
    assert friend.share("start").startswith("life2=")


def test_a_machine_that_has_run_is_shared_as_it_is_on_screen_with_its_tour(page, friend):
    page.paste("#machine=star-gate")
    page.go_to("100")
    friend.paste("#" + page.share())
    assert (friend.generation, friend.population, friend.status["slug"]) == (100, 1177, "machine:star-gate")
    assert friend.status["caption"] == page.status["caption"] != ""
    friend.send("reset")
    assert friend.share() == "machine=star-gate"


def test_an_unknown_machine_leaves_the_board_alone(page):
    page.send("open-lexicon", slug="glider")
    page.paste("#machine=glider")
    assert page.said("error") == ["There is no famous machine named “glider”."]
    assert page.status["slug"] == "glider"


def test_a_machine_is_saved_as_it_is_on_screen_or_as_its_tour_begins(page):
    page.paste("#machine=spacefiller")
    assert not page.status["script_has_run"]
    page.go_to("50")
    present, start = playlife.read(page.save()), playlife.read(page.save(format="rle", start=True))
    assert (present.generation, present.population, timed(present)) == (50, 1263, False)
    assert (start.generation, start.population, timed(start)) == (0, 200, True)
    assert page.status["script_has_run"]
    assert "generation 50" in page.said("notice")[-1]
