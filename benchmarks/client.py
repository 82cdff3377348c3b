"""A member with an open page, who does what the page's scripts do."""

import gzip
import json
import re
import secrets
from http.client import HTTPConnection
from typing import Any
from urllib.parse import urlencode

CSRF = "c" * 32


class Client:
    def __init__(self, port: int, session: str, token: str) -> None:
        self.connection = HTTPConnection("127.0.0.1", port, timeout=600)
        self.cookies = {"sessionid": session, "csrftoken": CSRF}
        self.token = token
        self.transferred = 0
        self.is_closed = False

    def request(self, method: str, path: str, body: bytes | None = None, **headers: str) -> tuple[int, bytes]:
        sent = {name.replace("_", "-"): value for name, value in headers.items()}
        sent |= {"Accept-Encoding": "gzip", "Cookie": "; ".join(map("=".join, self.cookies.items()))}
        try:
            self.connection.request(method, path, body, sent)
            self.reply = self.connection.getresponse()
        except ConnectionError:  # the server has closed an idle connection
            if self.is_closed:
                raise
            self.connection.close()
            self.connection.request(method, path, body, sent)
            self.reply = self.connection.getresponse()
        raw = self.reply.read()
        self.transferred += len(raw)
        self.cookies |= dict(
            re.findall(r"^(\w+)=([^;]*)", "\n".join(self.reply.headers.get_all("Set-Cookie", [])), re.M)
        )
        content = gzip.decompress(raw) if self.reply.getheader("Content-Encoding") == "gzip" else raw
        if self.reply.status >= 300:
            raise RuntimeError(f"{method} {path}: {self.reply.status} {content[:300]!r}")
        return self.reply.status, content

    def get(self, path: str) -> bytes:
        return self.request("GET", path)[1]

    def redraw(self, path: str, shown: bytes = b"") -> bytes:
        """`shown` is the page as it was last drawn."""
        game = {"X_Game": found[1].decode()} if (found := re.search(rb'data-game="(\w+)"', shown)) else {}
        return self.request("GET", path, HX_Request="true", X_Redraw="true", **game)[1]

    def api(self, path: str, body: Any = None) -> Any:
        data = body if isinstance(body, bytes | None) else json.dumps(body).encode()
        method = "GET" if body is None else "POST"
        return json.loads(self.request(method, f"/api/v1/{path}", data, Authorization=f"Token {self.token}")[1])

    def submit(self, path: str, page: str, **fields: Any) -> bytes:
        """Sends a command from `page`, and returns the page that it leads to."""
        form = urlencode(fields | {"csrfmiddlewaretoken": CSRF, "nonce": secrets.token_hex(8), "next": page}).encode()
        kind = "application/x-www-form-urlencoded"
        _status, content = self.request("POST", path, form, Content_Type=kind, HX_Request="true", X_Page=page)
        return content or self.get(self.reply.getheader("HX-Redirect") or page)


def pulse_of(page: bytes) -> str:
    found = re.search(rb'data-pulse="([^"]+)"', page)
    assert found
    return found[1].decode()
