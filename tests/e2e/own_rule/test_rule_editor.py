"""Your own rule in the real page, and the pane that it shares with the console."""

from playwright.sync_api import expect

from e2e.actions import code_field, expect_code, from_menu


def type_over(field, code):
    field.press("ControlOrMeta+a")
    field.page.keyboard.insert_text(code)


def test_a_function_becomes_the_rule_and_a_runaway_costs_nothing(visit):
    app = visit.blank()
    page = app.page
    app.open("#own-rule=highlife")
    field, result = code_field(app, "rule"), page.locator("#own-rule-result")
    expect(field).to_contain_text("(3, 6)")
    expect(page.locator("#rule-name")).to_have_text("Life")
    app.button("Run").click()
    expect(result).to_contain_text("Your function is HighLife: B36/S23.", timeout=30_000)

    type_over(field, "def rule(cell, neighbours): return 2 * cell")
    app.button("Run").click()
    expect(result.get_by_role("img")).to_have_text("000010000")

    runaway = "def rule(cell, neighbours): return sum(iter(int, 1))"
    type_over(field, runaway)
    app.button("Run").click()
    app.button("Stop").click()
    expect(result).to_contain_text("Stopped.")
    app.wait_until_ready()
    expect(page.locator("#rule-name")).to_have_text("HighLife")
    app.button("Undo").click()
    expect(page.locator("#rule-name")).to_have_text("Life")

    from_menu(app, "Python console")
    expect(field).to_be_hidden()
    code_field(app).fill("import time; board.advance(7); time.sleep(1000)")
    app.button("Run").click()
    app.expect(generation=7)
    expect(page.locator("#live-board")).to_be_visible()
    app.button("Stop").click()
    app.wait_until_ready()
    app.expect(generation=0)
    expect(page.locator("#live-board")).to_have_count(0)

    page.locator("#rule-chip").click()
    app.button("Your own rule…").click()
    expect_code(app, runaway, "rule")
