"""Fixtures for the browser tests. `visit` is the usual one: `visit("#lexicon=glider")` gives a ready App."""

import contextlib

import pytest

from e2e.support import SHORT_VISITS, DiskVisitor, Visitor, chromium, serving
from playlife.app.site.builder import assemble


@pytest.fixture(scope="session")
def site():
    """The built site's files, by path."""
    return assemble()


@pytest.fixture(scope="session")
def site_url(site):
    with serving(site) as url:
        yield url


@pytest.fixture(scope="session")
def browser():
    with chromium(SHORT_VISITS) as browser:
        yield browser


@pytest.fixture
def visit(browser, site_url):
    """Opens pages, and fails the test if one logs an error or calls another host."""
    with contextlib.closing(Visitor(browser, site_url)) as visitor:
        yield visitor


@pytest.fixture
def visit_on_disk(browser, site_url, tmp_path):
    """As `visit`, but all its tabs share one profile on disk. `visit_on_disk.quit()` closes the browser."""
    with contextlib.closing(DiskVisitor(browser, site_url, tmp_path / "profile")) as visitor:
        yield visitor


@pytest.fixture(scope="module")
def shared_app(browser, site_url):
    """One ready page for a whole test module, which saves a page load for each test."""
    with contextlib.closing(Visitor(browser, site_url)) as visitor:
        yield visitor()
