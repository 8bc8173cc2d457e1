import pytest

from playlife import formats
from playlife.app.messages.lexicon import OPENING_PATTERN

GLIDER = "bo$2bo$3o!"


@pytest.mark.parametrize(
    ("link", "errors"), [("", 0), ("https://example.org/?ref=chat#top", 0), ("#lexicon=nonesuch", 1)]
)
def test_without_a_good_link_the_opening_pattern_shows(friend, link, errors):
    answers = friend.send("open-link", link=link, first=True)
    assert (friend.status["slug"], friend.population) == (OPENING_PATTERN, 36)
    assert (friend.status["can_undo"], friend.pictures) == (False, 1)
    assert len(friend.said("error")) == errors
    assert answers[-1] == {"type": "ready"}


def test_a_friend_sees_the_same_board(page, friend):
    page.send("open-lexicon", slug="gosper-glider-gun")
    page.send("play")
    page.run(1)
    page.send("zoom", factor=0.5, x=10, y=10)
    page.drag((100, 100))
    friend.send("open-link", link="#" + page.share(), first=True)
    page.send("fit")
    assert (friend.cells, friend.view) == (page.cells, page.view)
    assert all(friend.status[field] == page.status[field] for field in ("generation", "name", "rule"))
    assert friend.status["name"] == "Gosper glider gun"


def test_only_an_untouched_entry_shares_as_its_short_link(page):
    page.send("open-lexicon", slug="glider")
    assert page.share() == "lexicon=glider"
    for change, back in [(lambda: page.send("step"), "reset"), (lambda: page.drag((9, 9)), "undo")]:
        change()
        assert "lexicon" not in page.share()
        page.send(back)
        assert page.share() == "lexicon=glider"


@pytest.mark.parametrize(
    "text",
    [
        GLIDER,
        "#C https://example.org/#lexicon=block\nx = 3, y = 3\n" + GLIDER,
        " https://example.org/life/#lexicon=glider\n",
        "localhost:8000/?rle=" + GLIDER,
        "#lexicon=glider",
    ],
)
def test_pasted_patterns_and_links_open_paused(page, text):
    page.send("play")
    page.paste(text)
    assert (page.population, page.status["running"]) == (5, False)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("open-text", {"text": "Dear friend, how are you?"}),
        ("open-text", {"text": "https://example.org/"}),
        ("open-lexicon", {"slug": "nonesuch"}),
        ("open-link", {"link": "#rle=3o!&rule=B9/S99"}),
        ("open-file", {"name": "photo.png", "data": b"\x89PNG\r\n\x1a\n\0\0"}),
    ],
)
def test_a_failed_open_says_so_and_changes_nothing(page, kind, fields):
    page.paste(GLIDER)
    page.send("play")
    before = page.share()
    assert [answer["type"] for answer in page.send(kind, **fields)] == ["error"]
    assert page.share() == before


def test_an_address_that_loses_its_hash_changes_nothing(page):
    page.paste(GLIDER)
    assert page.send("open-link", link="https://example.org/") == []


def test_dropped_cells_are_reported(page):
    page.paste("x = 9, y = 1, rule = B3/S23:P5,5\n9o!")
    assert page.said("notice") == ["Cells outside the grid of Life:P5,5 were left out: 4."]


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("open-text", {}), ("paste", {}), ("paste", {"floating": True}), ("open-file", {"name": "a"})],
)
def test_warnings_are_given_once_by_every_way_in(page, kind, fields):
    text = "x = 3, y = 3\nbo$2bo"
    page.send(kind, **fields, **{"data": text.encode()} if kind == "open-file" else {"text": text})
    page.send("step")
    page.send("reset")
    assert page.said("notice") == [
        "The pattern may be cut off: it has no closing “!”, and only 2 of its 3 rows."
    ]


def test_no_warning_hides_another(page):
    page.drag((9, 9))
    page.send("paste", text="x = 9, y = 2, rule = B3/S23:P5,5\n9o")
    assert all(words in page.said("notice")[-1] for words in ("opened by itself", "cut off", "left out: 4"))


def test_a_file_lends_its_name_and_saves_again(page):
    page.send("open-file", name="My 滑翔机 v1.2.rle", data=GLIDER.encode())
    page.send("step")
    (file,) = page.send("save", format="rle")
    saved = formats.read(file["data"])
    assert (file["name"], saved.name, saved.generation) == ("my-滑翔机-v1-2.rle", "My 滑翔机 v1.2", 1)
    assert {(x, y) for x, y, _ in saved.cells.cells().tolist()} == page.cells
