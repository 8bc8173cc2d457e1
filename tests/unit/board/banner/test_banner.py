"""The flying message, from the page's pixels to the board."""

import numpy as np

COLOURS = {".": (0, 0, 0, 0), "-": (0, 0, 0, 40), "#": (0, 0, 0, 255), "y": (255, 220, 0, 255)}


def drawn(*rows, text="你好"):
    pixels = np.array([[COLOURS[each] for each in row] for row in rows], np.uint8)
    return {"text": text, "width": len(rows[0]), "data": pixels.tobytes()}


def test_a_preview_is_trimmed_and_leaves_the_board_alone(page):
    answer = page.send("preview-banner", **drawn("....", ".#-.", ".##."))[0]
    assert (answer["width"], answer["height"], answer["path"]) == (2, 2, "M0 0h0M0 1h0M1 1h0")
    assert page.population == 0


def test_a_light_emoji_keeps_its_outline_and_dark_parts(page):
    assert page.send("preview-banner", **drawn("yyyyy", "yy#yy", "yyyyy"))[0]["ships"] == 13


def test_a_fleet_opens_named_with_room_ahead_shares_and_is_undone(page, friend):
    page.paste("x = 3, y = 1, rule = B36/S23\n3o!")
    page.send("open-banner", **drawn("#" * 30, text="#lexicon=glider 你好"))
    assert (page.status["name"], page.status["rule"]) == ("#lexicon=glider 你好", "B3/S23")
    left, _, width, _ = page.view
    assert left < -60 < 30 * 7 < left + width
    friend.send("open-link", link="#" + page.share())
    assert (friend.population, friend.status["name"]) == (30 * 9, page.status["name"])
    page.send("undo")
    assert (page.population, page.status["rule"]) == (3, "B36/S23")


def test_a_message_without_ink_keeps_the_board(page):
    page.paste("3o!")
    page.send("open-banner", **drawn(".-."))
    assert "nothing to draw" in page.said("error")[0]
    assert page.population == 3
