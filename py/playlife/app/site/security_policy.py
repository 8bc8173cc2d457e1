"""The page's Content-Security-Policy, as a meta tag, because a static host may not let us set headers."""

import base64
import hashlib
import re

CHARSET_TAG = '<meta charset="utf-8">'
POLICY = {
    "default-src": "'none'",
    # PyScript and WebAssembly need 'unsafe-eval'. Scripts that the page decompresses are loaded from blobs.
    "script-src": "'self' 'unsafe-eval' blob:",
    "style-src": "'self'",
    "img-src": "'self' data:",  # the tools' cursors
    "connect-src": "'self' blob:",
    "worker-src": "'self'",
    "manifest-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
}


def add_to(html: str) -> str:
    """Add the policy to a page. It allows only the inline scripts and styles that the page already has."""
    html = html.replace("\r\n", "\n")  # as a browser does before it takes a hash
    sources = dict(POLICY)
    for tag, content in re.findall(r"<(script|style)>(.*?)</\1>", html, re.S):
        digest = base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()
        sources[f"{tag}-src"] += f" 'sha256-{digest}'"
    policy = "; ".join(f"{directive} {allowed}" for directive, allowed in sources.items())
    head, body = html.split(CHARSET_TAG, 1)
    return f'{head}{CHARSET_TAG}\n<meta http-equiv="Content-Security-Policy" content="{policy}">{body}'
