"""The installed app: with no server, and across updates."""

from playwright.sync_api import expect

from e2e.actions import code_field, drag, from_menu, spot
from e2e.support import START_TIMEOUT, serving
from playlife.app.site import builder, offline
from playlife.app.site.archives import under
from playlife.formats.links.labs import write_lab_link

CHANGING = ["static/worker.js", "lexicon/index.json"]
FETCH = "paths => Promise.all(paths.map(async path => (await fetch(path)).text()))"
UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) await new Promise(go => worker.onstatechange = go);
    return worker.state;
}"""
SIZE = "async path => (await (await fetch(path)).arrayBuffer()).byteLength"
STORED = """async name => (await (await caches.open(name)).keys()).map(key => key.url.split("/").at(-2))"""


class Host(dict):
    """A server's files. Once it is down, it drops every connection, even those that are open."""

    down = False

    def __contains__(self, path):
        if self.down:
            raise ConnectionError
        return super().__contains__(path)


def edited(site):
    """A later version, which has dropped a module that the earlier one loads on demand."""
    kept = {path: file for path, file in site.items() if not path.endswith("/playlife.labs.tierra.zip")}
    return offline.make_installable(kept | {path: site[path] + b"\n" for path in CHANGING})


def version(site):
    return offline.VERSION_TAG.search(site["index.html"])[0].decode()


def expect_version(app, site):
    expect(app.page.locator("meta[name=version]")).to_have_attribute("content", version(site))
    assert app.page.evaluate(FETCH, CHANGING) == [site[path].decode() for path in CHANGING]


def expect_stored(app):
    expect(app.page.locator("html")).to_have_attribute("data-offline", "ready", timeout=START_TIMEOUT)


def test_one_visit_is_enough_and_an_update_mixes_nothing(visiting, site):
    host, new = Host(under("life", site)), edited(site)
    new["index.html"] += b'<meta name="added-by-the-host">'
    # Chromium takes any *.localhost for this computer, while the service worker takes it for a public host.
    with serving(host) as url, visiting(url=url.replace("127.0.0.1", "app.localhost") + "life/") as visit:
        old = visit.blank(service_workers="allow")
        old.open("#lexicon=glider")
        expect_stored(old)
        session = old.page.context.new_cdp_session(old.page)
        assert session.send("Page.getAppManifest")["errors"] == []
        (solver,) = (path for path in site if path.endswith(offline.SOLVER))
        stored = old.page.evaluate(STORED, "playlife /life/").count("file")
        assert old.page.evaluate(SIZE, solver) == len(site[solver])
        assert old.page.evaluate(STORED, "playlife /life/").count("file") == stored + 1
        old.page.evaluate("async () => (await caches.open('playlife /other/')).put('file/x', new Response())")
        drag(old, spot(old, 6, 6))
        old.expect(population=6)

        host.update(under("life", new | {CHANGING[1]: site[CHANGING[1]]}))  # an upload that is half done
        assert old.page.evaluate(UPDATE) == "redundant"
        expect_version(old, site)

        host.clear()
        host.update(under("life", new))
        assert old.page.evaluate(UPDATE) == "activated"
        host.down = True
        session.send("Network.clearBrowserCache")
        assert old.page.evaluate(SIZE, solver) == len(site[solver])
        expect_version(old, site)

        fresh = old.another_tab()
        fresh.open("#" + write_lab_link("wolfram", {"rule": 30}))
        fresh.button("Step").click()
        fresh.expect(generation=1, population=3)
        from_menu(fresh, "Python console")
        code_field(fresh).wait_for()
        expect_stored(fresh)
        expect_version(fresh, new)
        fresh.page.goto(fresh.url + "lexicon/pulsar/")  # Its page is not stored, so the app opens the entry.
        expect(fresh.page).to_have_url(fresh.url + "#lexicon=pulsar")
        fresh.wait_until_ready()
        fresh.page.close()
        expect_version(old, site)
        assert old.python("import playlife.labs.tierra as lab; lab.__name__") == "playlife.labs.tierra"

        old.page.reload()
        old.wait_until_ready()
        old.expect(population=6)
        expect_stored(old)
        expect_version(old, new)
        assert old.page.evaluate(STORED, "playlife /life/").count("version") == 1
        assert old.page.evaluate(STORED, "playlife /other/") == ["file"]


def test_a_local_server_comes_first_and_an_embed_installs_nothing(visiting, site):
    """The page here is only the app's own offline script, which saves starting Python each time."""
    script = (builder.PROJECT / "static/offline.js").read_bytes()
    page = b'<meta name="version" content=""><link rel="icon" href="data:,"><script>%s</script>' % script
    small = {path: site[path] for path in (*CHANGING, "static/service-worker.js")}
    first = offline.make_installable(small | {"index.html": page})
    host, second = Host(first), edited(first)
    become_ready = """async () => {
        let registered = false;
        const workers = navigator.serviceWorker, register = workers.register.bind(workers);
        workers.register = (url) => (registered = true) && register(url);
        await (document.documentElement.dataset.engine = "ready");
        return registered;
    }"""
    with visiting(host) as visit:
        app = visit.blank(service_workers="allow")
        app.open("?embed", ready=False)
        assert not app.page.evaluate(become_ready)
        app.open(ready=False)
        assert app.page.evaluate(become_ready)
        expect_stored(app)

        host.update(second)
        app.page.reload()
        expect_version(app, second)
        app.page.evaluate(become_ready)
        expect_stored(app)

        host.update(edited(second) | {"index.html": second["index.html"]})  # the page is from a stale cache
        assert app.page.evaluate(UPDATE) == "redundant"

        host.down = True
        app.page.reload()
        expect_version(app, second)
