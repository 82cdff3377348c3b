"""Stand-ins on loopback for a push service, Telegram and Discord. Each refuses what the real one would."""

import json
import os
import re
import time
from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from threading import Event, Thread
from urllib.parse import parse_qs, urlsplit

import http_ece
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

PATIENCE = 120


def encode(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def decode(text):
    return urlsafe_b64decode(text + "==")


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Service:
    """`mishaps` are its next answers to a message: "429", "500", "hang", "redirect" or "final"."""

    def __init__(self):
        self.got, self.mishaps, self.faults = [], [], []
        self.hanging, self.released = Event(), Event()
        service = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                try:
                    status, reply, headers = service.answer(self.command, urlsplit(self.path), self.headers, body)
                except Exception as fault:
                    service.faults.append(repr(fault))
                    status, reply, headers = 400, {"message": "Bad request"}, {}
                if status is None:
                    return
                with suppress(OSError):
                    self.send_response(status)
                    for name, value in headers.items():
                        self.send_header(name, value)
                    self.end_headers()
                    self.wfile.write(b"" if reply is None else json.dumps(reply).encode())

            do_GET = do_PATCH = do_DELETE = do_POST  # noqa: N815

            def log_message(self, *_args):
                pass

        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler, bind_and_activate=False)
        self.server.request_queue_size = 128
        self.server.server_bind()
        self.server.server_activate()
        self.host = f"127.0.0.1:{self.server.server_port}"
        self.url = f"http://{self.host}"

    def __enter__(self):
        Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *error):
        self.released.set()
        self.server.shutdown()
        self.server.socket.close()
        assert self.faults == []

    def mishap(self):
        match self.mishaps.pop(0) if self.mishaps else None:
            case "429":
                return self.SLOW_DOWN
            case "500":
                return 502, None, {}
            case "redirect":  # following it is a fault, as no service has this path
                return 307, None, {"Location": f"{self.url}/elsewhere"}
            case "final":
                return self.FINAL
            case "hang":
                self.hanging.set()
                self.released.wait(PATIENCE)
                return None, None, None
        return None

    def take(self):
        got, self.got = self.got, []
        return got


class PushService(Service):
    SLOW_DOWN, FINAL = (429, None, {"Retry-After": "70"}), (410, None, {})

    def __init__(self):
        super().__init__()
        self.browsers = {}

    def new_browser(self, site_key):
        """What `PushManager.subscribe` gives."""
        path, key, secret = f"/push/{len(self.browsers)}", ec.generate_private_key(ec.SECP256R1()), os.urandom(16)
        self.browsers[path] = key, secret, site_key
        point = key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
        keys = {"p256dh": encode(point), "auth": encode(secret)}
        return {"endpoint": self.url + path, "expirationTime": None, "keys": keys}

    def check_signature(self, authorization, site_key):
        token, key = re.fullmatch(r"vapid t=(\S+), ?k=(\S+)", authorization).groups()
        assert key == site_key
        header, claims, signature = map(decode, token.split("."))
        halves = encode_dss_signature(int.from_bytes(signature[:32]), int.from_bytes(signature[32:]))
        signer = ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), decode(key))
        signer.verify(halves, token.rpartition(".")[0].encode(), ec.ECDSA(hashes.SHA256()))
        claims = json.loads(claims)
        assert (json.loads(header)["alg"], claims["aud"]) == ("ES256", self.url)
        assert 0 < claims["exp"] - time.time() <= 24 * 3600
        assert claims["sub"].startswith(("https://", "mailto:"))

    def answer(self, method, url, headers, body):
        key, secret, site_key = self.browsers[url.path]
        self.check_signature(headers["Authorization"], site_key)
        assert (method, headers["Content-Encoding"], len(body) <= 2744) == ("POST", "aes128gcm", True)
        assert int(headers["TTL"]) > 0
        assert re.fullmatch(r"[-\w]{1,32}", headers["Topic"], re.ASCII)
        if mishap := self.mishap():
            return mishap
        self.got.append(json.loads(http_ece.decrypt(body, private_key=key, auth_secret=secret)))
        return 201, None, {}


def refusal(code, description, **more):
    return code, {"ok": False, "error_code": code, "description": description, **more}, {}


class Telegram(Service):
    TOKEN = "123456:secret-of-the-bot"
    SLOW_DOWN = refusal(429, "Too Many Requests: retry after 70", parameters={"retry_after": 70})
    FINAL = refusal(403, "Forbidden: bot was blocked by the user")

    def __init__(self):
        super().__init__()
        self.updates, self.numbers, self.polls, self.chats = [], count(900), 0, set()
        self.longest_poll, self.conflicts = 0, 0

    def says(self, chat, text, kind="private"):
        self.chats.add(chat)
        message = {"chat": {"id": chat, "type": kind, "username": "anna_k"}, "text": text}
        self.updates.append({"update_id": next(self.numbers), "message": message})

    def poll(self, offset=0, timeout=0, **_more):
        """A newer poll ends an older one with 409."""
        assert timeout <= 50
        self.updates = [update for update in self.updates if update["update_id"] >= offset]
        self.polls += 1
        own, end = self.polls, time.monotonic() + min(timeout, self.longest_poll)
        while not self.updates and time.monotonic() < end and not self.released.is_set():
            if self.polls != own:
                self.conflicts += 1
                return refusal(409, "Conflict: terminated by other getUpdates request")
            time.sleep(0.02)
        return 200, {"ok": True, "result": list(self.updates)}, {}

    def answer(self, method, url, headers, body):
        token, name = re.fullmatch(r"/bot([^/]+)/(getMe|getUpdates|sendMessage)", url.path).groups()
        given = json.loads(body or "{}")
        if token != self.TOKEN:
            return refusal(401, "Unauthorized")
        if name == "getMe":
            return 200, {"ok": True, "result": {"username": "keeper_bot"}}, {}
        if name == "getUpdates":
            return self.poll(**given)
        assert given.keys() == {"chat_id", "text", "link_preview_options"}  # and so no markup
        assert given["link_preview_options"] == {"is_disabled": True}
        assert 1 <= units(given["text"]) <= 4096
        if given["chat_id"] not in self.chats:
            return refusal(400, "Bad Request: chat not found")
        if mishap := self.mishap():
            return mishap
        self.got.append(given["text"])
        return 200, {"ok": True, "result": {}}, {}


class Discord(Service):
    """`channel` is what its readers see now."""

    PATH = "/api/webhooks/42/secret-of-the-hook"
    SLOW_DOWN = 429, {"message": "You are being rate limited.", "retry_after": 70.5}, {}
    FINAL = 404, {"message": "Unknown Webhook", "code": 10015}, {}

    def __init__(self):
        super().__init__()
        self.channel, self.numbers, self.webhook = {}, count(10**18), f"{self.url}{self.PATH}?thread_id=7"

    def answer(self, method, url, headers, body):
        key, query = re.fullmatch(rf"{self.PATH}(?:/messages/(\d+))?", url.path)[1], parse_qs(url.query)
        assert (query["thread_id"], method == "POST") == (["7"], key is None)
        if method != "DELETE":
            given = json.loads(body)
            assert 1 <= units(given["content"]) <= 2000
            assert (given["allowed_mentions"], given["flags"]) == ({"parse": []}, 4)
        if mishap := self.mishap():
            return mishap
        if key and key not in self.channel:
            return 404, {"message": "Unknown Message", "code": 10008}, {}
        if method == "DELETE":
            del self.channel[key]
            return 204, None, {}
        self.channel[key := key or str(next(self.numbers))] = given["content"]
        self.got.append(given["content"])
        return (200, {"id": key}, {}) if method == "PATCH" or query.get("wait") == ["true"] else (204, None, {})
