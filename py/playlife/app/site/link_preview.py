"""The address of the picture that chat apps show beside a link to the site."""

import html
from urllib.parse import urlsplit

from playlife.app.site.cache import SiteError

PICTURE = "static/share/preview.png"


def with_absolute_url(page: str, address: str) -> str:
    """Put the site's address in front of the picture's path, since most chat apps ignore a relative URL."""
    if not address:
        return page
    parts = urlsplit(address)
    if parts.scheme not in ("http", "https") or not parts.netloc or "?" in address or "#" in address:
        raise SiteError(f"{address} is not a site's address. Give one such as https://example.org/life/.")
    folder = address.removesuffix("index.html").rstrip("/")
    return page.replace(f'content="{PICTURE}"', f'content="{html.escape(folder)}/{PICTURE}"')
