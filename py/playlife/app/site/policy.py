"""The page's Content-Security-Policy, as a meta tag, since a static host may send no headers of ours."""

import base64
import hashlib
import re

CHARSET_TAG = '<meta charset="utf-8">'
POLICY = {
    "default-src": "'none'",
    # PyScript calls Function() as it starts, and that also allows WebAssembly. Blobs hold unpacked files.
    "script-src": "'self' 'unsafe-eval' blob:",
    "style-src": "'self'",
    "img-src": "'self' data:",  # the tools' cursors
    "connect-src": "'self' blob:",
    "worker-src": "'self'",
    "manifest-src": "'self'",
    "base-uri": "'none'",
    "form-action": "'none'",
}


def protect(html: str) -> str:
    """The page with its policy, which allows exactly the inline scripts and styles that it has now."""
    html = html.replace("\r\n", "\n")  # as a browser does before it takes a hash
    sources = dict(POLICY)
    for tag, content in re.findall(r"<(script|style)>(.*?)</\1>", html, re.S):
        digest = base64.b64encode(hashlib.sha256(content.encode()).digest()).decode()
        sources[f"{tag}-src"] += f" 'sha256-{digest}'"
    policy = "; ".join(f"{directive} {allowed}" for directive, allowed in sources.items())
    head, body = html.split(CHARSET_TAG, 1)
    return f'{head}{CHARSET_TAG}\n<meta http-equiv="Content-Security-Policy" content="{policy}">{body}'
