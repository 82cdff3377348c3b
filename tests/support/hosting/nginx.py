"""A real nginx that runs docs/nginx.conf, with only its ports and files moved."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager
from http.client import HTTPSConnection

from tests.support.hosting.games import until
from tests.support.hosting.server import PATIENCE, ROOT, Visitor, free_port
from tests.support.hosting.tools import run, tool

HOST = "games.example.org"
URL = f"https://{HOST}"


def certify(folder, name, hosts):
    """Makes NAME.pem and NAME.key, signed by themselves."""
    key = ("-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", f"{name}.key")
    names = ("-subj", f"/CN={name}", "-addext", f"subjectAltName={hosts}")
    run("openssl", "req", "-x509", *key, *names, "-out", f"{name}.pem", cwd=folder)
    return folder / f"{name}.pem"


class SecureVisitor(Visitor):
    def __init__(self, port, headers, certificate):
        super().__init__(port, headers)
        self.trust = ssl.create_default_context(cafile=certificate)
        self.address = "127.0.0.1"  # its own

    def connect(self):
        return HTTPSConnection(
            "127.0.0.1", self.port, timeout=PATIENCE, source_address=(self.address, 0), context=self.trust
        )


class Nginx:
    def __init__(self, folder):
        self.folder, self.http, self.https = folder, free_port(), free_port()

    def visitor(self, **headers):
        return SecureVisitor(self.https, {"Host": HOST, "Origin": URL} | headers, self.folder / "games.pem")

    def plain_visitor(self):
        return Visitor(self.http, {"Host": HOST})

    @property
    def logs(self):
        return "".join(file.read_text() for file in self.folder.glob("*.log"))

    def configuration(self, upstream):
        site = re.sub(r" *listen \[::\].*\n", "", (ROOT / "docs" / "nginx.conf").read_text())
        for documented, here in {
            "listen 80;": f"listen 127.0.0.1:{self.http};",
            "listen 443 ": f"listen 127.0.0.1:{self.https} ",
            "http://127.0.0.1:8000;": f"http://127.0.0.1:{upstream};",
            "/etc/ssl/": f"{self.folder}/",
            "/var/log/nginx/": f"{self.folder}/",
        }.items():
            assert documented in site
            site = site.replace(documented, here)
        assert site.count("listen ") == site.count("listen 127.0.0.1:")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        # The main logs are as a distribution has them, so that whatever falls through to them is seen.
        main = "daemon off; master_process off; pid nginx.pid; error_log error.log; events {}"
        return f"{main} http {{ access_log access.log; {scratch}\n{site}}}"

    def listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.https)) == 0

    @contextmanager
    def before(self, server):
        certify(self.folder, "games", f"DNS:{HOST},IP:127.0.0.1")
        (self.folder / "nginx.conf").write_text(self.configuration(server.port))
        with subprocess.Popen([tool("nginx"), "-p", self.folder, "-c", "nginx.conf"]) as process:
            try:
                until(lambda: process.poll() is not None or self.listens())
                assert process.poll() is None, self.logs
                yield self
            finally:
                process.kill()
