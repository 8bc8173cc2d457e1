"""The flying message, with the browser's own fonts."""

from playwright.sync_api import expect

from e2e.actions import hold


def test_bad_messages_are_explained_and_a_good_one_flies(reuse, visit):
    app = reuse("#lexicon=glider")
    page = app.page
    app.button("More").click()
    app.button("Make…").click()
    app.button("Flying message…").click()
    field = page.get_by_role("textbox", name="Message to spell out")
    expect(field).to_be_focused()
    for message, reason in [
        ("", "Type a message"),
        (" \u200b", "Type a message"),
        ("x" * 31, "at most 30"),
        ("a\u0379", "U+0379"),
        ("a\U00050001", "U+50001"),
    ]:
        field.fill(message)
        field.press("Enter")
        expect(page.locator("#banner-problem")).to_contain_text(reason)
    field.fill("Hi Zoë")
    count = page.locator("#banner-count")
    expect(count).to_contain_text("Spaceships")
    ships = int(count.text_content().split()[-1])
    assert ships > 50
    field.press("Enter")
    app.expect(population=9 * ships)
    expect(page.locator("#pattern-name")).to_have_text("Hi Zoë")
    expect(page.locator("#hint")).to_be_hidden()
    for _ in range(4):
        app.button("Step").click()
    app.expect(generation=4, population=9 * ships)
    app.button("Share").click()
    expect(page.locator("#share-url")).not_to_have_value("")
    fragment = page.input_value("#share-url").partition("#")[2]
    assert fragment.startswith("fleet1=") and len(fragment) < 300

    friend = visit.blank("phone")
    release = hold(friend, "**/pyodide.asm.wasm.pack")
    friend.open("#" + fragment, ready=False)
    friend.expect(generation=0, population=9 * ships)
    release()
    friend.wait_until_ready()
    friend.expect(generation=0, population=9 * ships)
    expect(friend.page.locator("#pattern-name")).to_have_text("Hi Zoë")
