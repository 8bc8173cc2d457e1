import pytest
from playwright.sync_api import expect

from playlife import lexicon


@pytest.fixture
def app(shared_app):
    """The shared page, with the picker on its first page."""
    field(shared_app).fill("glider")
    shared_app.button("Back to the classics").click()
    return shared_app


def field(app):
    return app.page.get_by_role("searchbox", name="Search patterns")


def cards(app):
    return app.page.locator(".picker-card")


def open_cards(app):
    return app.page.locator(".picker-card[aria-current]")


def test_the_first_page_is_short_and_gives_credit(app):
    expect(cards(app)).to_have_count(21)
    expect(app.button("Gosper glider gun")).to_contain_text("Bill Gosper, 1970")
    picker = app.page.locator("#picker")
    expect(picker).to_contain_text("Stephen Silver, Dave Greene and David Bell")
    expect(picker.get_by_role("link", name="CC BY-SA 3.0")).to_be_visible()


def test_a_click_opens_the_pattern_and_marks_its_card(app):
    for name, population in [("pulsar", 48), ("Gosper glider gun", 36)]:
        app.button(name).click()
        app.expect(generation=0, population=population)
        expect(open_cards(app)).to_have_accessible_name(name)


def test_a_thumbnail_is_drawn(app):
    shape = app.button("Gosper glider gun").locator("use").element_handle()
    app.page.wait_for_function("shape => shape.getBBox().width === 72", arg=shape)


def test_typing_finds_another_name_and_enter_opens_it(app):
    field(app).press_sequentially("Light-weight SPACE")
    expect(cards(app).first).to_have_accessible_name("LWSS")
    expect(cards(app).first).to_contain_text("lightweight spaceship")
    field(app).press("Enter")
    app.expect(generation=0, population=9)
    expect(app.button("Play Life")).to_be_visible()


def test_a_search_without_matches_says_so_as_plain_text(app):
    field(app).fill("<b>滑翔机{0}</b>")
    expect(app.page.locator("#picker")).to_contain_text("Nothing in the Lexicon matches “<b>滑翔机{0}</b>”.")
    expect(cards(app)).to_have_count(0)


def test_all_entries_can_be_browsed(app):
    app.button("Browse all 733").click()
    expect(cards(app)).to_have_count(733)
    names = cards(app).evaluate_all("cards => cards.map(card => card.ariaLabel)")
    assert names == [entry.name for entry in lexicon.entries()]
    app.button("zweiback").click()
    app.expect(population=lexicon.get("zweiback").pattern.cells.population)


def test_it_recovers_from_a_bad_index_and_works_before_the_engine(visit):
    app = visit.blank()
    app.page.context.route("**/pyodide.asm.wasm", lambda route: None)  # The engine never arrives.
    app.page.route("**/lexicon/index.json", lambda route: route.fulfill(body='[{"slug": "10'), times=1)
    app.open(ready=False)
    app.button("Load it again").click()
    field(app).fill("ekström")
    expect(cards(app)).to_have_accessible_name("fireship")
    expect(app.page.locator("html")).to_have_attribute("data-engine", "loading")
