"""The examples in the tutorial and the other Python pages give what those pages say."""

import doctest

import pytest

from paths import PROJECT


@pytest.mark.parametrize(
    ("page", "least"), [("tutorial", 20), ("python", 15), ("lexicon", 3), ("machines", 3), ("arrays", 8)]
)
def test_the_examples_run(page, least, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = doctest.testfile(str(PROJECT / f"docs/{page}.md"), module_relative=False, encoding="utf-8")
    assert result.attempted > least
    assert not result.failed
