"""Make the site an installable app that opens with no server."""

import hashlib
import json
import re

from playlife.app.site import app_icon, cache
from playlife.app.site.archives import Files

SERVICE_WORKER = "service-worker.js"  # beside index.html, since it can serve only its own folder
VERSION_TAG = re.compile(rb'(?<=<meta name="version" content=")\w*')
ICONS = (("any", 192), ("any", 512), ("maskable", 512))


def finish(site: Files) -> Files:
    """Add the app's manifest and icons, and a service worker that knows every file. Call it last."""
    site = site | _app(site["static/favicon.svg"])
    # Hosts keep names such as .nojekyll and _headers to themselves.
    kept = sorted(path for path in site if path != SERVICE_WORKER and not path.startswith((".", "_")))
    version = cache.digest(*(part for path in kept for part in (path.encode(), site[path])))
    site["index.html"] = VERSION_TAG.sub(version.encode(), site["index.html"])
    hashes = {path: hashlib.sha256(site[path]).hexdigest()[:16] for path in kept}
    constants = f'const VERSION = "{version}";\nconst FILES = {json.dumps(hashes)};\n'
    return site | {SERVICE_WORKER: constants.encode() + site[f"static/{SERVICE_WORKER}"]}


def _app(favicon: bytes) -> Files:
    files, icons = {}, []
    for purpose, size in ICONS:
        path = f"static/icon-{purpose}-{size}.png"
        files[path] = app_icon.draw(favicon, size, purpose == "maskable")
        icons.append({"src": path, "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose})
    manifest = {
        "name": "Play Life",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": "#ffffff",
        "theme_color": "#ffffff",
        "icons": icons,
    }
    return files | {"manifest.json": json.dumps(manifest).encode()}
