"""Fetch the runtime, then build or serve the static site. Needs only the standard library."""

from playlife.site.builder import build
from playlife.site.cache import SiteError
from playlife.site.server import serve

__all__ = ["SiteError", "build", "serve"]
