"""Whatever the input, nothing but PatternError comes out. PLAYLIFE_FUZZ=5000 sets the examples for each test."""

import base64
import gzip
import io
import json
import os
import warnings
import zipfile
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

import playlife
from paths import DATA
from playlife import PatternError, formats
from playlife.compiler import bounds_checked
from playlife.formats.archive import read_zip
from playlife.formats.links import compact
from playlife.formats.links.patterns import parse_link
from playlife.formats.records.boards import read_record
from playlife.formats.records.exports import read_export
from playlife.formats.standard import scanning
from playlife.formats.standard.tables import as_rule_file
from playlife.rules import parse_rule

fuzz = settings(
    max_examples=int(os.environ.get("PLAYLIFE_FUZZ", "60")),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)


def data(name):
    return json.loads((DATA / name).read_bytes())


VECTORS, STORED = data("read.json") + data("read-more.json"), data("stored.json")
TABLE = "@RULE T\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:rotate4\nvar a={1,2}\n0,a,0,0,2,a\n120002\n"
TREE = "@RULE T\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n5 3 3\n"
RULE_FILES = [TABLE, TABLE.replace("rotate4", "permute"), TREE + "@COLORS\n1 9 9 9\n0 0 0 255 255 255\n"]
RULES = [
    *("B3/S23:T30+1,20", "23/3:K8*+1,6", "B2-a/S12ce:C5,4", "B02/S4V:S9", "345/2/4H:P0,7", "B2/S/C3", "W30"),
    *("R5,C0,M1,S34..58,B34..45,NM:T9,9", "5,34,45,34,58", "MAPARYXfw/3", "Day & Night", "LifeHistory"),
    *(
        "R2,C3,S0,7-12,B8,N#:P9",
        "R1,C3,S4-6,B3,NW12120212A,012L",
        "R1,C2,S1,B0-2,N@40H",
        "B2/S34HSuper:K9*,8",
    ),
    *("g4b2s345", "g3r1b06s0fz", "r5b34t45s34t58", "MAPARYXfwInvestigator", "12_2a_3"),
]
LINKS = [
    *data("links.json").values(),
    *(
        "https://example.org/?rle=bo%242bo$3o!&rule=B36/S23:T8,8",
        "#lexicon=glider&rule=Life",
        "#rle=x=1,y=1%0Ao!",
    ),
]
FORMATS = {
    "RLE": [
        "#CXRLE Pos=-7,12 Gen=99\n#N A\nx = 3, y = 3, rule = /2/40:T9,9\n.A$2.pB$3A!",
        f"x=1,y=1,rule=T\nAB!\n{TABLE}",
    ],
    "macrocell": [
        "[M2]\n#R B3/S23\n#G 7\n.*$..*$***$\n4 0 1 0 1\n5 2 0 0 2\n",
        "[M2]\n#R /2/3\n1 0 1 2 0\n2 1 0 0 1\n",
    ],
    "Life 1.05": ["#Life 1.05\n#D A\n#R 23/36\n#P -1 -1\n.*\n..*\n#P 9 4\n***\n"],
    "Life 1.06": ["#Life 1.06\n0 -1\n1 0\n-1 1\n"],
    "early Life and Xlife": [
        "#Life 1.02\n#R 125/36\n#P 0 0\n.O\n#P 5 0\nOO\n7 7\n",
        "#N A\n#A\n12 7\n#R -3 4\n0 1\n#P 9 9\n *\n\n**\n",
    ],
    "dbLife": ['! "a" (cells 8 length 2 width 16 generation 0)\n1k8h@!\nOO12.OO\n3\n! b\n2O.O\n'],
    "tables": [TABLE.split("\n", 2)[2], TREE.split("\n", 2)[2]],
    "posts": [
        f"[code]{TABLE}[/code] and [code]x = 1, y = 1, rule = T\nAB![/code]",
        "Code: Select all #N A #C b x = 3, y = 3, h = -1, rule = B36/S23, v = 0 bo\\$2bo\\$3z!",
        "`x = 3, y = 3, rule = B3/S23`\n`bo$2bo$3o!`\nor\n```\nbob\nbbo\n```\nxq4_153",
        "x = 3, y = 3, rule = B3/S232o$obo$2o! x = 3, y = 13o!",
        "rule = B36/S23\ntry this: bo$2bo$3o!\nand\n.O\nOO\nhttps://example.org/a.rle",
    ],
    "MCell": [
        "#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n#BOARD 40x30\n#WRAP 1\n#D A\n#L .A$2.aB$\n#L 3A\n"
    ],
    "plaintext": ["!Name: A\n.O\n\n..O\nOOO\n", "\t.*.\n\t..*\n", ". O .\nO O O\n"],
    "apgcode": ["xq4_153", "xp2_31a08zy0123cko", "xs8_33yzw33zz1"],
    "matrix": [
        "grid = [[0, 1],\n [1, 1]]",
        "[[0. 1.]\n [1. 1.]]",
        "0;1\n1;1\n",
        "array([[0, 1]], dtype=uint8)",
    ],
    "vectors": [case["text"] for case in VECTORS if "text" in case],
    "links": LINKS,
}
TOKENS = [
    *"0129-+.,;:*$!#@=&%/[]{}()<>`'\" \t\n\r\0boxyzpAXO_eE²٣ßİ\u017f\u212a\xa0\x85\x1c\u2028\ufeff\ud800",
    *(
        "255",
        "256",
        "257",
        "-1",
        "1e9",
        "nan",
        "null",
        "true",
        "[]",
        "%FF",
        "```\n",
        "\n#P ",
        "\n#R ",
        "\n@TREE\n",
    ),
    *(
        str(2**31),
        str(2**63),
        str(-(2**63)),
        "9" * 18,
        "9" * 77,
        "9" * 100,
        "9" * 3999,
        "9" * 5000,
        "[" * 2000,
    ),
]


@st.composite
def mutated(draw, samples):
    """A valid sample with a few pieces cut, repeated or replaced."""
    sample = draw(st.sampled_from(samples))
    tokens = (
        st.sampled_from(TOKENS) | st.text(max_size=2) if isinstance(sample, str) else st.binary(max_size=4)
    )
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(sample)))
        end = start + draw(st.sampled_from([0, 0, 1, 1, 2, 8, len(sample)]))
        piece = draw(tokens | st.sampled_from([sample[:0], sample[start:end] * 2]))
        sample = sample[:start] + piece + sample[end:]
    return sample


def noisy(samples):
    return st.one_of(
        mutated(samples), mutated(samples), st.lists(st.sampled_from(TOKENS), max_size=12).map("".join)
    )


def zipped(method):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name, text in {"a/小.rle": "x=1,y=1,rule=T\nAB!", "T.rule": TABLE, "U.tree": TREE[14:]}.items():
            archive.writestr(zipfile.ZipInfo(name), text, method)
    return file.getvalue()


ZIPS = [zipped(method) for method in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)]
BINARIES = [
    *(base64.b64decode(case["base64"]) for case in VECTORS if "base64" in case),
    *(gzip.compress(b"bo$2bo$3o!", mtime=0), "x=1,y=1\n3o!".encode("utf-16"), *ZIPS),
    "#N 滑翔机\nx=1,y=1\n3o!".encode("gbk"),
]


def load(source):
    with suppress(PatternError), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)
        playlife.load(source)


@pytest.mark.parametrize("format", FORMATS)
@fuzz
@given(st.data())
def test_damaged_text(format, source):
    load(source.draw(mutated(FORMATS[format])))


@fuzz
@given(st.text() | st.binary() | noisy(["3o!"]) | mutated(BINARIES))
def test_noise_and_damaged_bytes(source):
    load(source)


@fuzz
@given(mutated(ZIPS))
def test_zips(content):
    with suppress(PatternError):
        archive = read_zip(content)
        for path in archive.patterns:
            formats.read(archive.patterns[path], archive.rule_files)


@fuzz
@given(mutated([b"bo$2bo$3o17$40o", b"2.pA$yO3xb"]), st.sampled_from([2, 256]))
def test_the_kernels_stay_inside_their_arrays(items, states):
    with bounds_checked():
        scanning.read(items + b"b" * 200, states, 3, -5)


@fuzz
@given(noisy(RULES))
def test_a_rule_that_is_read_is_read_again_from_its_canonical_form(text):
    try:
        rule = parse_rule(text)
    except PatternError:
        return
    assert parse_rule(str(rule)) == rule


@fuzz
@given(mutated(RULE_FILES))
@example(TREE + "@COLORS\n0 0 0 255 255 2-55\n")
def test_a_rule_file_that_is_read_travels_whole(text):
    try:
        pattern = formats.read("x = 1, y = 1, rule = T\nA!", [text])
    except PatternError:
        return
    for format in ("rle", "mc"):
        assert formats.read(formats.write(pattern, format)) == pattern


@fuzz
@given(mutated(FORMATS["tables"]), noisy(["T.table", "a/T (1).tree.txt"]))
def test_bare_tables(text, name):
    with suppress(PatternError):
        formats.read("x = 1, y = 1, rule = T\nA!", [as_rule_file(text, name)])


@fuzz
@given(noisy(LINKS))
def test_links(text):
    with suppress(PatternError):
        parse_link(text)


@fuzz
@given(noisy([f'{{"view":[0,-3,9,9]}}\n{text}' for text in FORMATS["RLE"] + FORMATS["macrocell"]]))
def test_links_whose_checksum_is_right(payload):
    packed = gzip.compress(payload.encode("utf-8", "surrogatepass"))[10:-8]  # Raw deflate.
    body = compact._spelled(packed)
    with suppress(PatternError):
        parse_link(f"#life1={len(body)}x{compact._checksum(body)}{body}")


@fuzz
@given(noisy([json.dumps(sample.get("record", sample)) for sample in STORED.values()]))
def test_stored_records(text):
    for read in (read_record, read_export):
        with suppress(PatternError):
            read(text.encode("utf-8", "surrogatepass"))
