"""Fixtures for the browser tests. `visit` is the usual one: `visit("#lexicon=glider")` gives a ready App."""

import contextlib

import pytest

from e2e.context_pool import FLAGS, ContextPool, PooledVisitor
from e2e.support import DiskVisitor, chromium, serving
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
    with chromium(FLAGS) as browser:
        yield browser


@pytest.fixture(scope="session")
def visiting(browser, site, site_url):
    """`with visiting() as visit:` serves the site on a new port. It also takes other files to serve, or an address."""
    pool = ContextPool(browser, site, site_url)

    @contextlib.contextmanager
    def visiting(files=site, url=None):
        with (
            contextlib.nullcontext(url) if url else serving(files) as address,
            contextlib.closing(PooledVisitor(pool, address)) as visitor,
        ):
            yield visitor

    return visiting


@pytest.fixture
def visit(visiting):
    """Opens pages, and fails the test if one logs an error or calls another host."""
    with visiting() as visitor:
        yield visitor


@pytest.fixture
def visit_on_disk(browser, site_url, tmp_path):
    """As `visit`, but all its tabs share one profile on disk. `visit_on_disk.quit()` closes the browser."""
    with contextlib.closing(DiskVisitor(browser, site_url, tmp_path / "profile")) as visitor:
        yield visitor


@pytest.fixture(scope="module")
def shared_app(visiting):
    """One ready page for a whole test module, which saves a page load for each test."""
    with visiting() as visitor:
        yield visitor()
