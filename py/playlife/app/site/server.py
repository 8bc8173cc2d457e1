"""Serve the built site on loopback. It is held in memory, so no other file can be reached."""

import contextlib
import errno
import os
import socketserver
import sys
import threading
import webbrowser
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import PurePosixPath
from typing import Any
from urllib.parse import quote, unquote

from playlife.app.local_port import DEFAULT_PORT
from playlife.app.site import builder, cache
from playlife.app.site.archives import Files
from playlife.app.site.cache import SiteError

# Not `mimetypes`: on Windows it reads the registry, which often calls JavaScript plain text.
COMPRESSIBLE_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".mjs": "text/javascript; charset=utf-8",
    ".svg": "image/svg+xml",
    ".txt": "text/plain; charset=utf-8",
    ".wasm": "application/wasm",
    ".xml": "application/xml",
}
TYPES = COMPRESSIBLE_TYPES | {".png": "image/png", ".zip": "application/zip"}


class Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would share a port that is in use
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port: int) -> None:
        self.site: Files = {}
        super().__init__(("127.0.0.1", port), Handler)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_address[1]}/"

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):  # a tab closed in mid-download
            super().handle_error(request, client_address)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def do_GET(self) -> None:
        self.wfile.write(self._send_headers())

    def do_HEAD(self) -> None:
        self._send_headers()

    def _send_headers(self) -> bytes:
        """Send the headers for the requested file, and return the body that goes with them."""
        path = unquote(self.path.partition("?")[0]).removeprefix("/")
        if not path or path.endswith("/"):
            path += "index.html"
        if f"{path}/index.html" in self.server.site:
            # A page's relative links work only if its address ends in a slash.
            self.send_response(HTTPStatus.FOUND)
            self.send_header("Location", f"/{quote(path)}/")
            self.send_header("Content-Length", "0")
            self.end_headers()
            return b""
        if path not in self.server.site:
            self.send_error(HTTPStatus.NOT_FOUND)
            return b""
        body, suffix = self.server.site[path], PurePosixPath(path).suffix
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", TYPES.get(suffix, "application/octet-stream"))
        versioned = path.startswith("runtime/")
        self.send_header("Cache-Control", "max-age=31536000, immutable" if versioned else "no-cache")
        self.send_header("Vary", "Accept-Encoding")
        if suffix in COMPRESSIBLE_TYPES and "gzip" in self.headers.get("Accept-Encoding", ""):
            body = cache.compressed(body)
            self.send_header("Content-Encoding", "gzip")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        return body

    def log_message(self, format: str, *args: Any) -> None:
        """Log nothing, since a URL can hold a whole pattern."""


def listen(port: int | None) -> Server:
    """Listen on the given port. With None, use the default port if it is free, and otherwise any free one."""
    if port is None:
        try:
            return Server(DEFAULT_PORT)
        except OSError:
            return Server(0)
    if not 0 <= port <= 65535:
        raise SiteError(f"There is no port {port}. Choose one from 1 to 65535.")
    try:
        return Server(port)
    except OSError as error:
        problem = "is in use" if error.errno == errno.EADDRINUSE else f"is not available ({error.strerror})"
        raise SiteError(f"Port {port} {problem}. Choose another with --port.") from error


def serve(port: int | None = None, open_browser: bool = True) -> None:
    """Build the site and serve it until Ctrl-C."""
    with listen(port) as server:
        server.site = builder.assemble()
        with contextlib.suppress(KeyboardInterrupt):
            print(f"Play Life is at {server.url} (Ctrl-C stops it)", flush=True)
            if open_browser:
                # Some browsers do not return until they are closed.
                threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
            server.serve_forever()
