"""A famous machine's link, in the real page."""

from e2e.actions import share


def test_a_machine_is_fetched_alone_and_survives_a_reload(visit):
    app = visit("#machine=spacefiller")
    app.expect(generation=0, population=200)
    fetched = [url.rpartition("/")[2] for url in app.requested]
    of_machines = [name for name in fetched if "machines" in name]
    assert of_machines == ["playlife.catalogue.machines.zip", "playlife.catalogue.machines.spacefiller.zip"]
    app.page.reload()
    app.wait_until_ready()
    assert share(app) == app.url + "machines/spacefiller/"
