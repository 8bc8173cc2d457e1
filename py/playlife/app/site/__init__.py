"""Fetch the runtime, then build or serve the static site. Needs only the standard library."""

from playlife.app.site.builder import build
from playlife.app.site.cache import SiteError
from playlife.app.site.server import serve

__all__ = ["SiteError", "build", "serve"]
