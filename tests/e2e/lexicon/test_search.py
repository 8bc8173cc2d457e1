"""Choosing a search result that is not a pattern. tests/unit/test_search_queries.py covers what is found."""

from playwright.sync_api import expect

from e2e.actions import hold


def test_each_kind_of_result_opens_in_its_own_way(reuse):
    app = reuse("#lexicon=block")
    page = app.page
    field = page.locator("#picker-search")

    def choose(query, kind):
        page.click("#tab-patterns")
        field.fill(query)
        page.locator(f".picker-topic[name={kind}]").first.click()

    release = hold(app, "**/lexicon/index.json")
    field.fill("gun")
    field.press("Enter")  # Before the index has come. Patterns match too, but less well.
    release()
    expect(page.locator("#entry-name")).to_have_text("gun")

    field.fill("speed of ligth")
    expect(page.locator("#picker-before")).to_contain_text("One cell a generation")
    expect(page.locator(".picker-empty")).to_be_hidden()
    field.press("Enter")
    expect(page.locator("#entry-name")).to_have_text("speed of light")
    app.expect(population=4)
    field.fill("")
    expect(page.locator(".picker-topic")).to_have_count(0)

    choose("high life", "rule")
    expect(page.locator("#rule-name")).to_have_text("HighLife")
    choose("logic gate", "challenge")
    expect(page.locator("#challenge")).to_contain_text("a glider that may or may not come")
    choose("rule 110", "lab")
    expect(page.locator("#lab-title")).to_have_text("Wolfram’s rules")
