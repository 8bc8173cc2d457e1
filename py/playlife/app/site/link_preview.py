"""The address of the picture that chat apps show beside a link to the site."""

import html
from urllib.parse import urlsplit

from playlife.app.site.cache import SiteError

PICTURE = "static/share/preview.png"


def with_absolute_url(page: str, address: str) -> str:
    """Put the site's address in front of the picture's path, since most chat apps ignore a relative URL."""
    return page.replace(f'content="{PICTURE}"', f'content="{html.escape(site_root(address))}{PICTURE}"')


def site_root(address: str) -> str:
    """The address of the site's folder, ending in a slash. It is empty if no address was given."""
    if not address:
        return ""
    parts = urlsplit(address)
    if parts.scheme not in ("http", "https") or not parts.netloc or "?" in address or "#" in address:
        raise SiteError(f"{address} is not a site's address. Give one such as https://example.org/life/.")
    return address.removesuffix("index.html").rstrip("/") + "/"
