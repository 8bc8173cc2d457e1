"""The edge-of-chaos lab in the real page."""

from playwright.sync_api import expect

from playlife.formats.links.labs import write_lab_link
from playlife.labs.chaos import Space, Sweep, Walk


def test_slide_sweep_and_export(reuse):
    page = reuse("#" + write_lab_link("chaos", {"seed": 5, "tables": 2, "cap": 200}).lstrip("#")).page
    expect(page.locator(".chaos-caveat")).to_contain_text("conjecture")
    page.get_by_role("slider", name="Target λ").fill("0.6")
    expect(page.locator("[data-figure=lambda]")).to_have_text(f"{Walk(Space(), 5).table(0.6).lambda_:.3f}")

    page.get_by_role("button", name="Run sweep").click()
    results = page.locator("#chaos-results")
    expect(results).to_contain_text("32 of 32 runs done.")
    expect(results.get_by_text("Life 0.273")).to_have_count(3)
    with page.expect_download() as download:
        page.get_by_role("button", name="Export CSV").click()
    assert download.value.path().read_text() == Sweep(Space(), 5, 2, 200, 256).run().csv()

    page.get_by_label("Cap, in steps").fill("100000")
    page.get_by_role("button", name="Run sweep").click()
    expect(results).not_to_contain_text("32 of 32")
    page.locator("#stop-lab-work").click()
    expect(results).to_contain_text("Cancelled after")
    expect(page.locator("#chaos-stale")).to_be_hidden()
    page.get_by_role("button", name="2-D").click()
    expect(page.locator("#chaos-stale")).to_be_visible()
