"""A teacher writes a lesson without typing a script, and a class opens its link."""

from urllib.parse import quote

from playwright.sync_api import expect

from e2e.actions import drag, from_menu, hold, share, spot


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_lesson_is_made_shared_and_presented(reuse, visit):
    app = reuse("#lexicon=glider")
    page = app.page
    from_menu(app, "Captions and labels")
    page.fill("#caption-field", "<b>Where</b> will it go?")
    app.button("Add a step").click()
    for words, right in (("Nose", 3), ("Slip", -4)):
        page.mouse.click(*spot(app, right, -4))
        page.keyboard.type(words + "\n")
    app.button("Slip").click()
    app.button("Delete the label").click()
    expect(page.locator(".label")).to_have_text(["Nose"])
    drag(app, middle(app.button("Nose")), spot(app, 3, 0), spot(app, 3, 2))
    page.wait_for_function(
        "y => Math.abs(document.querySelector('.label').getBoundingClientRect().y + 11 - y) < 4",
        arg=spot(app, 3, 2)[1],
    )
    app.button("Step").click()
    app.button("Step").click()
    page.fill("#caption-field", "Two steps on")
    app.button("Add a step").click()
    page.get_by_role("checkbox", name="Loop").click()
    expect(page.get_by_label("Loop at 3")).to_be_checked()
    app.expect(population=5)
    present = share(app)
    app.button("Share").click()
    page.select_option("#share-holds", "start")
    expect(page.locator("#share-url")).not_to_have_value(present)
    link = page.input_value("#share-url")
    page.keyboard.press("Escape")

    page.reload()
    app.wait_until_ready()
    expect(page.locator("#caption")).to_have_text("Two steps on")

    app.button("Present").click()
    expect(page.locator(".top-bar")).to_be_hidden()
    page.keyboard.press("ArrowLeft")
    app.expect(generation=0)
    page.mouse.click(*spot(app, 6, 3))
    page.keyboard.press("Escape")
    expect(page.locator(".top-bar")).to_be_visible()
    assert app.population == 5

    pupil = visit(link.removeprefix(app.url).replace("#", "?embed#"), device="phone")
    expect(pupil.page.locator("#caption")).to_have_text("<b>Where</b> will it go?")
    expect(pupil.page.locator(".label")).to_have_text(["Nose"])
    pupil.button("Next").tap()
    pupil.expect(generation=2)
    expect(pupil.page.locator("#caption")).to_have_text("Two steps on")


def test_a_script_rules_a_run_that_began_before_the_engine(visit):
    app = visit.blank()
    release = hold(app, "**/pyodide.asm.wasm*")
    app.open(
        "#rle=" + quote("#C Does it stop? [[ STOP 7 ]]\nx = 3, y = 3\nbo$2bo$3o!") + "&play", ready=False
    )
    app.expect(generation=0, population=5)
    release()
    app.wait_until_ready()
    app.expect(generation=7)
    expect(app.button("Play Life")).to_be_visible()
    expect(app.page.locator("#about")).to_have_text("Does it stop?")


def test_typed_words_are_kept_however_the_editor_is_left(visit_on_disk):
    app = visit_on_disk("#lexicon=glider")
    page, rows = app.page, app.page.locator("#steps textarea")

    def type_in(field, words):
        page.click(field)
        page.keyboard.press("End")
        page.keyboard.type(words)

    def expect_steps(*captions):
        expect(rows).to_have_count(len(captions))
        for row, caption in zip(rows.all(), captions, strict=True):
            expect(row).to_have_value(caption)

    from_menu(app, "Captions and labels")
    type_in("#caption-field", "One")
    app.button("Add a step").click()
    expect_steps("One")
    type_in("#caption-field", "Two words")
    app.button("Step").click()
    app.button("Add a step").click()
    expect_steps("One", "Two words")
    app.button("Step").click()
    type_in("#caption-field", "Done")
    app.button("Done").click()
    from_menu(app, "Captions and labels")
    expect_steps("One", "Two words", "Done")
    expect(page.locator("#caption-field")).to_have_value("")

    app.button("Add a label").click()
    page.keyboard.type("Nose")
    page.keyboard.press("Escape")
    expect(page.locator(".label")).to_have_text(["Nose"])
    rows.first.fill("First")
    app.button("Step").click()
    type_in("#caption-field", "Reload")
    expect_steps("First", "Two words", "Done", "Reload")
    page.reload()
    app.wait_until_ready()
    from_menu(app, "Captions and labels")
    expect_steps("First", "Two words", "Done", "Reload")

    type_in("#caption-field", "Left")
    page.evaluate("location.hash = 'lexicon=block'")
    expect_steps()
    expect(page.locator("#caption-field")).to_have_value("")
    page.go_back()
    expect_steps("First", "Two words", "Done", "Reload", "Left")

    rows.last.fill("")  # Without a caption it would be part of the step before.
    page.keyboard.type("Reload again", delay=20)
    app.button("Done").click()
    from_menu(app, "Captions and labels")
    expect_steps("First", "Two words", "Done", "Reload", "Reload again")

    for close in (lambda: page.keyboard.press("Escape"), lambda: page.click("#tab-learn")):
        page.click("#edit-details")
        type_in("#details-author", "a")
        close()
    page.click("#edit-details")
    expect(page.locator("#details-author")).to_have_value("Richard Guyaa")
