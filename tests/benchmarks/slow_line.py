"""A slow line in front of a local server. The browser's own throttling is set for a page, and misses its workers."""

import contextlib
import socket
import socketserver
import threading
import time
from urllib.parse import urlsplit

PACKET = 4096  # bytes


class Line(socketserver.ThreadingTCPServer):
    """All connections share its bandwidth, a packet at a time, and each request waits for a round trip."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server_port, megabits, latency):
        super().__init__(("127.0.0.1", 0), Relay)
        self.server_port, self.round_trip = server_port, latency / 1000
        self._seconds_a_byte = 8 / (megabits * 1e6)
        self._free_at, self._lock = 0, threading.Lock()

    def carry(self, size):
        with self._lock:
            # A sleep overshoots a little, which must not count as the line standing idle.
            start = max(self._free_at, time.perf_counter() - PACKET * self._seconds_a_byte)
            self._free_at = arrival = start + size * self._seconds_a_byte
        time.sleep(max(0, arrival - time.perf_counter()))


class Relay(socketserver.BaseRequestHandler):
    def handle(self):
        self.request.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        with (
            socket.create_connection(("127.0.0.1", self.server.server_port)) as server,
            contextlib.suppress(OSError),
        ):
            threading.Thread(target=self._answer, args=[server], daemon=True).start()
            while request := self.request.recv(1 << 16):
                time.sleep(self.server.round_trip)
                server.sendall(request)

    def _answer(self, server):
        with contextlib.suppress(OSError):
            while packet := server.recv(PACKET):
                self.server.carry(len(packet))
                self.request.sendall(packet)


@contextlib.contextmanager
def slow_line(url, megabits, latency):
    """Gives the address of the same site at the far end of such a line."""
    with Line(urlsplit(url).port, megabits, latency) as line:
        threading.Thread(target=line.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{line.server_address[1]}/"
        finally:
            line.shutdown()
