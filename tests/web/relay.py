"""A reverse proxy on loopback that serves under a prefix, and can lose what the server sends."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from urllib.parse import urlsplit

PREFIX = b"/games/war"


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    cut_at = None
    """The next connection on which the server sends these bytes is cut instead."""

    @property
    def address(self):
        return f"http://127.0.0.1:{self.server_address[1]}{PREFIX.decode()}/"


class _Forward(socketserver.BaseRequestHandler):
    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.target) as upstream:
            request = self.request.recv(65536)
            if not request.startswith(b"GET " + PREFIX):
                return self.request.sendall(b"HTTP/1.1 404 Not Found\r\n\r\n")
            upstream.sendall(request.replace(PREFIX, b"", 1))
            threading.Thread(target=self._send_up, args=[upstream], daemon=True).start()
            while data := upstream.recv(65536):
                if self.server.cut_at and self.server.cut_at in data:
                    self.server.cut_at = None
                    break
                self.request.sendall(data)
            self.request.shutdown(socket.SHUT_RDWR)
        return None

    def _send_up(self, upstream):
        with suppress(OSError):
            while data := self.request.recv(65536):
                upstream.sendall(data)


@contextmanager
def relay_to(address):
    with Relay(("127.0.0.1", 0), _Forward) as relay:
        relay.target = ("127.0.0.1", urlsplit(address).port)
        threading.Thread(target=relay.serve_forever, daemon=True).start()
        try:
            yield relay
        finally:
            relay.shutdown()
