"""The address bar."""

import js


def without_link() -> str:
    """The page's address with no pattern or lab in it. It keeps a language that storage could not."""
    language = js.URLSearchParams.new(js.location.search).get("lang")
    return str(js.location.pathname) + ("?lang=" + js.encodeURIComponent(language) if language else "")


def drop_link() -> None:
    js.engine.attempt(js.history, "replaceState", js.history.state, "", without_link())
