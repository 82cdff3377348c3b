"""A real `turnkeeper` process on a free loopback port, and a visitor to it."""

import json
import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection, HTTPMessage
from http.cookies import SimpleCookie
from pathlib import Path
from urllib.parse import urlencode, urlsplit
from uuid import uuid4

import psycopg

ROOT = Path(__file__).resolve().parents[3]
TURNKEEPER = (sys.executable, str(ROOT / "manage.py"))
PASSWORD = "ember-lantern-42"
# Seconds. It only keeps a hang from lasting for ever.
PATIENCE = 120


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def bare_environment():
    """The test run's own environment, less all that would configure a server."""
    ours = ("TURNKEEPER_", "EMAIL_", "TELEGRAM_", "DJANGO_", "DATABASE_URL", "SECRET_KEY", "PYTHONPATH")
    return {name: value for name, value in os.environ.items() if not name.startswith(ours)}


@contextmanager
def scratch_database(like=""):
    """Yields the URL of a new database, empty or a copy of `like`. Without DATABASE_URL, "", which means SQLite."""
    url = os.environ.get("DATABASE_URL", "")
    if not url:
        yield ""
        return
    name = f"turnkeeper_{uuid4().hex}"
    template = urlsplit(like).path.lstrip("/") or "template1"
    with psycopg.connect(url, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {template}")
        try:
            yield urlsplit(url)._replace(path=f"/{name}").geturl()
        finally:
            admin.execute(f"DROP DATABASE {name} WITH (FORCE)")


class Server:
    """Works in `folder`, so its data is in `folder/data`. Leaving a `with` block stops it."""

    def __init__(self, folder, command=TURNKEEPER, **environment):
        self.folder = folder
        self.command = command
        self.environment = bare_environment() | environment
        self.port = free_port()
        self.workers = 1  # each takes a second or two to start
        self.process = None
        self.tokens = {}

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def output(self):
        """What it has printed since its last start."""
        return (self.folder / "server.log").read_text()

    def run(self, *arguments):
        return subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )

    def says(self, *arguments):
        """What a command prints, which must succeed."""
        done = self.run(*map(str, arguments))
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def refuses(self, *arguments):
        """Why a command fails, which it must do without a traceback."""
        done = self.run(*map(str, arguments))
        assert done.returncode == 1, done.stdout
        assert "Traceback" not in done.stderr, done.stderr
        return done.stderr

    def database(self):
        """A connection of the test's own, past the server."""
        if url := self.environment.get("DATABASE_URL"):
            return closing(psycopg.connect(url, autocommit=True))
        return closing(sqlite3.connect(self.folder / "data" / "turnkeeper.sqlite3", PATIENCE, isolation_level=None))

    def sql(self, statement):
        with self.database() as database:
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def start(self, *arguments):
        # The host is always given, so that no public address opens another interface.
        arguments = arguments or ("serve", "--host", "127.0.0.1", "--port", str(self.port), f"--workers={self.workers}")
        with (self.folder / "server.log").open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, *arguments],
                cwd=self.folder,
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )
        deadline = time.monotonic() + PATIENCE
        while self.process.poll() is None and time.monotonic() < deadline:
            with suppress(OSError):
                if self.visitor().get("/healthz").status == 200:
                    return self
            time.sleep(0.03)
        raise RuntimeError(f"The server did not start:\n{self.output}")

    def stop(self, how=signal.SIGKILL):
        """Signals the workers too, as a terminal or a power cut does. Returns the exit status."""
        process, self.process = self.process, None
        if process is None:
            return None
        try:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, how)
            return process.wait(PATIENCE)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)

    def restart(self):
        self.stop()
        self.port = free_port()  # a dying worker may hold the old one a moment longer
        return self.start()

    def visitor(self, **headers):
        return Visitor(self.port, {name.replace("_", "-"): value for name, value in headers.items()})

    def user(self, name):
        """Returns a visitor who carries a seeded account's API token."""
        return self.visitor(Authorization=f"Token {self.tokens[name]}")

    def add_user(self, name):
        """The same for a new account, at the cost of a process."""
        done = self.run("adduser", name, "--password", PASSWORD)
        assert done.returncode == 0, done.stderr
        return self.visitor(Authorization=f"Token {done.stdout.splitlines()[-1]}")


def path_of_link(text, prefix):
    return re.search(rf"https?://[^/\s]+({prefix}\S+)", text)[1]


@dataclass
class Reply:
    status: int
    headers: HTTPMessage
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Visitor:
    """Keeps cookies, and connects to 127.0.0.1 whatever `Host` says, as a proxy would."""

    def __init__(self, port, headers):
        self.port = port
        self.headers = headers
        self.cookies = SimpleCookie()

    def connect(self):
        return HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def request(self, method, path, body=None, headers=None):
        cookies = "; ".join(f"{name}={cookie.coded_value}" for name, cookie in self.cookies.items())
        with closing(self.connect()) as connection:
            connection.request(method, path, body, self.headers | {"Cookie": cookies} | (headers or {}))
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Reply(response.status, response.headers, response.read().decode(errors="replace"))

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, document, headers=None):
        return self.request("POST", path, json.dumps(document), {"Content-Type": "application/json"} | (headers or {}))

    def submit(self, path, to=None, **fields):
        """Opens the page, and sends its form, which may lead `to` another address."""
        fields["csrfmiddlewaretoken"] = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', self.get(path).text)[1]
        return self.request(
            "POST", to or path, urlencode(fields), {"Content-Type": "application/x-www-form-urlencoded"}
        )

    def sign_up(self, path, name):
        return self.submit(path, username=name, password1=PASSWORD, password2=PASSWORD)

    def log_in(self, name, password=PASSWORD):
        return self.submit("/accounts/login/", username=name, password=password)
