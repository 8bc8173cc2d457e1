"""Fixtures for the browser tests. `visit` is the usual one: `visit("#lexicon=glider")` gives a ready App."""

import contextlib
import functools

import pytest

from e2e.actions import start_again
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
def pool(browser, site, site_url):
    with ContextPool(browser, site, site_url) as pool:
        yield pool


@pytest.fixture(scope="session")
def visiting(pool, site):
    """`with visiting() as visit:` serves the site on a new port. It also takes other files to serve, or an address."""

    @contextlib.contextmanager
    def visiting(files=site, url=None, on_disk=False):
        with (
            contextlib.nullcontext(url) if url else serving(files) as address,
            contextlib.closing(PooledVisitor(pool, address, on_disk)) as visitor,
        ):
            yield visitor

    return visiting


@pytest.fixture
def visit(visiting):
    """Opens pages, and fails the test if one logs an error or calls another host."""
    with visiting() as visitor:
        yield visitor


@pytest.fixture
def visit_on_disk(visiting):
    """As `visit`, but all its tabs share one profile on disk."""
    with visiting(on_disk=True) as visitor:
        yield visitor


@pytest.fixture
def own_browser(browser, site_url, tmp_path):
    """As `visit_on_disk`, in a browser that `own_browser.quit()` closes. Its pages are slower to start."""
    with contextlib.closing(DiskVisitor(browser, site_url, tmp_path / "profile")) as visitor:
        yield visitor


@pytest.fixture(scope="session")
def _shared_page(visiting):
    with visiting() as visitor:
        yield visitor()


@pytest.fixture
def reuse(_shared_page):
    """As `visit`, but it tidies the one desktop page that many tests share, and follows the link there.

    That saves starting a page, but the page has earlier tests' work in its storage, and their modules loaded.
    """
    yield functools.partial(start_again, _shared_page)
    # A board that was left running would slow every later test.
    _shared_page.page.evaluate("document.querySelector('[data-running] #play')?.click()")
    problems, _shared_page.problems[:] = "\n".join(_shared_page.problems), []
    assert not problems


@pytest.fixture
def shared_app(_tidied_for_the_module, reuse):
    """The page of `reuse`, tidied only once for a whole module of short tests."""
    return _tidied_for_the_module


@pytest.fixture(scope="module")
def _tidied_for_the_module(_shared_page):
    return start_again(_shared_page)
