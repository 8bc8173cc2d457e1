from playwright.sync_api import expect

from e2e.actions import spot


def type_position(app, **fields):
    app.page.locator("#edit-position").click()
    for name, value in fields.items():
        app.page.locator(f"#position-{name}").fill(value)
    app.page.keyboard.press("Enter")


def test_a_not_gate_is_built_without_counting(reuse):
    app = reuse("#lexicon=gosper-glider-gun")
    page = app.page
    middle = spot(app, 0.25, 0.25)
    page.mouse.move(*middle)
    expect(page.locator("#pointed")).to_be_hidden()
    app.button("Add Gosper glider gun to the board").click()
    expect(page.locator("#held-at")).to_be_visible()
    page.mouse.move(*middle)
    expect(page.locator("#pointed")).to_have_text("x 18 y 4")
    expect(page.locator("#held-ahead")).to_have_text("After 100")
    app.button("Flip left and right").click()
    type_position(app, x="forty")
    expect(page.locator("label:has(#position-x) + #field-mistake")).to_have_text(
        "“Left, x” needs a whole number."
    )
    page.keyboard.press("Escape")
    type_position(app, x="４５", y="1")
    expect(page.locator("#held-at")).to_have_text("x 45 y 1")
    app.button("Place").click()
    page.locator("#generation-button").click()
    page.locator("#go-to-text").fill("3000")
    page.keyboard.press("Enter")
    app.expect(generation=3000, population=94)


def test_collisions_open_from_the_shelf_and_from_a_card(reuse):
    app = reuse("#lexicon=eater1")
    app.button("Build from gliders").click()
    expect(app.page.locator("#pattern-name")).to_have_text("Two gliders → eater1")
    app.expect(population=7)
    app.page.locator("#collisions summary").click()
    cards = app.page.locator("#collisions .picker-card")
    expect(cards).to_have_count(71)
    cards.first.click()
    expect(app.page.locator("#pattern-name")).to_have_text("Two gliders → block")
    app.expect(generation=0, population=10)
