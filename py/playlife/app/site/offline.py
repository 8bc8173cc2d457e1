"""Make the site an installable app that opens with no server."""

import hashlib
import json
import re

from playlife.app.site import cache
from playlife.app.site.archives import Files

SERVICE_WORKER = "service-worker.js"  # beside index.html, since it can serve only its own folder
SOLVER = "z3.zip"  # large and seldom needed, so it is stored when first used
# The Lexicon's pages and their files. The app does not need them, and there are thousands.
NOT_STORED = re.compile(r".+/index\.html|pages/.+|sitemap\.xml")
VERSION_TAG = re.compile(rb'(?<=<meta name="version" content=")\w*')
# The PNGs are pictures of favicon.svg. The maskable one has a margin, since a phone may crop it to a circle.
ICONS = (("any", 192), ("any", 512), ("maskable", 512))


def make_installable(site: Files) -> Files:
    """Add the web app manifest, and a service worker that lists the app's files. Call it when the site is complete."""
    site = site | {"manifest.json": _manifest()}
    # Hosts treat files such as .nojekyll and _headers as settings, and do not serve them.
    kept = sorted(path for path in site if path != SERVICE_WORKER and not path.startswith((".", "_")))
    kept = [path for path in kept if not NOT_STORED.fullmatch(path)]
    version = cache.digest_files({path: site[path] for path in kept})
    site["index.html"] = VERSION_TAG.sub(version.encode(), site["index.html"])
    hashes = {path: hashlib.sha256(site[path]).hexdigest()[:16] for path in kept}
    constants = f'const VERSION = "{version}";\nconst FILES = {json.dumps(hashes)};\n'
    constants += f"const ON_FIRST_USE = {json.dumps([path for path in kept if path.endswith(SOLVER)])};\n"
    return site | {SERVICE_WORKER: constants.encode() + site[f"static/{SERVICE_WORKER}"]}


def _manifest() -> bytes:
    icons = [
        {
            "src": f"static/icon-{purpose}-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for purpose, size in ICONS
    ]
    manifest = {
        "name": "Play Life",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#ffffff",
        "theme_color": "#ffffff",
        "icons": icons,
    }
    return json.dumps(manifest).encode()
