import gzip
import io
import re
import runpy
import zipfile

import numpy as np
import pytest

from paths import PACKAGE
from playlife import formats
from playlife.app.board.files.previews import picture
from playlife.quadtree import Quadtree

GLIDER = "bo$2bo$3o!"
RULE = "@RULE Fade\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n1,0,0,0,0,2\n"
FADING = "x = 3, y = 1, rule = Fade\nA.B!"


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, content in files.items():
            archive.writestr(path, content)
    return buffer.getvalue()


def give(page, way, content):
    if way == "open-file":
        return page.send(
            way, name="file.txt", data=content if isinstance(content, bytes) else content.encode()
        )
    return page.send(way, text=content)


def preview(page, path, **fields):
    return page.send("preview", path=path, **fields)[0]


WAYS = pytest.mark.parametrize("way", ["open-file", "open-text", "paste"])


@WAYS
def test_a_rule_file_leaves_the_board_alone_and_serves_later_patterns(page, way):
    page.paste(GLIDER)
    give(page, way, RULE)
    assert page.population == 5
    assert page.said("notice") == ["Added the rule Fade. Patterns can now use it."]
    give(page, way, FADING)
    assert (page.status["rule"], page.population, page.said("error")) == ("Fade", 2, [])


@WAYS
def test_a_refused_pattern_opens_when_its_rule_arrives(page, way):
    page.paste(GLIDER)
    give(page, way, FADING)
    assert "Fade" in page.said("error")[0]
    give(page, way, RULE.replace("Fade", "Other"))
    assert page.population == 5
    give(page, way, RULE)
    assert (page.status["rule"], page.population) == ("Fade", 2)


def test_a_refused_link_opens_when_its_rule_arrives(page):
    page.send("open-link", link="#rle=A.B!&rule=Fade", first=True)
    page.paste(RULE)
    assert (page.status["rule"], page.population) == ("Fade", 2)


def test_a_refused_pattern_does_not_replace_later_work(page):
    page.paste(FADING)
    page.drag(page.at(0, 0))
    page.paste(RULE)
    assert (page.status["rule"], page.population) == ("B3/S23", 1)


def test_a_newer_rule_file_replaces_its_namesake_unless_it_is_broken(page):
    newer = RULE.replace("0,2\n", "0,0\n")
    for text in (RULE, newer, RULE + "nonsense\n"):
        page.paste(text)
    assert [file.strip() for file in page.context.document.rule_files.texts] == [newer.strip()]
    assert "nonsense" in page.said("error")[0]


def test_rule_files_come_end_to_end_and_colours_alone_are_no_rule(page):
    files = [RULE.encode(), b"@RULE WireWorld\n@COLORS\n1 0 0 0\n", RULE.replace("Fade", "淡").encode()]
    page.send("add-rules", sizes=list(map(len, files)), data=b"".join(files))
    assert [file.split()[1] for file in page.context.document.rule_files.texts] == ["Fade", "淡"]


def test_a_zip_with_one_pattern_just_opens(page):
    give(page, "open-file", zipped({"a/fading.rle": FADING, "Fade.rule": RULE, "init.lua": "g = 1"}))
    assert (page.status["name"], page.status["rule"], page.population) == ("fading", "Fade", 2)


@pytest.mark.parametrize("data", [zipped({}), zipped({"run.lua": "g = 1"}), zipped({"a.rle": GLIDER})[:40]])
def test_an_empty_or_broken_zip_leaves_the_board_alone(page, data):
    page.paste(GLIDER)
    assert [answer["type"] for answer in give(page, "open-file", data)] == ["error"]
    assert page.population == 5


def test_a_zip_is_listed_previewed_opened_and_closed(page):
    files = {"a/fading.rle": FADING, "b.txt": "Dear friend, how are you?", "Fade.rule": RULE}
    (listed,) = (m for m in give(page, "open-file", zipped(files)) if m["type"] == "listed")
    assert sorted(listed["paths"]) == ["a/fading.rle", "b.txt"]
    assert [preview(page, "a/fading.rle")[field] for field in ("population", "rule")] == ["2", "Fade"]
    assert (preview(page, "b.txt")["kind"], page.population) == ("refused", 0)
    page.send("open-file", name="fading.rle", path="a/fading.rle")
    assert page.population == 2
    page.send("close-collection")
    assert preview(page, "a/fading.rle")["kind"] == "refused"


def test_a_zip_in_a_folder_unfolds(page):
    data = zipped({"a.rle": GLIDER, "b.rle": "3o!"})
    assert preview(page, "in.zip", data=data)["count"] == 2
    (listed,) = page.send("open-file", name="in.zip", path="in.zip", data=data)
    assert (listed["within"], listed["paths"]) == ("in.zip", ["in.zip/a.rle", "in.zip/b.rle"])
    assert preview(page, "in.zip/b.rle")["population"] == "3"


POST = "A glider, v1.py:\n```\nx = 3, y = 3\nbo$2bo$3o!\n```\nand\n```\n#N Row/3\nx = 3, y = 1\n3o!\n```"


@WAYS
def test_a_post_opens_its_first_pattern_and_lists_them_all(page, way):
    (listed,) = (m for m in give(page, way, POST) if m["type"] == "listed")
    assert listed["paths"] == ["#/1 A glider, v1․py", "#/2 Row∕3"]
    assert (page.population, page.said("notice")) == (
        5,
        ["This is one of 2 patterns. The Patterns tab lists them all."],
    )
    assert [preview(page, path)["population"] for path in listed["paths"]] == ["5", "3"]
    page.send("open-file", name="2 Row∕3", path=listed["paths"][1])
    assert (page.population, page.status["name"]) == (3, "Row/3")


def test_a_post_is_listed_though_its_first_pattern_is_refused(page):
    answers = page.paste(f"{FADING}\n{GLIDER}")
    assert [answer["type"] for answer in answers] == ["listed", "error"]


def test_a_post_in_a_folder_unfolds(page):
    listed, *_ = page.send("open-file", name="a.txt", path="f/a.txt", data=b"xs4_33\nxp2_7")
    assert (listed["within"], listed["paths"]) == ("f/a.txt", ["f/a.txt/1", "f/a.txt/2"])


@pytest.mark.parametrize("way", ["file", "folder", "zip"])
def test_a_bare_table_is_the_rule_that_its_file_names(page, way):
    table = RULE.split("\n", 2)[2].encode()
    page.paste(FADING)
    if way == "folder":
        page.send("add-rules", sizes=[len(table)], names=["Fade.table"], data=table)
    else:
        page.send(
            "open-file",
            name="Fade (1).table",
            data=table if way == "file" else zipped({"a/Fade.table": table}),
        )
    assert (page.status["rule"], page.population) == ("Fade", 2)


def test_a_pasted_table_has_no_name_and_is_no_pattern(page):
    page.paste(RULE.split("\n", 2)[2])
    assert "rule table, not a pattern" in page.said("error")[0]


def test_costly_previews_wait_for_a_pause_or_are_left_out(page):
    middling = ("o$" * 10_000 + "!").encode()
    assert preview(page, "a.gz", data=gzip.compress(middling * 100))["kind"] == "large"
    page.send("play")
    assert preview(page, "a.gz", data=gzip.compress(middling))["kind"] == "busy"
    assert preview(page, "a.rle", data=GLIDER.encode())["kind"] == "pattern"
    page.send("pause")
    assert preview(page, "a.rle", data=middling)["population"] == "10000"


def dots(path):
    runs = (map(int, run) for run in re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)", path))
    return {(x + i, y + j) for x, y, width, height in runs for i in range(width) for j in range(height)}


def test_a_picture_shows_each_cell_when_there_is_room():
    states = np.random.default_rng(1).integers(0, 3, (64, 64))
    assert dots(picture(Quadtree.from_array(states, -9, 70))) == set(
        map(tuple, np.argwhere(states.T).tolist())
    )


@pytest.mark.parametrize("far", [100, 1023, 1024, 5000, 10**30])
def test_a_picture_fits_however_far_apart_the_cells_are(far):
    assert dots(picture(Quadtree.from_cells([(0, 0), (far, far)]))) == {(0, 0), (63, 63)}


def test_folders_come_first_and_search_prefers_names():
    module = runpy.run_path(str(PACKAGE / "app/page/files/paths.py"))  # Its package needs a browser.
    paths = ["P/Guns/b.rle", "P/a.rle", "P/Guns/Old/c.rle", "P/Zoo/gun.rle"]
    assert module["common_folder"](paths) == "P/"
    assert module["contents"](paths, "P/") == [("P/Guns/", 2), ("P/Zoo/", 1), ("P/a.rle", 0)]
    assert module["search"](paths, "GUN rle") == ["P/Zoo/gun.rle", "P/Guns/b.rle", "P/Guns/Old/c.rle"]


@pytest.mark.parametrize(
    ("format", "suffix"), [("rle",) * 2, ("cells",) * 2, ("life106", "lif"), ("mc",) * 2]
)
def test_each_format_is_saved_under_its_usual_suffix(page, format, suffix):
    page.paste(GLIDER)
    (file,) = page.send("save", format=format)
    assert (file["name"], formats.read(file["data"]).cells.population) == (f"pattern.{suffix}", 5)


@pytest.mark.parametrize("format", ["cells", "life106"])
def test_no_format_loses_a_rule_or_a_state_silently(page, format):
    for text in ("x = 3, y = 1, rule = B36/S23\n3o!", "x = 2, y = 1, rule = WireWorld\nAC!"):
        page.paste(text)
        answers = {answer["type"]: answer for answer in page.send("save", format=format)}
        if not answers.keys() & {"notice", "error"}:
            saved = formats.read(answers["file"]["data"])
            assert str(saved.rule) == page.status["rule"]
            assert saved.cells.highest_state == formats.read(text).cells.highest_state


@pytest.mark.parametrize(("way", "fields"), [("open-text", {}), ("paste", {"floating": True})])
def test_every_way_in_uses_the_revised_rule_file(page, way, fields):
    revised = RULE.replace("0,2\n", "0,0\n")
    for text in (RULE, FADING, revised):
        page.paste(text)
    page.send(way, text=FADING, **fields)
    assert page.context.document.rule.file.strip() == revised.strip()
