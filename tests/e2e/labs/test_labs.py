"""The labs' frame, the classic demo and the matrix, in one visit."""

from playwright.sync_api import expect

from playlife.formats.lab_links import write_lab_link
from playlife.labs.classic import Classic


def test_labs_borrow_the_page_and_give_it_back(visit):
    app = visit("#" + write_lab_link("classic", {"size": 60, "seed": 7}))
    page, demo = app.page, Classic(60, 7)
    expect(page.locator("#classic-prompt")).to_contain_text("Press a key")
    app.expect(generation=0, population=demo.population)
    for absent in (app.button("Clear"), app.button("Fit"), page.locator("#hint")):
        expect(absent).to_be_hidden()
    assert page.locator("#tabs").evaluate("tabs => tabs.scrollWidth <= tabs.clientWidth")
    page.keyboard.press("x")
    expect(page.locator("#classic-prompt")).to_contain_text("Esc")
    page.keyboard.press("Escape")
    expect(app.button("Play Life")).to_be_visible()
    demo.advance(app.generation)
    app.expect(population=demo.population)
    expect(page.locator("[data-figure=maximum]")).to_have_text(f"{demo.maximum:,}")
    page.get_by_label("Size, 50 to 160").fill("161")
    page.keyboard.press("Enter")
    expect(page.locator("#error-text")).to_contain_text("from 50 to 160")
    app.expect(generation=demo.generation)

    page.set_viewport_size({"width": 390, "height": 844})
    app.button("All labs").click()
    page.click("#lab-list [data-lab=matrix]")
    expect(page.locator("#matrix-answer")).to_have_text("D=5天后，矩阵中覆盖的细胞总数为：3")
    expect(page.locator("[data-figure=ever]")).to_have_text("5")
    view, panel = page.locator("#clear-view").bounding_box(), page.locator("#panel").bounding_box()
    assert 300 < view["height"] < panel["y"] - view["y"]
    assert page.locator("#tabs").evaluate("tabs => tabs.scrollWidth <= tabs.clientWidth")
    app.button("Step").click()
    app.expect(generation=1, population=3)
    app.button("List each day").click()
    expect(page.locator("#matrix-days pre")).to_have_count(5)
    app.button("Share").click()
    expect(page.locator("#share-url")).not_to_have_value("")
    expect(page.locator("#share-title")).to_have_text("Send this run to a friend")
    link = page.input_value("#share-url")
    page.keyboard.press("Escape")

    app.button("Leave lab").click()
    app.expect(generation=0, population=36)
    expect(app.button("Clear")).to_be_visible()
    expect(page.locator("#speed-text")).to_have_text("20 gen/s")
    app.open(link)
    app.expect(generation=0, population=3)
    app.button("Open on the board").click()
    expect(page.locator("#rule")).to_have_text("B3/S23:P5,5")
    expect(app.button("Leave lab")).to_be_hidden()
