"""The page for keyboards, screen readers and fingers. Tabs, pop-ups and themes are found in the page itself."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from e2e.actions import GLIDER, expect_running, from_menu, paste, pause, share
from e2e.support import DEVICES

THEMES = r"""() => {
    const css = [...document.styleSheets].flatMap((sheet) => [...sheet.cssRules]).map((rule) => rule.cssText);
    return [...new Set([...css.join().matchAll(/data-theme="([\w-]+)"/g)].map((match) => match[1]))];
}"""
# A theme changes only colours, so the other rules run once. To judge colours axe reads the style of every
# element in the page, so what is not displayed is taken out meanwhile, as is a side panel outside the scope.
# The app must not run then, so axe's timers become microtasks, and the whole check is one task.
VIOLATIONS = """async ([scope, themes]) => {
    const root = document.documentElement, before = root.dataset.theme, found = [];
    const colourRules = ["color-contrast", "link-in-text-block"];
    async function check(theme, options) {
        root.dataset.theme = theme;
        const { violations } = await axe.run(scope, { resultTypes: ["violations"], preload: false, ...options });
        for (const { id, impact, nodes } of violations)
            if (["serious", "critical"].includes(impact))
                found.push(...nodes.map((node) => `${theme}: ${id} at ${node.target}`));
    }
    const undisplayed = (node) =>
        getComputedStyle(node).display === "none" ? [node] : [...node.children].flatMap(undisplayed);

    const timer = setTimeout;
    let interrupted = false;
    timer(() => (interrupted = true));
    window.setTimeout = (action) => queueMicrotask(action);
    await check(themes[0], { rules: Object.fromEntries(colourRules.map((rule) => [rule, { enabled: false }])) });
    const panel = document.getElementById("panel"), scoped = document.querySelector(scope);
    const apart = !panel.contains(scoped) && !scoped.contains(panel);
    const emptied = [...undisplayed(document.body), ...(apart ? panel.querySelectorAll("[role=tabpanel]") : [])]
        .filter((node) => node.children.length);
    const contents = emptied.map((node) => [...node.childNodes]);
    emptied.forEach((node) => node.replaceChildren());
    for (const theme of themes) await check(theme, { runOnly: colourRules });
    emptied.forEach((node, at) => node.replaceChildren(...contents[at]));
    root.dataset.theme = before;
    window.setTimeout = timer;
    if (interrupted) throw new Error("The page ran while parts of it were taken out.");
    return found;
}"""
MISFITS = """(scope) => {
    const found = [], name = (node) => node.id || node.outerHTML.slice(0, 80);
    const shown = (query) => [...document.querySelectorAll(`${scope}:is(${query}), ${scope} :is(${query})`)]
        .filter((node) => node.checkVisibility({ visibilityProperty: true }) && !node.closest(".unseen"));
    for (const control of shown("button, input, select, textarea, summary, a[href]:not(p a), [role=slider]")) {
        const { width, height } = (control.closest("label") ?? control).getBoundingClientRect();
        if (Math.min(width, height) < 43.99) found.push(`${name(control)} is ${width} by ${height}`);
    }
    for (const node of shown("button, input, select, textarea, p, .card, .top-bar, [role=tabpanel]")) {
        // The shelf scrolls sideways, so it is what has to fit.
        const { left, right } = (node.closest(".picker-shelf") ?? node).getBoundingClientRect();
        if (left < 0 || right > innerWidth + 0.5) found.push(`${name(node)} leaves the screen`);
        if (node.matches(".card, .top-bar, [role=tabpanel]") && node.scrollWidth > node.clientWidth + 1)
            found.push(`${name(node)} overflows`);
    }
    return found;
}"""
RECORD_SPEECH = """() => {
    window.spoken = [];
    const region = document.querySelector("#announcement[aria-live]");
    new MutationObserver(() => spoken.push(region.textContent)).observe(region, { childList: true });
}"""


def open_app(visiting, device):
    with visiting() as visitor:
        app = visitor("#lexicon=glider", device, reduced_motion="reduce")
        app.page.evaluate(Axe().axe_script)
        yield app


@pytest.fixture(scope="module")
def desktop(visiting):
    yield from open_app(visiting, "desktop")


@pytest.fixture(scope="module")
def phone(visiting):
    yield from open_app(visiting, "phone")


def violations(app, scope):
    themes = app.page.evaluate(THEMES)
    assert {"light", "dark", "contrast", "classic"} <= set(themes)
    return app.page.evaluate(VIOLATIONS, [scope, themes])


def focus(app, selector):
    expect(app.page.locator(selector)).to_be_focused()


def every_view(app):
    """Bring each part of the page into view in turn, and give its selector."""
    page = app.page
    app.button("Step").click()
    expect(page.get_by_role("slider", name="Timeline")).to_be_visible()
    paste(app, "not a pattern")
    expect(page.locator("#error")).to_be_visible()
    yield "body"
    app.button("Dismiss").click()

    page.locator("#board").press("ControlOrMeta+A")
    expect(app.button("Cut")).to_be_visible()
    yield ".stage"
    paste(app, GLIDER)
    expect(app.button("Place")).to_be_visible()
    yield ".stage"
    app.button("Cancel").click()

    # These two are empty until they have been asked for.
    share(app)
    from_menu(app, "Help")
    expect(page.locator("#help")).to_be_visible()
    page.keyboard.press("Escape")
    for popup in page.locator("[popover], dialog").all():
        popup.evaluate("node => node.popover ? node.showPopover() : node.showModal()")
        yield "#" + popup.get_attribute("id")
        popup.evaluate("node => node.popover ? node.hidePopover() : node.close()")

    is_sheet = page.locator("#panel").is_hidden()
    if is_sheet:
        app.button("Explore").click()
    page.get_by_role("tab", name="Mine").click()
    app.button("Save board").click()
    expect(page.get_by_role("tabpanel").get_by_role("listitem").first).to_be_visible()
    for tab in reversed(page.get_by_role("tab").all()):
        tab.click()
        expect(page.get_by_role("tabpanel")).not_to_be_empty()
        if tab.text_content() == "Learn":  # These parts load on demand.
            for part in (".example-reason strong", "#glossary dt", "#course-progress:not(:empty)"):
                page.locator(part).first.wait_for(state="attached")
        yield "#panel"
    if is_sheet:
        app.button("Close panel").click()


def test_axe_finds_nothing_serious_in_any_view_or_theme(desktop):
    assert [found for scope in every_view(desktop) for found in violations(desktop, scope)] == []


def test_every_view_suits_a_phone(phone):
    found = []
    for scope in every_view(phone):
        found += phone.page.evaluate(MISFITS, scope) + phone.page.evaluate(VIOLATIONS, [scope, ["light"]])
    assert found == []


def test_the_checks_catch_a_bad_control(phone):
    phone.page.evaluate(
        "html => document.body.insertAdjacentHTML('beforeend', html)", '<div id="bad"><p>Faint</p><button>'
    )
    faint = "position: fixed; top: 400px; left: 20px; z-index: 99; color: #bbb; background: #ccc"
    phone.page.locator("#bad p").evaluate("(node, style) => node.style.cssText = style", faint)
    style = "position: fixed; top: 0; left: 380px; width: 20px; height: 20px"
    phone.page.locator("#bad button").evaluate("(node, style) => node.style.cssText = style", style)
    misfits, broken = phone.page.evaluate(MISFITS, "#bad"), violations(phone, "#bad")
    phone.page.locator("#bad").evaluate("node => node.remove()")
    assert "20 by 20" in misfits[0] and "leaves the screen" in misfits[1]
    assert "button-name" in broken[0]
    assert any("color-contrast" in each for each in broken)


def test_arrows_walk_the_tabs(desktop):
    tabs = desktop.page.get_by_role("tab")
    tabs.first.click()
    for key, tab in (("ArrowRight", tabs.nth(1)), ("End", tabs.last), ("ArrowRight", tabs.first)):
        desktop.page.keyboard.press(key)
        expect(tab).to_be_focused()
        expect(desktop.page.get_by_role("tab", selected=True)).to_have_text(tab.text_content())
        expect(desktop.page.get_by_role("tabpanel")).to_have_accessible_name(tab.text_content())


def test_help_lists_every_features_keys_and_gives_the_focus_back(desktop):
    desktop.page.locator("#fit").press("?")
    focus(desktop, "#help")
    for key in ("Enter", "+", "←", "Ctrl+Shift+Z", "Ctrl+C", "D"):
        expect(desktop.page.locator("#help kbd").get_by_text(key, exact=True).first).to_be_visible()
    expect(desktop.page.locator("#help")).to_contain_text("Wheel or pinch")
    desktop.page.keyboard.press("Escape")
    focus(desktop, "#fit")


def test_the_menu_works_from_the_keyboard(desktop):
    press = desktop.page.keyboard.press
    desktop.button("More").press("Enter")
    focus(desktop, "#menu")
    press("ArrowUp")
    focus(desktop, "#show-help")
    press("Enter")
    focus(desktop, "#help")
    press("Escape")
    focus(desktop, "#more")

    press("Enter")
    desktop.button("Help").press("Tab")
    expect(desktop.page.locator("#menu")).to_be_hidden()


def test_the_sheet_holds_the_focus_until_it_closes(phone):
    phone.button("Explore").press("Enter")
    focus(phone, "[role=tab][aria-selected=true]")
    for _ in range(3):
        phone.page.keyboard.press("Shift+Tab")
        expect(phone.page.locator(":is(.top-bar, .stage) :focus")).to_have_count(0)
    phone.page.keyboard.press("Escape")
    expect(phone.page.locator("#panel")).to_be_hidden()
    focus(phone, "#toggle-panel")


def test_a_sheet_that_becomes_a_side_panel_frees_the_board(phone):
    phone.button("Explore").tap()
    phone.resize(**DEVICES["desktop"]["viewport"])
    expect(phone.page.locator("[inert]")).to_have_count(0)
    expect(phone.button("Save")).to_be_visible()
    phone.resize(**DEVICES["phone"]["viewport"])
    phone.button("Close panel").tap()


def test_status_is_spoken_at_rest_and_never_while_running(desktop):
    region = desktop.page.locator("#announcement")
    desktop.open("#lexicon=blinker")
    expect(region).to_have_text("blinker: generation 0, population 3.")
    desktop.button("Step").click()
    expect(region).to_have_text("Generation 1, population 3.")

    desktop.page.evaluate(RECORD_SPEECH)
    desktop.button("Play Life").click()
    expect_running(desktop)
    desktop.page.wait_for_function("document.getElementById('generation').dataset.value > 20")
    pause(desktop)
    expect(region).to_contain_text("population 3.")
    assert desktop.page.evaluate("spoken") == ["Running.", f"Generation {desktop.generation}, population 3."]


def test_nothing_moves_when_motion_is_unwanted(desktop):
    moving = """() => [...document.querySelectorAll("body *")].map((node) => getComputedStyle(node))
        .filter((style) => style.animationName !== "none" || parseFloat(style.transitionDuration)).length"""
    desktop.page.emulate_media(reduced_motion="no-preference")
    assert desktop.page.evaluate(moving) > 0
    desktop.page.emulate_media(reduced_motion="reduce")
    assert desktop.page.evaluate(moving) == 0
