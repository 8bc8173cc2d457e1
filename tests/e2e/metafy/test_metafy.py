"""Life in Life, in the real page."""

from playwright.sync_api import expect

from e2e.actions import from_menu, share


def test_a_drawing_becomes_metapixels_and_comes_back(reuse):
    app = reuse("#lexicon=blinker")
    app.page.emulate_media(reduced_motion="reduce")
    bar, speed = app.page.locator("#metafy-bar"), app.page.locator("#speed-text")
    from_menu(app, "Make…")
    app.button("Rebuild as Life in Life").click()
    expect(app.page.locator("#pattern-name")).to_have_text("blinker in metapixels")
    expect(speed).to_have_text("61,440 gen/s")
    app.button("Its gliders").click()
    expect(speed).to_have_text("15 gen/s")
    link, population = share(app), app.population
    assert "#meta1=" in link
    app.button("Undo").click()
    app.expect(population=3)
    expect(bar).to_be_hidden()
    app.open(link)
    app.expect(population=population)
    app.page.reload()
    app.wait_until_ready()
    app.expect(population=population)
    expect(bar).to_contain_text("Step 0")
