import json

from playwright.sync_api import expect

from paths import PROJECT

STORED = (PROJECT / "tests/data/teaching-v1.json").read_text(encoding="utf-8")


def open_learn(app, section):
    if not app.page.locator("#tab-learn").is_visible():
        app.page.click("#toggle-panel")
    app.page.click("#tab-learn")
    app.page.click(f"#{section} summary")


def test_a_teacher_writes_and_shares_a_set_and_checks_an_answer(visit):
    teacher = visit("#rle=3o!")
    page = teacher.page
    page.evaluate("text => localStorage.setItem('playlife-teaching', text)", STORED)
    open_learn(teacher, "teaching-write")
    expect(page.locator("#teaching-set-title")).to_have_value("Week 1 🙂")
    page.click("#teaching-new")
    page.fill("#teaching-title", "<b>End it</b>")
    page.fill("#teaching-task", "Make the blinker die.")
    page.click("#teaching-region")
    page.focus("#board")
    page.keyboard.press("Control+a")
    page.click("#teaching-marked")
    expect(page.locator("#teaching-region")).to_have_text("3 × 1. Change…")
    page.click("#teaching-save")
    expect(page.locator("#answer-back")).to_be_visible()
    page.click("#teaching-share")
    expect(page.locator("#teaching-said")).to_have_text(
        "Solve “<b>End it</b>” once before you share the set."
    )

    def solve(app):
        area = app.page.locator("#clear-view").bounding_box()
        app.page.mouse.click(area["x"] + area["width"] / 2, area["y"] + area["height"] / 2)
        app.expect(population=2)
        app.page.click("#play")

    solve(teacher)
    expect(page.locator("#teaching-list small")).to_have_text(["Ready to share"] * 2)
    page.click("#teaching-list li:last-child [value=up]")
    page.click("#teaching-list li:last-child [value=delete]")
    page.click("#teaching-restore")
    stored = json.loads(page.evaluate("localStorage.getItem('playlife-teaching')"))
    assert stored["challenges"][1] == json.loads(STORED)["challenges"][0]
    page.click("#teaching-share")
    expect(page.locator("#teaching-link")).to_be_visible()

    pupil = visit(page.input_value("#teaching-link"))
    expect(pupil.page.locator("#answer-share")).to_be_visible()
    solve(pupil)
    pupil.page.click("#answer-share")
    pupil.page.fill("#answer-name", "李雷 🙂")
    pupil.page.keyboard.press("Enter")
    expect(pupil.page.locator("#answer-link")).to_be_visible()
    answer = pupil.page.input_value("#answer-link")

    page.click("#teaching-class summary")
    page.fill("#teaching-pasted", f"Here you are: {answer}, thanks!")
    page.click("#teaching-judge")
    expect(page.locator("#teaching-class-said")).to_have_text("Answers: 1. Solved: 1.")
    with page.expect_download() as download:
        page.click("#teaching-csv")
    assert "李雷 🙂,<b>End it</b>," in download.value.path().read_text(encoding="utf-8-sig")
    teacher.open(answer)
    expect(page.locator("#answer-from")).to_have_text("Answer from 李雷 🙂.")

    page.click("#tab-mine")
    with page.expect_download() as download:
        page.click("#mine-export")
    pupil.page.keyboard.press("Escape")
    pupil.page.click("#tab-mine")
    expect(pupil.page.locator("#mine-import")).to_be_enabled()
    pupil.page.set_input_files("#mine-file", download.value.path())
    expect(pupil.page.get_by_text("Items imported")).to_be_visible()
    assert json.loads(pupil.page.evaluate("localStorage.getItem('playlife-teaching')")) == stored
