"""Following links from card to card."""

from playwright.sync_api import expect

from playlife import lexicon


def test_reading_leaves_the_board_and_back_returns_along_the_trail(reuse):
    app = reuse("#lexicon=gosper-glider-gun")
    page, card, name = app.page, app.page.locator("#entry"), app.page.locator("#entry-name")
    page.click("#step")
    app.expect(generation=1)
    card.get_by_role("link", name="queen bees").click()
    expect(name).to_have_text("queen bee shuttle")
    card.get_by_role("button", name="Oscillator", exact=True).click()
    expect(name).to_have_text("oscillator")
    page.click("#step")
    app.expect(generation=2)
    page.go_back()
    expect(name).to_have_text("queen bee shuttle")
    app.expect(generation=2)

    app.button("Open queen bee shuttle on the board").click()
    app.expect(generation=0, population=lexicon.get("queen bee shuttle").population)
    expect(page.locator("#entry-open")).to_be_hidden()
    page.go_back()
    expect(page.locator("#entry-open")).to_be_visible()
    page.click("#entry-back")
    expect(name).to_have_text("Gosper glider gun")

    page.evaluate("location.hash = 'lexicon=blinker'")
    app.expect(population=3)
    page.evaluate("location.hash = 'lexicon=speed-of-light'")
    expect(name).to_have_text("speed of light")
    page.reload()
    app.wait_until_ready()
    expect(name).to_have_text("speed of light")
    app.expect(population=3)
