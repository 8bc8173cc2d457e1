import json

import pytest
from playwright.sync_api import expect

from e2e.support import packed_like
from playlife.catalogue import lexicon, machines


@pytest.fixture
def app(shared_app):
    """The shared page, with the picker on its first page."""
    field(shared_app).fill("glider")
    shared_app.button("Back to the classics").click()
    return shared_app


def field(app):
    return app.page.get_by_role("searchbox", name="Search patterns")


def cards(app):
    return app.page.locator(".picker-card:not(#collisions *)")


def classics(app):
    return app.page.locator(".picker-grid:not(.picker-shelf, #collisions *) .picker-card")


def open_cards(app):
    return app.page.locator(".picker-card[aria-current]")


def test_the_first_page_is_short_and_gives_credit(app):
    expect(classics(app)).to_have_count(20)
    expect(app.page.locator(".picker-shelf .picker-card")).to_have_count(19)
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
    app.page.context.route("**/pyodide.asm.wasm.pack", lambda route: None)  # The engine never arrives.
    app.page.route("**/lexicon/index.json", lambda route: route.fulfill(body='[{"slug": "10'), times=1)
    app.open(ready=False)
    field(app).fill("ekström")
    app.button("Load it again").click()
    expect(cards(app)).to_have_accessible_name("fireship")
    expect(app.page.locator("html")).to_have_attribute("data-engine", "loading")


def test_search_forgives_typos_and_reads_facts(app):
    for query, best in [("gilder", "glider"), ("gun P30", "Gosper glider gun"), ("2c/7", "weekender")]:
        field(app).fill(query)
        expect(cards(app).first).to_have_accessible_name(best)


def test_filters_and_order(app):
    app.button("Filter").click()
    app.page.select_option("#picker-kind", "spaceship")
    app.page.select_option("#picker-order", "population")
    expect(cards(app).first.locator(".picker-caption")).to_have_text("5 cells")
    app.page.select_option("#picker-speed", "c/10")
    expect(cards(app).first).to_have_accessible_name("copperhead")
    app.page.select_option("#picker-period", "3")
    expect(app.page.locator("#picker")).to_contain_text("Nothing matches with these filters.")
    app.button("Remove filters").click()
    expect(app.page.locator("#picker-status")).to_have_text("733 patterns")


def test_a_role_is_filtered_and_its_card_says_what_the_entry_is_for(app):
    card = app.page.locator("#entry")
    app.button("Filter").click()
    app.page.select_option("#picker-role", "reflector")
    expect(cards(app)).to_have_count(sum(entry.role == "reflector" for entry in lexicon.entries()))
    expect(app.button("Snark").locator(".picker-caption")).to_have_text("Reflector")
    app.button("Snark").click()
    expect(card).to_contain_text(lexicon.get("Snark").summary)
    expect(card.locator("dd").first).to_have_text("Reflector")
    expect(card.locator("#entry-facts")).not_to_contain_text("Oscillator")
    expect(card.get_by_text("As drawn")).to_be_visible()


def test_a_machine_opens_from_the_shelf_and_from_search(app):
    card = app.page.locator("#entry")
    app.button("Star gate").click()
    expect(open_cards(app)).to_have_accessible_name("Star gate")
    app.expect(generation=0, population=machines.get("Star gate").pattern.cells.population)
    expect(card).to_contain_text("Built by Dieter Leithner in 1996.")
    expect(card).to_contain_text(machines.get("Star gate").summary)
    for query, best in [("turing", "Turing machine"), ("gliders", "glider"), ("xs4_33", "block")]:
        field(app).fill(query)
        expect(cards(app).first).to_have_accessible_name(best)


def test_a_preview_plays_while_pointed_at_and_leaves_the_board_alone(app):
    frame, generation = app.page.locator(".picker-thumbnail path"), app.generation
    app.button("glider").hover()
    expect(frame).not_to_have_attribute("d", frame.get_attribute("d"))
    field(app).hover()
    expect(frame).to_have_count(0)
    assert app.generation == generation


def test_a_preview_plays_on_focus_but_not_under_reduced_motion(app):
    playing = app.page.locator(".picker-card:has(path)")
    app.page.emulate_media(reduced_motion="reduce")
    app.button("toad").hover()
    for _ in range(5):  # Several frames' worth of answers from the worker.
        generation = app.generation
        app.page.evaluate("() => new Promise(done => setTimeout(done, 60))")
        app.page.dispatch_event("#step", "click")
        app.expect(generation=generation + 1)
    assert playing.count() == 0
    app.page.emulate_media(reduced_motion="no-preference")
    app.button("Add blinker to the board").focus()
    app.page.keyboard.press("Shift+Tab")
    expect(playing).to_have_accessible_name("blinker")


def test_the_card_stands_beside_the_view_and_can_be_closed(app):
    card = app.page.locator("#entry")
    app.button("acorn").click()
    expect(card).to_contain_text("It settles down at generation 5,206.")
    app.button("LWSS").click()
    for words in ("c/2 orthogonal", "lightweight spaceship", "moves 2 cells straight ahead"):
        expect(card).to_contain_text(words)
    view = app.page.locator("#clear-view").bounding_box()
    assert view["x"] + view["width"] <= card.bounding_box()["x"]
    app.button("Close the entry’s card").click()
    expect(card).to_be_hidden()
    app.button("LWSS").click()
    card.get_by_role("button", name="Spaceship").click()
    expect(app.page.locator("#entry-name")).to_have_text("spaceship")


def test_a_search_and_a_click_before_the_page_is_wired_are_honoured(visit):
    app, held = visit.blank(), []
    app.page.route("**/playlife.app.page.wiring.json.pack", lambda route: held.append(route))
    app.open(ready=False)
    expect(classics(app)).to_have_count(20)
    requested = [url.rpartition("/")[2] for url in app.requested]
    assert requested.count("classics.json") == 1
    assert "index.json" not in requested
    field(app).fill("pulser")
    field(app).press("Enter")
    expect(open_cards(app)).to_have_accessible_name("pulsar")
    app.button("Play Life").click()
    held[0].continue_()
    app.wait_until_ready()
    expect(app.button("Pause")).to_be_visible()
    expect(app.page.locator("#entry-name")).to_have_text("pulsar")


def test_a_fault_while_wiring_is_shown(visit):
    app = visit.blank()
    broken = {"playlife/app/page/wiring.py": "raise ValueError('loose wire')"}
    app.page.route(
        "**/playlife.app.page.wiring.json.pack",
        lambda route: route.fulfill(body=packed_like(route.fetch().body(), json.dumps(broken).encode())),
    )
    app.open(ready=False)
    expect(app.page.locator("#failure-reason")).to_have_text("ValueError: loose wire")
    app.page.close()
    app.problems.clear()
