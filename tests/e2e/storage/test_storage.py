"""Nothing lost: autosave, tabs, history, My patterns, refused storage and a dying worker."""

import json
import random
import re
import sys

import pytest
from playwright.sync_api import expect

from e2e.actions import board, cells, drag, expect_live_cell_at, expect_running, from_menu, share, spot
from e2e.support import START_TIMEOUT
from paths import DATA
from playlife import formats
from playlife.app.site import archives, builder, runtime

SAMPLES = json.loads((DATA / "stored.json").read_bytes())
EXPECTED = ("mock death", "fatal error")  # in the console, when a worker is made to die
SHELF = """([shelf, entries]) => new Promise((resolve) => {
    indexedDB.open("playlife").onsuccess = ({ target: { result: database } }) => {
        const store = database.transaction(shelf, "readwrite").objectStore(shelf);
        for (const entry of entries) {
            store.put({ ...entry, record: new TextEncoder().encode(JSON.stringify(entry.record)).buffer });
        }
        store.getAll().onsuccess = ({ target }) => {
            database.close();
            resolve(target.result.map((entry) => ({ ...entry, record: null })));
        };
    };
})"""
DARK_SQUARES = """(path) => {
    const side = path.ownerSVGElement.viewBox.baseVal.width;
    const line = [...Array(side).keys()];
    return line.map((y) => line.map((x) => +path.isPointInFill(new DOMPoint(x + 0.5, y + 0.5))));
}"""


def shelf(app, name, *new_entries):
    return app.page.evaluate(SHELF, [name, list(new_entries)])


def expect_stored(app, condition):
    slot = app.page.evaluate("history.state.slot")
    for _ in range(600):
        if any(entry["id"] == slot and condition(entry) for entry in shelf(app, "boards")):
            return
        app.page.wait_for_timeout(50)
    raise AssertionError(shelf(app, "boards"))


def draw(app, right=6.5, down=6.5):
    population = app.population + 1
    app.page.mouse.click(*spot(app, right, down))
    app.expect(population=population)


def draw_and_wait(app, *where):
    draw(app, *where)
    expect_stored(app, lambda entry: entry["population"] == str(app.population))


def reload(app):
    app.page.reload()
    app.wait_until_ready()


def mine(app):
    app.page.get_by_role("tab", name="Mine").click()
    expect(app.button("Save board")).to_be_enabled()


def rows(app, name):
    return app.page.locator(f"#mine-{name} li")


def test_a_duplicated_tab_keeps_its_own_board_and_a_link_spares_both(visit):
    app = visit("#lexicon=block")
    draw_and_wait(app)
    twin = app.another_tab()
    inherited = app.page.evaluate("JSON.stringify([history.state, { ...sessionStorage }])")
    twin.page.add_init_script(f"""if (!history.state) {{
        const [state, session] = {inherited};
        history.replaceState(state, "");
        Object.assign(sessionStorage, session);
    }}""")
    twin.open("#lexicon=block")
    twin.expect(population=5)
    draw(twin, -5.5)
    draw_and_wait(twin, -7.5)
    reload(app)
    app.expect(population=5)
    draw_and_wait(app, 3.5)
    reload(twin)
    twin.expect(population=7)
    twin.page.close()

    app.page.goto("about:blank")
    app.open("#lexicon=pulsar")
    app.expect(population=48)
    expect(app.page.locator("#notice")).to_contain_text("Recent boards")
    mine(app)
    expect(rows(app, "boards")).to_have_count(2)
    rows(app, "boards").filter(has_text="Cells: 6").locator("[name=open]").click()
    app.expect(population=6)


def test_back_and_forward_move_between_patterns_with_their_edits(reuse):
    app = reuse("#lexicon=block")
    draw(app)
    app.open("#lexicon=pulsar")
    app.expect(population=48)
    expect(app.page.locator("#notice")).to_contain_text("Recent boards")
    draw(app, 10.5)
    app.button("blinker").click()
    app.expect(population=3)
    assert app.page.url == app.url
    for move, population in [("back", 49), ("back", 5), ("forward", 49), ("forward", 3)]:
        app.page.evaluate(f"history.{move}()")
        app.expect(population=population)


def test_my_patterns_saves_renames_deletes_exports_and_imports(visit, tmp_path):
    app = visit("#lexicon=glider")
    mine(app)
    status, name = app.page.locator("#mine-status"), '滑翔机 🚀 "<b>{0}'
    app.page.get_by_label("Name for this board").fill("First")
    app.button("Save board").click()
    expect(rows(app, "patterns").locator("[name=open] path")).to_have_attribute(
        "d", "M14 14h12v4h-12zM14 18h4v4h-4zM18 22h4v4h-4z"
    )
    app.button("Rename First").click()
    app.page.get_by_label("New name").fill(name)
    app.page.keyboard.press("Enter")
    app.button(f"Delete {name}").click()
    expect(rows(app, "patterns")).to_have_count(0)
    app.button("Undo delete").click()
    expect(rows(app, "patterns")).to_contain_text(name)
    with app.page.expect_download() as download:
        app.button("Export all").click()
    exported = download.value.path()

    app.page.set_input_files("#mine-file", exported)
    # The deletion made the open board unsaved work, so it was exported too.
    expect(status).to_have_text("Items imported: 0. Already here: 2.")
    app.button(f"Delete {name}").click()
    expect(rows(app, "patterns")).to_have_count(0)
    for content, answer in [
        ("bo$2bo$3o!", "not an export"),
        (json.dumps(SAMPLES["export 1"] | {"version": 5}), "newer version"),
        (json.dumps(SAMPLES["export 1"]), "imported: 1"),
    ]:
        (tmp_path / "in.json").write_text(content)
        app.page.set_input_files("#mine-file", tmp_path / "in.json")
        expect(status).to_contain_text(answer)
    app.page.set_input_files("#mine-file", exported)
    for title, population in [("方块", 4), (name, 5)]:
        rows(app, "patterns").filter(has_text=title).locator("[name=open]").click()
        app.expect(population=population)
        expect(app.page.locator("#pattern-name")).to_have_text(title)


def test_frozen_entries_open_and_newer_ones_are_left_alone(visit):
    app = visit()
    expect_stored(app, bool)
    shelf(app, "boards", SAMPLES["autosave 1"])
    shelf(app, "patterns", SAMPLES["saved pattern 1"], {"id": "new", "version": 2, "time": "2027"})
    mine(app)
    expect(rows(app, "patterns").first).to_contain_text("newer version")
    rows(app, "patterns").locator("[name=open]").click()
    app.expect(population=3)
    rows(app, "boards").locator("[name=open]").click()
    app.expect(generation=4, population=5)

    newer = SAMPLES["autosave 1"] | {"id": app.page.evaluate("history.state.slot"), "version": 2}
    expect_stored(app, bool)
    app.page.goto(app.url + "licences.txt")  # The open board may still store its view.
    shelf(app, "boards", newer)
    app.page.go_back()
    app.wait_until_ready()
    expect(app.page.get_by_role("alert")).to_contain_text("newer version")
    draw_and_wait(app, 0.5, -10.5)
    assert newer | {"record": None} in shelf(app, "boards")


@pytest.mark.parametrize(
    ("refusal", "report"),
    [
        (
            "IDBObjectStore.prototype.put = () => { throw new DOMException('', 'QuotaExceededError'); }",
            "is full",
        ),
        (
            """for (const name of ["indexedDB", "sessionStorage"]) {
                Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError"); } });
            }""",
            "does not allow storage",
        ),
    ],
    ids=["full", "forbidden"],
)
def test_refused_storage_is_reported_and_the_app_goes_on(visit, refusal, report):
    app = visit.blank()
    app.page.add_init_script(refusal)
    app.open("#lexicon=block")
    expect(app.page.get_by_role("alert")).to_contain_text(report)
    draw(app)
    app.button("blinker").click()
    app.expect(population=3)
    app.page.go_back()
    app.expect(population=5)
    mine(app)
    app.button("Save board").click()
    expect(app.page.locator("#mine-status")).to_contain_text(report)


def test_a_dead_worker_is_restarted_with_the_board_and_a_busy_one_is_not(visit):
    app = visit("#rle=2o$2o!")  # With no card to come and go, the board's middle stays in place.
    (first,) = app.page.workers
    first.evaluate("for (const end = Date.now() + 2000; Date.now() < end; );")
    deaths = ["close()", "throw new Error('mock death')", "pyodide._api.fatal_error(new Error('mock death'))"]
    for count, death in enumerate(deaths):
        draw_and_wait(app, 2 * count + 2.5)
        assert count or app.page.workers == [first]
        with app.page.expect_worker():
            app.page.workers[-1].evaluate(f"void setTimeout(() => {{ {death} }})")
        app.wait_until_ready()
        expect(app.page.locator("#notice")).to_contain_text("restarted")
        shared = board(app)
        assert shared.pattern.cells.population == 5 + count
        left, top, width, height = shared.view  # It was stored in whole cells, so the middle may have moved.
        for x, y in cells(shared.pattern):
            expect_live_cell_at(app, spot(app, x + 0.5 - left - width / 2, y + 0.5 - top - height / 2))
    app.button("Play Life").click()
    expect_running(app)
    app.problems[:] = [problem for problem in app.problems if not any(word in problem for word in EXPECTED)]


def test_a_short_link_has_a_qr_code_and_a_long_one_a_warning(reuse, tmp_path, monkeypatch):
    app = reuse("#lexicon=glider")
    app.button("Share").click()
    squares = app.page.locator("#share-squares")
    expect(squares).to_be_visible()
    expect(app.page.locator("#share-long")).to_be_hidden()
    wheel = tmp_path / "segno.zip"
    wheel.write_bytes(archives.write_zip(runtime.fetch(builder.PROJECT / "package.json").segno.files))
    monkeypatch.setattr(sys, "path", [str(wheel), *sys.path])
    code = __import__("segno").make_qr(app.url + "lexicon/glider/", mask=2)
    assert squares.evaluate(DARK_SQUARES) == [list(row) for row in code.matrix_iter()]
    app.page.keyboard.press("Escape")

    chance = random.Random(1)
    soup = "$".join("".join(chance.choices("bo", k=120)) for _ in range(120)) + "!"
    app.open(f"#rle={soup}")
    app.expect(population=soup.count("o"))
    length = len(share(app))
    app.button("Share").click()
    expect(app.page.locator("#share-warning")).to_contain_text(f"{length:,} characters")
    expect(app.page.locator("#share-qr")).to_be_hidden()
    with app.page.expect_download() as download:
        app.button("Download a file").click()
    assert formats.read(download.value.path().read_bytes()).cells.population == soup.count("o")


def test_hiding_saves_at_once_and_a_saved_board_needs_no_timer(visit):
    app = visit.blank()
    app.page.add_init_script("""
        const [set, clear] = [setTimeout, clearTimeout];
        window.timers = new Set();
        window.setTimeout = (action, delay) => {
            if (window.frozen) return 0;
            const timer = set(() => (timers.delete(timer), action()), delay);
            timers.add(timer);
            return timer;
        };
        window.clearTimeout = (timer) => (timers.delete(timer), clear(timer));
    """)
    app.open("#lexicon=block")
    draw_and_wait(app)
    app.page.wait_for_function("timers.size === 0 && (window.frozen = true)")
    draw(app, 3.5)
    app.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect_stored(app, lambda entry: entry["population"] == "6")

    # A hidden tab has no frames.
    app.page.evaluate("""() => {
        window.frozen = false;
        Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"));
    }""")
    chance = random.Random(1)
    soup = "$".join("".join(chance.choices("bo", k=1000)) for _ in range(1000)) + "!"
    app.page.evaluate("text => engine.send(JSON.stringify({ type: 'open-text', text }))", soup)
    app.expect(population=soup.count("o"))
    expect_stored(app, lambda entry: entry["population"] == str(soup.count("o")))


def test_a_worker_that_dies_at_every_first_open_ends_in_an_error(visit):
    app = visit.blank()
    app.page.add_init_script("""
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message, ...rest) {
            if (message.json?.includes('"first"')) this.terminate();
            else post.call(this, message, ...rest);
        };
    """)
    app.open(ready=False)
    expect(app.page.locator("html")).to_have_attribute("data-engine", "failed", timeout=START_TIMEOUT)
    expect(app.button("Retry")).to_be_visible()


def large_soup():
    chance = random.Random(1)
    return "$".join("".join(chance.choices("bo", k=900)) for _ in range(900)) + "!"


def visit_again(app):
    """Close the tab without warning it, and come back in another."""
    successor = app.another_tab()
    app.page.close()
    successor.open()
    return successor


def test_a_drawing_outlasts_random_show_me_and_the_console(visit):
    def show_me():
        app.page.click("#rule-chip")
        app.button("Show me").first.click()

    def assign():
        from_menu(app, "Python console")
        app.page.fill("#console .cm-content", "board = playlife.load('9o!')")
        app.button("Run").click()

    app = visit("#rle=2o$2o!")
    for count, replace in enumerate([app.button("Random").click, show_me, assign], 1):
        app.open(f"#rle={count + 1}o!")
        app.expect(generation=0, population=count + 1)
        draw(app)
        replace()
        expect(app.page.locator("#population")).not_to_have_attribute("data-value", str(count + 2))
        expect(app.page.locator("#notice")).to_contain_text("Recent boards")
    reload(app)
    mine(app)
    for population in (3, 4, 5):
        expect(rows(app, "boards").filter(has_text=f"Cells: {population} ")).to_have_count(1)


def test_an_edit_to_a_running_or_a_large_board_outlasts_the_tab(visit):
    app = visit("#rle=2o$2o!")
    app.button("Play Life").click()
    expect_running(app)
    app.page.keyboard.press("r")
    drag(app, spot(app, 5.5, 5.5), spot(app, 6.5, 6.5))
    app.expect(population=8)
    app = visit_again(app)
    app.expect(population=8)

    soup = large_soup()
    app.page.evaluate("text => engine.send(JSON.stringify({ type: 'open-text', text }))", soup)
    app.expect(population=soup.count("o"))
    app.page.locator("#board").focus()
    for key in (
        "ControlOrMeta+A",
        ">",
        "Enter",
        "Escape",
        "d",
        "k",
        "Enter",
    ):  # Faster than the worker answers.
        app.page.keyboard.press(key)
    app.page.wait_for_function("was => population.dataset.value != was", arg=soup.count("o"))
    edited = app.population
    assert (abs(edited - soup.count("o")), app.generation) == (1, 0)
    visit_again(app).expect(generation=0, population=edited)


def test_a_board_keeps_one_row_over_visits_and_outlasts_the_deletion_of_that_row(visit):
    app = visit("#rle=2o$2o!")
    for right in (3.5, 5.5):
        draw_and_wait(app, right)
        app = visit_again(app)
    draw_and_wait(app, 7.5)
    app.button("blinker").click()
    mine(app)
    expect(rows(app, "boards")).to_have_text([re.compile("Cells: 7 ")])
    rows(app, "boards").locator("[name=open]").click()
    app.expect(population=7)
    rows(app, "boards").locator("[name=delete]").click()
    expect(rows(app, "boards")).to_have_count(0)
    app.open("#lexicon=pulsar")
    expect(rows(app, "boards")).to_have_text([re.compile("Cells: 7 ")])


def test_autosave_tries_again_after_the_database_fails_to_reopen(visit):
    app = visit.blank()
    app.page.add_init_script("""
        const open = IDBFactory.prototype.open;
        IDBFactory.prototype.open = function (...values) {
            if (window.failing) throw new DOMException("Connection lost", "UnknownError");
            const request = open.apply(this, values);
            request.addEventListener("success", () => (window.connection ??= request.result));
            return request;
        };
    """)
    app.open("#rle=2o$2o!")
    app.page.evaluate("connection.close(); window.failing = true")
    draw(app)
    expect(app.page.get_by_role("alert")).to_contain_text("not being kept")
    app.button("blinker").click()
    app.expect(population=3)
    app.page.evaluate("window.failing = false")
    draw_and_wait(app, 0.5, -8.5)
    expect(app.page.locator("#storage-problem")).to_have_text("")
    expect(app.page.locator("#error")).to_be_hidden()
    assert {entry["population"] for entry in shelf(app, "boards") if entry["edited"]} == {"4", "5"}


def test_a_saved_pattern_is_saved_once_updated_and_renamed_in_every_tab(visit):
    app = visit("#rle=2o$2o!")
    mine(app)
    app.page.get_by_label("Name for this board").fill("Farm")
    app.button("Save board").dblclick()
    expect(app.button("Update “Farm”")).to_be_visible()
    app.button("Save board").click()
    expect(app.page.locator("#pattern-name")).to_have_text("Farm")
    draw_and_wait(app)
    reload(app)
    mine(app)
    expect(rows(app, "patterns")).to_have_text([re.compile("Farm.*Cells: 4 ")])
    app.button("Update “Farm”").click()
    expect(rows(app, "patterns")).to_have_text([re.compile("Farm.*Cells: 5 ")])

    other = app.another_tab()
    other.open("#lexicon=glider")
    mine(other)
    other.button("Rename Farm").click()
    other.page.get_by_label("New name").fill("Ranch")
    other.page.keyboard.press("Enter")
    expect(app.button("Update “Ranch”")).to_be_visible()
    expect(rows(app, "patterns")).to_contain_text("Ranch")
    expect(app.page.locator("#pattern-name")).to_have_text("Ranch")
    app.button("Rename Ranch").click()
    app.page.get_by_label("New name").fill("Barn")
    app.page.keyboard.press("Enter")
    expect(app.page.locator("#pattern-name")).to_have_text("Barn")
    app.open("#lexicon=pulsar")
    app.expect(population=48)
    expect(rows(app, "boards")).to_have_count(0)


def test_import_keeps_dates_and_order(visit, tmp_path):
    (entry,) = SAMPLES["export 1"]["patterns"]
    times = {"Old": {"time": "2020-02-03T04:05:06.000Z"}, **{f"Undated {at}": {} for at in range(8)}}
    patterns = [entry | {"name": name} | time for name, time in times.items()]
    (tmp_path / "in.json").write_text(json.dumps(SAMPLES["export 1"] | {"patterns": patterns}))
    app = visit()
    mine(app)
    app.page.set_input_files("#mine-file", tmp_path / "in.json")
    expect(rows(app, "patterns").locator("strong")).to_have_text(list(times)[::-1])
    with app.page.expect_download() as download:
        app.button("Export all").click()
    exported = json.loads(download.value.path().read_bytes())["patterns"]
    assert [each["name"] for each in exported] == list(times)
    assert exported[0]["time"] == times["Old"]["time"]


@pytest.mark.parametrize("way_out", ["skip", "crash"])
def test_the_user_gets_past_a_stored_board_that_hangs_or_kills_the_tab(visit, way_out):
    app = visit("#rle=2o$2o!")
    draw_and_wait(app)
    app.page.add_init_script("""
        const post = Worker.prototype.postMessage;
        Worker.prototype.postMessage = function (message, ...rest) {
            if (!(message.json?.includes('"first"') && message.data)) post.call(this, message, ...rest);
        };
    """)
    app.page.reload()
    expect(app.button("Start without my last board")).to_be_visible(timeout=START_TIMEOUT)
    if way_out == "skip":
        app.button("Start without my last board").click()
        app.wait_until_ready()
    else:
        crashed, app = app, app.another_tab()
        with crashed.page.expect_event("crash"), pytest.raises(Exception, match=r"crash|ERR_ABORTED"):
            crashed.page.goto("chrome://crash")
        app.open()
    app.expect(population=36)
    expect(app.page.get_by_role("alert")).to_contain_text("Recent boards")
    mine(app)
    rows(app, "boards").locator("[name=open]").click()
    app.expect(population=5)


# It is last, because the crash also ends the process that other tests reuse.
def test_a_reload_and_a_crash_bring_the_board_back_paused(visit):
    app = visit("#lexicon=block")
    draw(app)
    drawn = board(app)
    app.page.click("#edit-details")
    app.page.fill("#details-name", "Half typed 🚀")
    reload(app)
    expect(app.page.locator("#pattern-name")).to_have_text("Half typed 🚀")
    assert (cells(board(app).pattern), app.page.url) == (cells(drawn.pattern), app.url)
    app.button("Play Life").click()
    expect_stored(app, lambda entry: entry["generation"] != "0")
    successor = app.another_tab()
    with app.page.expect_event("crash"), pytest.raises(Exception, match=r"crash|ERR_ABORTED"):
        app.page.goto("chrome://crash")
    successor.open()
    assert successor.generation > 0
    expect(successor.button("Play Life")).to_be_visible()
    successor.button("Reset").click()
    successor.expect(generation=0, population=5)
