"""What differs between browsers and devices, as far as it shows without one."""

import importlib.util
import re
import sys
from types import SimpleNamespace

import pytest
from PIL import Image

from paths import PACKAGE, PROJECT
from playlife import formats, memory
from playlife.app.site import SiteError, link_preview
from playlife.formats.links.labs import parse_lab_link, write_lab_link
from playlife.formats.links.patterns import parse_link, write_link

GLIDER = "bo$2bo$3o!"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS {} like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) {}"
ANDROID = "Mozilla/5.0 (Linux; Android 14{}) AppleWebKit/537.36 Chrome/{}.0.0.0 Mobile Safari/537.36"
MAC = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/17.6 Safari/605.1.15"


@pytest.mark.parametrize(
    ("handheld", "gibibytes", "mebibytes"),
    [
        (False, None, 512),
        (False, 32, 512),
        (False, 2, 256),
        (True, None, 128),
        (True, 8, 256),
        (True, 0.5, 64),
    ],
)
def test_the_memory_budget_suits_the_device(handheld, gibibytes, mebibytes):
    assert memory.budget_for(handheld, gibibytes) == mebibytes * 2**20


@pytest.mark.parametrize(
    ("handheld", "gibibytes", "cores", "workers"),
    [
        (False, 8, 12, 12),
        (False, None, 32, 8),
        (True, None, 6, 2),
        (True, 8, 8, 4),
        (True, 1, 8, 1),
        (False, 8, None, 1),
    ],
)
def test_a_soup_search_has_a_worker_for_each_core_that_memory_allows(handheld, gibibytes, cores, workers):
    assert memory.searchers_for(handheld, gibibytes, cores) == workers


@pytest.mark.parametrize(
    ("agent", "touch_points", "inside_an_app", "picks_folders"),
    [
        (MAC, 0, False, True),
        (MAC, 5, False, False),
        (IPHONE.format("18_3_1", "Version/18.3 Mobile/15E148 Safari/604.1"), 5, False, False),
        (IPHONE.format("18_6", "Version/26.0 Mobile/15E148 Safari/604.1"), 5, False, True),
        (IPHONE.format("18_4", "CriOS/135.0 Mobile/15E148 Safari/604.1"), 5, False, True),
        (IPHONE.format("17_5", "Mobile/15E148"), 5, True, False),
        (ANDROID.format("", 131), 5, False, False),
        (ANDROID.format("", 132), 5, False, True),
        (ANDROID.format("; wv", 140), 5, True, False),
    ],
)
def test_a_browser_is_known_by_its_user_agent(monkeypatch, agent, touch_points, inside_an_app, picks_folders):
    navigator = SimpleNamespace(userAgent=agent, maxTouchPoints=touch_points)
    js = SimpleNamespace(navigator=navigator, matchMedia=lambda _: SimpleNamespace(matches=False))
    monkeypatch.setitem(sys.modules, "js", js)
    spec = importlib.util.spec_from_file_location("device", PACKAGE / "app/page/shell/device.py")
    spec.loader.exec_module(device := importlib.util.module_from_spec(spec))
    assert (device.is_inside_an_app(), device.picks_folders()) == (inside_an_app, picks_folders)


def test_user_select_always_has_its_prefix():
    styles = "".join(path.read_text(encoding="utf-8") for path in PROJECT.glob("static/**/*.css"))
    assert (
        re.findall(r"-webkit-user-select: (\w+)", styles) == re.findall(r"\suser-select: (\w+)", styles) != []
    )


@pytest.mark.parametrize("ending", ["&play", "&amp;play", "&play。"])
def test_play_changes_nothing_that_a_link_holds(ending):
    compact = write_link(formats.read(GLIDER))
    for fragment in (compact, f"rle={GLIDER}", f"rle={GLIDER}&rule=B36/S23"):
        plain, playing = (parse_link(f"#{fragment}{end}").pattern for end in ("", ending))
        assert formats.write(playing, "rle") == formats.write(plain, "rle")
    assert parse_link(f"#lexicon=glider{ending}").slug == "glider"
    assert parse_lab_link(f"#{write_lab_link('wolfram', {'rule': 30})}{ending}") == ("wolfram", {"rule": 30})


@pytest.mark.parametrize("ending", ["", "/", "/index.html"])
def test_the_preview_names_its_picture_in_full(ending):
    tags = (PROJECT / "static/share/preview.html").read_text(encoding="utf-8")
    page = link_preview.with_absolute_url(tags, f"https://example.org/life{ending}")
    found = dict(re.findall(r'property="og:([\w:]+)" content="(.*?)"', page))
    assert found["image"] == f"https://example.org/life/{link_preview.PICTURE}"
    picture = Image.open(PROJECT / link_preview.PICTURE)
    picture.load()
    assert picture.size == (int(found["image:width"]), int(found["image:height"]))


@pytest.mark.parametrize(
    "address", ["example.org", "ftp://example.org/", "https://example.org/#lexicon=glider"]
)
def test_a_bad_address_is_refused(address):
    with pytest.raises(SiteError, match="is not a site's address"):
        link_preview.with_absolute_url("", address)
