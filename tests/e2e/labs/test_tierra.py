import re

from playwright.sync_api import expect

from playlife.labs.tierra import Soup


def test_parasites_evolve_and_a_soup_is_examined_edited_saved_and_restored(reuse):
    app = reuse()
    page = app.page
    page.click("#tab-labs")
    page.click("#lab-list [data-lab=tierra]")
    expect(page.locator("#tierra-commonest")).to_contain_text("parasites", timeout=60_000)
    app.button("Pause").click()
    expect(app.button("Play Life")).to_be_visible()
    with page.expect_download() as download:
        app.button("Save soup").click()
    saved, desktop = download.value.path(), Soup(3)
    desktop.advance(Soup.loads(saved.read_bytes()).instructions)
    assert Soup.loads(saved.read_bytes()).dumps() == desktop.dumps()

    parasite = next(genotype for genotype in desktop.genotypes() if genotype.parasite)
    page.locator("#tierra-commonest button", has_text=parasite.name).click()
    expect(page.locator(".tierra-listing li")).to_have_count(len(parasite.genome))
    expect(page.locator(".tierra-card")).to_contain_text("differs from its parent")
    expect(page.locator("#tierra-ancestry b").last).to_have_text("0080aaa")

    app.button("Edit this genome").click()
    page.fill("#tierra-source", page.input_value("#tierra-source") + " jump")
    app.button("Inject this genome").click()
    expect(page.locator("#field-mistake")).to_contain_text("“jump” is not an instruction")
    app.button("Reset").click()
    app.expect(generation=0, population=1)
    app.button("Smallest").click()
    expect(page.locator("#tierra-source")).not_to_have_value(re.compile("jump"))
    app.button("Inject this genome").click()
    app.expect(population=11)
    page.set_input_files("#tierra-file", saved)
    app.expect(generation=desktop.instructions, population=desktop.population)
