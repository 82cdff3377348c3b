"""A PostgreSQL of the test's own, which it may stop."""

import os
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.hosting.server import free_port
from tests.hosting.tools import run

PASSWORD = "kept-from-the-log-7"


class Cluster:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"postgres://postgres:{PASSWORD}@127.0.0.1:{self.port}/postgres"
        self.owner = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        if self.owner:
            shutil.chown(folder, self.owner)

    def run(self, program, *arguments):
        run(program, "--pgdata", self.folder / "data", *arguments, cwd=self.folder, user=self.owner)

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
