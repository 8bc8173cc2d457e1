"""What the user made in a lab, across reloads and links, in a profile on disk."""

from playwright.sync_api import expect

from playlife.formats.links.labs import write_lab_link

BLOCK = "1 1 0\n1 1 0\n0 0 0"


def test_a_far_day_a_typed_matrix_and_a_draft_outlast_reloads_and_a_link(visit_on_disk):
    app = visit_on_disk("#" + write_lab_link("matrix", {"days": 10**6}))
    page = app.page
    matrix = page.get_by_label("Matrix of 0 and 1")
    matrix.fill(BLOCK)
    matrix.blur()
    app.expect(population=4)
    app.button("Show day D").click()
    app.expect(generation=10**6)
    matrix.fill("1 0 1\n1")
    page.reload()
    app.expect(generation=10**6, population=4)
    expect(matrix).to_have_value(BLOCK)
    app.button("Bring back what I typed").click()
    expect(matrix).to_have_value("1 0 1\n1")

    page.get_by_role("tab", name="Mine").click()
    expect(page.locator("#mine-runs li")).to_contain_text(["Step 1,000,000"])
    page.evaluate("sessionStorage.clear()")  # As closing the tab does.
    page.goto("about:blank")
    page.goto(app.url + "#" + write_lab_link("matrix", {}))
    app.expect(generation=0, population=3)
    earlier = page.locator(".lab-earlier button")
    expect(earlier).to_contain_text(["Day 1,000,000"])
    earlier.click()
    app.expect(generation=10**6, population=4)
    expect(earlier).to_have_count(0)

    page.get_by_role("tab", name="Mine").click()
    with page.expect_download() as download:
        app.button("Export all").click()
    app.button("Delete Matrix after D days").click()
    expect(page.locator("#mine-runs li")).to_have_count(0)
    for answer in ("Items imported: 1. Already here: 0.", "Items imported: 0. Already here: 1."):
        page.set_input_files("#mine-file", download.value.path())
        expect(page.locator("#mine-status")).to_have_text(answer)
    expect(page.locator("#mine-runs li")).to_contain_text(["with your changes"])
