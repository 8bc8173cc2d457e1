import pytest

from playlife import formats, messages

GLIDER = "bo$2bo$3o!"


@pytest.mark.parametrize(
    ("link", "errors"), [("", 0), ("https://example.org/?ref=chat#top", 0), ("#lexicon=nonesuch", 1)]
)
def test_without_a_good_link_the_opening_pattern_shows(friend, link, errors):
    answers = friend.send(messages.OPEN_LINK, link=link, first=True)
    assert (friend.status["slug"], friend.population) == (messages.OPENING_PATTERN, 36)
    assert (friend.status["can_undo"], friend.pictures) == (False, 1)
    assert len(friend.said(messages.ERROR)) == errors
    assert answers[-1] == {"type": messages.READY}


def test_a_friend_sees_the_same_board(page, friend):
    page.send(messages.OPEN_LEXICON, slug="gosper-glider-gun")
    page.send(messages.PLAY)
    page.run(1)
    page.send(messages.ZOOM, factor=0.5, x=10, y=10)
    page.drag((100, 100))
    friend.send(messages.OPEN_LINK, link="#" + page.share(), first=True)
    assert (friend.cells, friend.view) == (page.cells, page.view)
    assert all(friend.status[field] == page.status[field] for field in ("generation", "name", "rule"))
    assert friend.status["name"] == "Gosper glider gun"


def test_only_an_untouched_entry_shares_as_its_short_link(page):
    page.send(messages.OPEN_LEXICON, slug="glider")
    assert page.share() == "lexicon=glider"
    for change, back in [(lambda: page.send(messages.STEP), "reset"), (lambda: page.drag((9, 9)), "undo")]:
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
    page.send(messages.PLAY)
    page.paste(text)
    assert (page.population, page.status["running"]) == (5, False)


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (messages.OPEN_TEXT, {"text": "Dear friend, how are you?"}),
        (messages.OPEN_TEXT, {"text": "https://example.org/"}),
        (messages.OPEN_LEXICON, {"slug": "nonesuch"}),
        (messages.OPEN_LINK, {"link": "#rle=3o!&rule=B9/S99"}),
        (messages.OPEN_FILE, {"name": "photo.png", "data": b"\x89PNG\r\n\x1a\n\0\0"}),
    ],
)
def test_a_failed_open_says_so_and_changes_nothing(page, kind, fields):
    page.paste(GLIDER)
    page.send(messages.PLAY)
    before = page.share()
    assert [answer["type"] for answer in page.send(kind, **fields)] == [messages.ERROR]
    assert page.share() == before


def test_an_address_that_loses_its_hash_changes_nothing(page):
    page.paste(GLIDER)
    assert page.send(messages.OPEN_LINK, link="https://example.org/") == []


def test_dropped_cells_are_reported(page):
    page.paste("x = 9, y = 1, rule = B3/S23:P5,5\n9o!")
    assert page.said(messages.NOTICE) == ["Cells outside the grid of B3/S23:P5,5 were left out: 4."]


def test_a_file_lends_its_name_and_saves_again(page):
    page.send(messages.OPEN_FILE, name="My 滑翔机 v1.2.rle", data=GLIDER.encode())
    page.send(messages.STEP)
    (file,) = page.send(messages.SAVE, format="rle")
    saved = formats.read(file["data"])
    assert (file["name"], saved.name, saved.generation) == ("my-滑翔机-v1-2.rle", "My 滑翔机 v1.2", 1)
    assert {(x, y) for x, y, _ in saved.cells.cells().tolist()} == page.cells
