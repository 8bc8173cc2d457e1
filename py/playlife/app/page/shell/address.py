"""The address bar."""

import js


def of_page() -> str:
    """Return the page's whole URL up to any `?` or `#`. A link to share starts with it."""
    return str(js.location.origin) + str(js.location.pathname)


def without_link() -> str:
    """Return the page's URL without a pattern or lab. `?lang=` is kept, in case storage could not save it."""
    language = js.URLSearchParams.new(js.location.search).get("lang")
    return str(js.location.pathname) + ("?lang=" + js.encodeURIComponent(language) if language else "")


def drop_link() -> None:
    js.engine.attempt(js.history, "replaceState", js.history.state, "", without_link())
