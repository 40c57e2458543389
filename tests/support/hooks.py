"""A web server on loopback that stands for a chat service or a push service."""

import threading
from contextlib import suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Received:
    path: str
    headers: Message
    body: bytes


class HookServer(ThreadingHTTPServer):
    """Answers with `status` and `headers`. While `dripping`, its answer never ends."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/hook"
        self.status, self.headers, self.dripping = 204, {}, False
        self.requests = []
        self.closed = threading.Event()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.closed.set()
        self.shutdown()
        self.server_close()

    def receive(self, request):
        """The status to answer with."""
        self.requests.append(request)
        return self.status


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server = self.server
        body = self.rfile.read(int(self.headers["Content-Length"]))
        status = server.receive(Received(self.path, self.headers, body))
        with suppress(OSError):
            while server.dripping and not server.closed.wait(0.05):
                self.wfile.write(b"H")
            self.send_response(status)
            for name, value in server.headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass
