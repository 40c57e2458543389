"""A TCP proxy on loopback that can be cut, as a network is: nothing passes, and nothing says so."""

import socket
import threading
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer


class Proxy(ThreadingTCPServer):
    """What is sent during a cut arrives after it, and so does word that a side has hung up."""

    daemon_threads = True
    request_queue_size = 128

    def __init__(self, target_port):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.port, self.target_port = self.server_address[1], target_port
        self.passable = threading.Event()
        self.join()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.join()
        self.shutdown()
        self.server_close()

    def cut(self):
        self.passable.clear()

    def join(self):
        self.passable.set()

    def in_front_of(self, url):
        return url.replace(f":{self.target_port}/", f":{self.port}/")


class _Relay(BaseRequestHandler):
    def handle(self):
        self.server.passable.wait()
        target = ("127.0.0.1", self.server.target_port)
        with suppress(OSError), socket.create_connection(target) as far:
            back = threading.Thread(target=self._pass_on, args=(far, self.request), daemon=True)
            back.start()
            self._pass_on(self.request, far)
            back.join()

    def _pass_on(self, source, sink):
        with suppress(OSError):
            sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            while data := source.recv(1 << 16):
                self.server.passable.wait()
                sink.sendall(data)
        self.server.passable.wait()
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)
