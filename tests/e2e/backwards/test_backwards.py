"""Run backwards and Search a box, with the solver in the real worker."""

import base64
import io

from PIL import Image
from playwright.sync_api import expect

import playlife

DROP = """async (png) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([Uint8Array.from(atob(png), (c) => c.charCodeAt())], "a.png", {type: "image/png"}));
  document.querySelector("#board").dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


def test_from_go_to_through_a_word_and_a_picture_to_a_box(reuse):
    app = reuse("#lexicon=acorn")
    page, said = app.page, app.page.locator("#solving-said")
    assert not app.python("import sys; 'z3' in sys.modules")
    page.click("#generation-button")
    page.fill("#go-to-text", "-1")
    page.press("#go-to-text", "Enter")
    app.button("Search for cells that become it…").click()
    expect(said).to_contain_text("Found cells", timeout=30_000)
    assert playlife.read(page.input_value("#solving-link")).after(1) == playlife.read("acorn")
    app.expect(population=7)

    page.select_option("#past-source", "word")
    page.fill("#past-word", "Hi")
    expect(page.locator("#past-target figcaption")).to_contain_text("×")
    page.fill("#past-generations", "1.5")
    app.button("Find a past").click()
    expect(page.locator("label:has(#past-generations) + p")).to_contain_text("“Generations back” needs")
    page.fill("#past-generations", "６")
    app.button("Find a past").click()
    page.click("#solving-cancel")
    expect(said).to_contain_text("The search was cancelled.")

    png = io.BytesIO()
    Image.new("L", (7, 2)).save(png, "PNG")
    page.evaluate(DROP, base64.b64encode(png.getvalue()).decode())
    expect(page.locator("#past-target figcaption")).to_have_text("7 × 2")
    page.fill("#past-generations", "1")
    app.button("Find a past").click()
    expect(said).to_contain_text("Found cells", timeout=30_000)
    stale = page.locator("#solving-stale")
    page.check("#past-inverted")
    expect(stale).to_contain_text("the settings have changed")
    expect(page.locator("#solving-link")).to_be_hidden()
    page.uncheck("#past-inverted")
    expect(stale).to_be_hidden()
    page.goto(page.input_value("#solving-link"))
    app.expect(generation=1, population=14)

    app.button("Clear").click()
    page.click("#search-box summary")
    app.button("Search the box").click()
    expect(said).to_contain_text("Select a box")
    app.button("Select").click()
    page.mouse.move(300, 300)
    page.mouse.down()
    page.mouse.move(500, 450)
    page.mouse.up()
    app.button("Search the box").click()
    expect(said).to_contain_text("Result 1.", timeout=30_000)
    page.click("#solving-next")
    expect(said).to_contain_text("Result 2.", timeout=30_000)
    page.select_option("#box-kind", "oscillator")
    page.fill("#box-period", "2")
    expect(page.locator("#solving-place")).to_be_hidden()
    page.click("#solving-next")
    expect(said).to_contain_text("Result 1.", timeout=30_000)
    expect(page.locator("#solving-subject")).to_have_text("An oscillator")
    page.click("#solving-place")
    app.expect(population=int(said.text_content().split()[-1].strip(".")))
