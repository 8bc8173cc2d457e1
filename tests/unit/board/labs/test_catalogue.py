import sys

from paths import PROJECT
from playlife.app.board.labs import classic
from playlife.app.lab_catalogue import LABS, LabEntry, Thumbnail
from playlife.app.site import lab_list, lab_pictures
from playlife.formats.links.labs import write_lab_link


def test_one_entry_gives_a_lab_its_link_its_row_and_its_picture(page, monkeypatch):
    monkeypatch.setitem(sys.modules, "playlife.app.board.labs.ants", classic)
    page.paste("#" + write_lab_link("ants", {}))
    assert page.said("error") == ["This version of Play Life has no lab called “ants”."]

    monkeypatch.setitem(LABS, "ants", LabEntry("Ants & trails", "They walk.", Thumbnail({}, 1)))
    page.paste("#" + write_lab_link("ants", {}))
    assert page.status["lab"] == "ants"
    html = lab_list.insert((PROJECT / "static/labs/labs.html").read_text(encoding="utf-8"))
    assert html.count("<button data-lab=") == len(LABS)
    assert '<button data-lab="ants"' in html and "<strong>Ants &amp; trails</strong>" in html
    assert lab_pictures.draw("ants").startswith(b"\x89PNG")
