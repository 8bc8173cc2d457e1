"""The examples in the tutorial and the other Python pages give what those pages say."""

import doctest
import re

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


def test_the_tutorial_on_writing_rules_runs(tmp_path, monkeypatch):
    """Each program is run, and the session that follows it has its text as `code`."""
    monkeypatch.chdir(tmp_path)
    page = (PROJECT / "docs/own-rules.md").read_text(encoding="utf-8")
    names, runner = {}, doctest.DocTestRunner()
    for language, block in re.findall(r"(?s)```(python|pycon)\n(.*?)```", page):
        if language == "python":
            exec(block, names)
            names["code"] = block
        else:
            session = doctest.DocTestParser().get_doctest(block, names, "own-rules.md", None, 0)
            runner.run(session, clear_globs=False)
            names = session.globs
    assert runner.tries > 20
    assert not runner.failures
