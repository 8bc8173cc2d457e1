"""Queries as people type them, against the index that the site is built with."""

import json

import pytest

from playlife import challenges
from playlife.app.lab_catalogue import LABS
from playlife.app.page.lexicon.search import Search
from playlife.app.site import archives, builder, picker, search_index
from playlife.catalogue.lexicon.articles.headwords import headwords
from playlife.rules.gallery import EXAMPLES

# Each result, and queries that must show it among the first three.
QUERIES = {
    "glider": "glider | Gliders | gilder | ｇｌｉｄｅｒ | 滑翔机 | what is a glider? | 什么是滑翔机"
    " | c/4d | c/4diagonal",
    "gosper-glider-gun": "gosper gun | gosperglidergun | glider  guns | p30 gun | p30gun | period30 gun"
    " | Ｐ３０　ｇｕｎ | 周期为30的枪 | 30周期 枪 | gun with period 30 | gospers glider gun",
    "sir-robin": "knightship | knight ship | knightships | knigtship | sirrobin | (2,1)c/6 | 马步飞船",
    "lwss": "LWSS | light weight space ship | lightweight spaceships | c/2 space ship | ｃ／２ | c/2飞船 | 2c/4",
    "pulsar": "pulsars | pulser | 脉冲星 | p3 oscillator | period=3 oscilator | 周期3振荡器 | the pulsar pattern",
    "r-pentomino": "rpentomino | R pentomino | r-pentamino",
    "koks-galaxy": "Kok’s galaxy | koks galaxy | galaxy",
    "beehive": "bee hive | bee-hives | 蜂巢",
    "diehard": "die hard | diehrad",
    "block": "xs4_33 | stilllife | 方块",
    "machine:turing-machine": "turing machine | turingmachine | turnig machine | 图灵机",
    "term:gemini": "Gemini | gemni | GEMINI",
    "slow-glider-construction": "slow salvo | slowsalvo | slow salvos | slow-salvo | slow slavo",
    "term:speed-of-light": "speed of light | speedoflight | lightspeed | speed of ligth | 光速"
    " | https://example.org/zh-CN/lexicon/speed-of-light/ | https://example.org/#lexicon=speed-of-light&play",
    "term:replicator": "replicator | replicators | replicater | 复制子",
    "term:highlife": "HighLife | 高生命",
    "term:spaceship": "spaceship | space ship | spaceships | space ships | 飞船",
    "rule:HighLife": "highlife | high life | hihglife | B36/S23 | b36s23 | Ｂ３６／Ｓ２３",
    "rule:Day & Night": "day and night | day&night | day night",
    "rule:Brian's Brain": "brians brain | brian’s brain | brain's brain",
    "rule:WireWorld": "wireworld | wire world",
    "rule:Rule 30": "rule 30 | rule30",
    "rule:Langton's Loops": "langton | langtons loop",
    "lab:wolfram": "wolfram | rule 110 | wolfrm",
    "lab:tierra": "tierra | tiera",
    "lab:own_code": "lenia | python | forest fires | sand pile | 沙堆",
    "lab:chaos": "edge of chaos | 混沌",
    "challenge:not-gate": "logic gate | logic gates | logicgate | NOT gate | 逻辑门",
    "challenge:daily": "daily | daily puzzle | 每日挑战",
}


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    site, static = tmp_path_factory.mktemp("site"), archives.read_folder(builder.PROJECT / "static")
    chinese = json.loads(builder._translations(static))
    picker.write(site, chinese)
    search_index.add_topics(site, chinese, json.loads(static["translations/zh-CN-course.json"]))
    return json.loads((site / "lexicon" / "index.json").read_bytes())


@pytest.fixture(scope="module")
def find(index):
    search = Search(index)
    return lambda query: [
        f"{each['topic']}:{each['slug']}" if "topic" in each else each["slug"]
        for each, _ in search.find(query)
    ]


@pytest.mark.parametrize(
    ("query", "wanted"), [(query, wanted) for wanted, row in QUERIES.items() for query in row.split(" | ")]
)
def test_the_wanted_result_is_among_the_first_three(find, query, wanted):
    assert wanted in find(query)[:3]


@pytest.mark.parametrize(
    ("one", "other"),
    [("period46", "p46"), ("period 46", "P-46"), ("space ship", "spaceships"), ("still life", "stilllifes")],
)
def test_another_spelling_finds_as_much(find, one, other):
    assert set(find(one)) >= set(find(other)) != set()


def test_every_headword_is_found_by_its_name(find):
    for slug, headword in headwords().items():
        if headword.kind in ("term", "alias"):
            meant = headword.targets[0] if len(headword.targets) == 1 else slug
            assert {meant, "term:" + meant} & set(find(headword.name)[:5]), headword.name


def test_every_rule_lab_and_challenge_is_listed(find):
    assert set(find("rules")) >= {"rule:" + name for name in EXAMPLES}
    assert set(find("labs")) >= {"lab:" + name for name in LABS}
    assert set(find("挑战")) >= {"challenge:" + each.slug for each in challenges.entries()}


def test_the_quick_lookup_finds_what_trying_every_listing_finds(index):
    everything = range(len(index["entries"] + index["topics"]))
    quick, naive = Search(index), Search(index)
    naive._containing = lambda _part: list(everything)
    for query in [*" | ".join(QUERIES.values()).split(" | "), "1", "12", "g", "p1"]:
        assert quick.find(query) == naive.find(query), query
