"""The whole story: pick the gun, play, change a cell, and send the link to a friend."""

import re

from playwright.sync_api import expect

import playlife
from e2e.actions import board, cells, expect_live_cell_at, expect_running, pause, share, spot
from playlife.formats.links.patterns import parse_link


def test_a_friend_sees_the_same_board(reuse, visit):
    app = reuse("#lexicon=blinker")
    app.expect(population=3)
    app.button("Gosper glider gun").click()
    app.expect(generation=0, population=36)

    app.button("Play Life").click()
    expect_running(app)
    pause(app)
    gun = playlife.load(playlife.lexicon.get("gosper-glider-gun").rle)
    gun.advance(app.generation)
    assert app.population == gun.population

    above_the_gun = spot(app, 0.5, -8.75)  # The middle of a cell: beside its card, the gun's are 14 pixels.
    app.page.mouse.click(*above_the_gun)
    app.expect(population=gun.population + 1)
    expect_live_cell_at(app, above_the_gun)

    link = share(app)
    assert app.page.evaluate("navigator.clipboard.readText()") == link
    assert re.fullmatch(r"[\w=&-]*[A-Za-z0-9]", link.partition("#")[2])
    sent = parse_link(link)
    assert len(cells(sent.pattern) - {(x, y) for x, y, _ in gun.cells().tolist()}) == 1

    friend = visit(link.removeprefix(app.url), device="phone")
    friend.expect(generation=gun.generation, population=gun.population + 1)
    expect(friend.button("Play Life")).to_be_visible()
    expect(friend.page.locator("#pattern-name")).to_have_text("Gosper glider gun")
    assert cells(board(friend).pattern) == cells(sent.pattern)
