"""Clients that stop halfway, as a phone does when it loses its signal."""

import socket
from contextlib import ExitStack, contextmanager


def opened(port, text):
    client = socket.socket()
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
    client.connect(("127.0.0.1", port))
    client.sendall(text.encode())
    return client


@contextmanager
def stalled(port, token, download, count=100):
    """That many uploads, and as many downloads, each of which has begun."""
    headers = f"HTTP/1.1\r\nHost: localhost\r\nAuthorization: Token {token}\r\n"
    with ExitStack() as clients:
        for _ in range(count):
            clients.enter_context(opened(port, f"POST /api/v1/campaigns/ {headers}Content-Length: 9000\r\n\r\n{{"))
        readers = [clients.enter_context(opened(port, f"GET {download} {headers}\r\n")) for _ in range(count)]
        assert {reader.recv(12) for reader in readers} == {b"HTTP/1.1 200"}
        yield
