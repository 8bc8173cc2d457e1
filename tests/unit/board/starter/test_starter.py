"""The page's starter against the board: what it reads, how it runs and looks, and the handover."""

import json
import random
import re
from dataclasses import replace
from urllib.parse import quote

import pytest

from playlife import formats
from playlife.app.messages.lexicon import entry_key, part_of
from playlife.app.messages.view import Resize
from playlife.app.page.starter import parsing
from playlife.app.page.starter.run import Run
from playlife.app.page.starter.strokes import strokes
from playlife.app.site import picker
from playlife.catalogue import lexicon
from playlife.formats.links.patterns import View, parse_link, write_link
from playlife.quadtree import Quadtree
from playlife.rules import parse_rule
from playlife.snapshot import Snapshot

SCREEN = {"width": 390, "height": 664, "ratio": 2, "inset": [110, 8, 220, 8]}
NOISE = [
    *"bo$!0129xy=,#&?+% \nAZ/",
    "%0A",
    "%23",
    "%24",
    "&rule=",
    "&amp;",
    "rule=B2/S",
    "&play",
    "%23r 23/36%0A",
    ":T9,9",
]


def cells_of(seed):
    rows = enumerate(seed.rows)
    return {(seed.x + x, seed.y + y) for y, row in rows for x in range(row.bit_length()) if row >> x & 1}


def listed(cells):
    return {(x, y) for x, y, _ in cells.cells().tolist()}


def drawn(run):
    """The cells that the starter's path covers."""
    cells = set()
    for command, first, second in re.findall(r"([Mmh])(\d+)(?: (\d+))?", strokes(run.board, run.cells)):
        if command == "M":
            x, y = run.board.x, run.board.y + int(second)
        if command == "h":
            cells |= {(x + step, y) for step in range(int(first))}
        x += int(first)
    return cells


def plain_links(rng):
    birth, survival = ("".join(map(str, rng.sample(range(low, 9), rng.randint(1, 3)))) for low in (1, 0))
    rule = rng.choice([f"B{birth}/S{survival}", f"b{birth}s{survival}", f"{survival}/{birth}"])
    cells = Quadtree.from_cells([divmod(at, 30) for at in rng.sample(range(900), rng.randint(1, 90))])
    pattern = Snapshot(
        cells, parse_rule(rule), name=rng.choice(["", "滑翔机 🚀", "A & b!"]), comments=("x = 1, y = 1!",)
    )
    far = replace(pattern, cells=cells.moved(-(10**25), 3), generation=rng.choice([0, 10**20]))
    data = "".join(line for line in formats.write(pattern, "rle").splitlines() if line[0] not in "#x")
    return [
        f"#rle={data}&rule={rule}",
        f"?utm_source=a%20b&rle={data}",
        f"?embed#rle={quote(formats.write(pattern, 'rle'))}&play",
        "#" + write_link(far, rng.choice([None, View(-(10**25), 0, 50, 40)])),
    ]


def assert_read_alike(link, seed):
    found = parse_link(link)
    pattern = found.pattern
    assert (cells_of(seed), seed.rule, seed.generation) == (
        listed(pattern.cells),
        str(pattern.rule),
        pattern.generation,
    ), link
    assert (seed.name, seed.view) == (pattern.name, found.view), link


@pytest.mark.parametrize("number", range(25))
def test_it_reads_a_link_as_the_engine_does_or_not_at_all(number):
    rng = random.Random(number)
    for link in plain_links(rng):
        assert_read_alike(link, parsing.from_link(link))
        for _ in range(60):
            at = rng.randrange(1, len(link))
            changed = (
                link[:at] + quote(rng.choice(NOISE), safe="$!=,#&?+%/;:") + link[at + rng.randint(0, 2) :]
            )
            seed = parsing.from_link(changed)
            if seed is None:
                assert parse_link(changed) is None, changed
            elif seed.rows is not None:
                assert_read_alike(changed, seed)


@pytest.mark.parametrize(
    ("rule", "side"), [("B3/S23:T50,50", 9), ("B03/S23", 9), ("B3/S23H", 9), ("23/3/3", 9), ("B3/S23", 5000)]
)
def test_of_what_it_cannot_play_it_knows_the_name(rule, side):
    pattern = Snapshot(Quadtree.from_cells([(0, 0), (side, side)]), parse_rule(rule), name="Mine")
    seed = parsing.from_link("#" + write_link(pattern))
    assert (seed.name, seed.rows) == ("Mine", None)


def test_every_name_of_every_entry_leads_to_its_cells(tmp_path):
    picker.write(tmp_path)
    parts = {int(path.stem): json.loads(path.read_bytes()) for path in tmp_path.glob("lexicon/parts/*.json")}
    for entry in lexicon.entries():
        for name in (entry.slug, entry.name, *entry.aliases):
            key = entry_key(name)
            (listing,) = (each for each in parts[part_of(key)]["entries"] if key in each["keys"])
            assert listing["slug"] == lexicon.get(name).slug
            if name == entry.slug:
                assert cells_of(parsing.from_rle(listing["cells"])) == listed(entry.pattern.cells)


def test_it_reads_a_stored_board(page):
    page.send("tab", tab="t")
    page.send("open-lexicon", slug="acorn")
    page.go_to("40")
    seed = parsing.from_record(page.send("ask-record")[0]["data"].decode())
    assert (cells_of(seed), seed.generation, seed.slug, seed.view) == (page.cells, 40, "acorn", page.view)


def start_both(page, link, screen):
    page.send("resize", **screen)
    page.send("open-link", link=link, first=True)
    seed = parsing.from_link(link)
    return Run(seed, seed.rows, Resize(**screen))


def window_of(run):
    return (*run.viewport.corner, run.viewport.width, run.viewport.height, (run.viewport.pixels, 0))


@pytest.mark.parametrize("number", range(12))
def test_the_worker_takes_over_with_the_same_cells_in_the_same_pixels(page, number):
    rng = random.Random(number)
    screen = {
        "width": rng.uniform(320, 1500),
        "height": rng.uniform(500, 900),
        "ratio": rng.choice([1, 1.25, 2, 2.625, 3]),
        "inset": [rng.uniform(0, 120) for _ in range(4)],
    }
    run = start_both(page, rng.choice(plain_links(rng)), screen)
    assert page.context.viewport.window[:5] == window_of(run)
    for _ in range(rng.randint(1, 70)):
        run.step()
        run.look()
        run.move_camera(calm=False)
    answers = page.send("take-over", view=run.view, progress=json.loads(json.dumps(run.progress)))
    assert answers[-1] == {"type": "took-over"}
    assert (page.generation, page.population, page.cells) == (run.generation, run.population, drawn(run))
    assert page.context.viewport.window[:5] == window_of(run)


def test_a_worker_that_has_run_ahead_comes_back_and_goes_on_watching(page):
    run = start_both(page, "#rle=bo$2bo$3o!&play", SCREEN)
    page.go_to("500")
    page.send("play")
    while run.generation < 400:
        run.step()
        run.look()
        run.move_camera(calm=False)
    page.send("take-over", view=run.view, progress=run.progress)
    assert (page.generation, page.cells) == (400, drawn(run))
    page.run(10)
    assert page.generation > 500 and all(
        page.context.viewport.cells_in_view.holds(*cell) for cell in page.cells
    )


def test_it_waits_rather_than_lose_a_cell(page):
    run = start_both(page, "#rle=3o$o$bo577$578bo$579bo$577b3o!", SCREEN)
    for _ in range(200):
        run.step()
    assert run.outgrown and 0 < run.generation < 200
    page.send("take-over", view=run.view, progress=run.progress)
    assert page.cells == drawn(run)


@pytest.mark.parametrize("script", ["[[ GPS 5 ]]", "[[ X 9 ZOOM 7 ]]", "[[ AUTOFIT ]]", "[[0, 1]]"])
def test_a_script_moves_the_view_on_from_the_starters_without_a_jump(page, friend, script):
    link = "#rle=" + quote(f"#C {script}\nx = 3, y = 3\nbo$2bo$3o!")
    run, viewport = start_both(page, link, SCREEN), page.context.viewport
    page.send("take-over", view=run.view, progress=run.progress)
    assert viewport.window[:5] == window_of(run)
    with_card = SCREEN | {"inset": [110, 8, 320, 8]}
    page.send("resize", **with_card)
    if "ZOOM" in script:
        assert viewport.window[:5] == window_of(run)
    page.run(2)
    start_both(friend, link, with_card)
    assert viewport.window == friend.context.viewport.window
