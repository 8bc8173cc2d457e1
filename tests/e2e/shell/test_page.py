"""The page before its engine, and on a phone."""

import pytest
from playwright.sync_api import expect

from e2e.actions import GLIDER, board, expect_live_cell_at, expect_running, from_menu, hold, spot

ALWAYS_IN_REACH = (
    "Play Life",
    "Step",
    "Step back",
    "Reset",
    "Clear",
    "Random",
    "Undo",
    "Share",
    "Fit",
    "Draw",
    "Pan",
)
OTHER_SIZES = ((320, 568), (360, 640), (844, 390), (670, 700), (768, 1024), (1040, 700), (1280, 800))
CROWDED_CARDS = """() => {
    const cards = [...document.querySelectorAll(".figures, .toolbar, .edits, .speed, .playback > *")];
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const touches = (card) => cards.some(
        (other) => other !== card && meet(card.getBoundingClientRect(), other.getBoundingClientRect()));
    return cards.filter((card) => touches(card) || card.scrollWidth > card.clientWidth).map((card) => card.className);
}"""

KEEP_WORKER = "window.Worker = class extends Worker { constructor(...all) { window.worker = super(...all) } }"
# What the generation figure shows, in turn, when all these statuses are waiting at once.
SHOWN_OF_A_BACKLOG = """async (statuses) => {
    const figure = document.getElementById("generation"), replaced = [];
    const observer = new MutationObserver((changes) => replaced.push(...changes.map((each) => each.oldValue)));
    observer.observe(figure, { attributeFilter: ["data-value"], attributeOldValue: true });
    for (const status of statuses) {
        const json = JSON.stringify({ type: "status", ...status });
        worker.dispatchEvent(new MessageEvent("message", { data: { json } }));
    }
    await new Promise((resolve) => setTimeout(resolve));
    return [...replaced, figure.dataset.value];
}"""


def test_a_page_that_is_behind_skips_to_the_latest_generation(visit):
    app = visit.blank()
    app.page.add_init_script(KEEP_WORKER)
    app.open(f"#rle={GLIDER}")
    backlog = [{"generation": str(number)} for number in range(1, 101)]
    backlog[9]["population"] = "7"
    backlog.insert(50, {"name": "Not skipped"})
    assert app.page.evaluate(SHOWN_OF_A_BACKLOG, backlog) == ["0", "50", "100"]
    app.expect(population=7)
    expect(app.page.locator("#pattern-name")).to_have_text("Not skipped")


def test_the_header_is_whole_no_pattern_is_made_up_and_a_click_counts_before_any_python(visit):
    app = visit.blank("phone")
    release = hold(app, "**/micropython.wasm.pack")
    app.open("#lexicon=glider", ready=False)
    expect(app.page.locator("#poster")).to_be_hidden()
    expect(app.page.locator("#pattern-name")).to_have_text("Opening…")
    expect(app.page.locator("#show-open")).to_be_hidden()
    expect(app.page.get_by_role("progressbar")).to_be_visible()
    expect(app.button("Step")).to_be_disabled()
    app.button("Play Life").click()
    release()
    app.wait_until_ready()
    expect_running(app)
    app.expect(population=5)
    expect(app.page.get_by_role("progressbar")).to_be_hidden()
    expect(app.page.locator("#poster")).to_be_hidden()


def test_the_sheet_hides_neither_progress_nor_a_part_that_failed_to_load(visit):
    app = visit.blank("phone", reduced_motion="reduce")
    release = hold(app, "**/pyodide.asm.wasm.pack")
    app.open(ready=False)
    app.button("Explore").tap()
    card, sheet = (app.page.locator(name).bounding_box() for name in ("#loading", "#panel"))
    assert card["y"] + card["height"] <= sheet["y"]
    app.button("Close panel").tap()

    app.page.route("**/*page.shell.help*", lambda route: route.fulfill(body="cut short"), times=1)
    from_menu(app, "Help")
    expect(app.page.locator("#error")).to_contain_text("the file is damaged")
    from_menu(app, "Help")
    expect(app.page.locator("#help")).to_be_visible()
    release()
    app.wait_until_ready()


class TestOnAPhone:
    @pytest.fixture
    def app(self, visit):
        return visit(device="phone", color_scheme="dark")

    def test_controls_are_in_reach_at_every_size(self, app):
        app.button("Step").tap()  # A phone shows Reset once there is something to go back to.
        app.expect(generation=1)
        for width, height in ((390, 844), *OTHER_SIZES):
            app.resize(width, height)
            for control in (*map(app.button, ALWAYS_IN_REACH), app.page.get_by_role("slider", name="Speed")):
                expect(control).to_be_in_viewport(ratio=1)
                box = control.bounding_box()
                assert min(box["width"], box["height"]) >= 44, (width, control)
            assert app.page.evaluate("document.documentElement.scrollWidth") == width
            assert app.page.evaluate(CROWDED_CARDS) == [], width

    def test_picking_pasting_and_drawing_need_only_a_finger(self, app):
        sheet = app.page.get_by_role("complementary", name="Side panel")
        expect(sheet).to_be_hidden()
        app.button("Explore").tap()
        app.button("blinker").tap()
        app.expect(population=3)
        expect(sheet).to_be_hidden()

        app.button("More").tap()
        app.button("Open").tap()
        app.button("Paste").tap()
        app.page.get_by_role("textbox", name="A pattern, a rule or a link").fill(GLIDER)
        app.button("Load").tap()
        app.expect(population=5)

        app.button("Draw").tap()
        tapped = spot(app, 4, -4)
        app.page.touchscreen.tap(*tapped)
        app.expect(population=6)
        expect_live_cell_at(app, tapped)
        app.page.emulate_media(color_scheme="light")
        expect_live_cell_at(app, tapped)

        app.button("More").tap()
        app.button("Help").tap()
        expect(app.page.get_by_role("dialog")).to_contain_text("Stephen Silver, Dave Greene and David Bell")
        app.button("Close").tap()

        app.button("More").tap()
        app.page.touchscreen.tap(*spot(app, -4, 4))
        expect(app.button("Help")).to_be_hidden()
        assert board(app).pattern.cells.population == 6
