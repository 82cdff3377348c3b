"""A PostgreSQL of the test's own, which it may stop."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psycopg

from tests.support.hosting.server import free_port
from tests.support.hosting.tools import run

PASSWORD = "kept-from-the-log-7"
KEY_PASSWORD = "kept-from-the-log-8"


class Cluster:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"postgres://postgres:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self.owner = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        if self.owner:
            shutil.chown(folder, self.owner)

    def run(self, program, *arguments):
        run(program, "--pgdata", self.folder / "data", *arguments, cwd=self.folder, user=self.owner)

    def require_certificates(self):
        """Lets in only TLS with a client's certificate and a password. Returns the URL's options for that."""
        data = self.folder / "data"
        new = ("req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256")
        server = ("-nodes", "-subj", "/CN=127.0.0.1", "-addext", "subjectAltName=IP:127.0.0.1")
        run("openssl", *new, *server, "-keyout", "server.key", "-out", "server.crt", cwd=data, user=self.owner)
        client = ("-passout", f"pass:{KEY_PASSWORD}", "-subj", "/CN=postgres")
        run("openssl", *new, *client, "-keyout", "client.key", "-out", "client.crt", cwd=self.folder)
        with psycopg.connect(self.url, autocommit=True) as admin:
            admin.execute(f"ALTER ROLE postgres PASSWORD '{PASSWORD}'")
            admin.execute("ALTER SYSTEM SET ssl = on")
            admin.execute(f"ALTER SYSTEM SET ssl_ca_file = '{self.folder}/client.crt'")
        (data / "pg_hba.conf").write_text("hostssl all all 127.0.0.1/32 scram-sha-256 clientcert=verify-full\n")
        self.stop("fast")
        self.start()
        return {
            "sslmode": "verify-full",
            "sslrootcert": data / "server.crt",
            "sslcert": self.folder / "client.crt",
            "sslkey": self.folder / "client.key",
            "sslpassword": KEY_PASSWORD,
        }

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -c fsync=off"
        self.run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def stop(self, mode):
        self.run("pg_ctl", "stop", "--wait", "--mode", mode)


@contextmanager
def own_cluster():
    with tempfile.TemporaryDirectory() as folder:
        cluster = Cluster(Path(folder))
        cluster.run("initdb", "--username=postgres", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
        cluster.start()
        try:
            yield cluster
        finally:
            if (cluster.folder / "data" / "postmaster.pid").exists():
                cluster.stop("immediate")
