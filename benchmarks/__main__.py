"""Prints one table for SQLite and one for PostgreSQL."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import django

from tests.support.hosting.server import ROOT, Server, free_port, scratch_database
from tests.support.services import PushService

PARTS = ["large_map", "forecasts", "busy_neighbours", "crowd", "tenth_year", "rooms", "heavy_day", "large_import"]


@contextmanager
def own_cluster(tools: Path) -> Iterator[str]:
    """With PostgreSQL's default settings, on the loopback only."""
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:
        if user:
            shutil.chown(folder, user)

        def run(tool: str, *arguments: str) -> None:
            command = [str(tools / tool), "--pgdata", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        port = free_port()
        run("initdb", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8", "--username=postgres")
        run("pg_ctl", "start", "--wait", f"--log={folder}/log", f"--options=-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgres://postgres@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "--mode=immediate")


def measure(title: str, only: list[str]) -> None:
    ours = {"DJANGO_SETTINGS_MODULE": "benchmarks.settings", "PYTHONPATH": str(ROOT), "TURNKEEPER_RATE_LIMIT": "off"}
    with (
        tempfile.TemporaryDirectory() as folder,
        scratch_database() as url,
        PushService() as pushes,
        Server(Path(folder), DATABASE_URL=url, TURNKEEPER_EXTRA_HOSTS=pushes.host, **ours) as server,
    ):
        server.workers = 2  # as `serve` has by default
        server.start()
        os.environ |= ours | {
            "DATABASE_URL": url,
            "TURNKEEPER_DATA": f"{folder}/data",
            "TURNKEEPER_EXTRA_HOSTS": pushes.host,
        }
        django.setup()
        from benchmarks.measure import Bench

        rows = [
            (*row[:3], "" if not row.target else "yes" if row.met else "NO")
            for row in Bench(server, pushes).rows(only or PARTS)
        ]
    lines = [(title, "measured", "at most", "met"), *rows]
    widths = [max(len(line[column]) for line in lines) for column in range(4)]
    lines.insert(1, tuple("-" * width for width in widths))
    print("", *("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in lines), "", sep="\n", flush=True)


def in_a_process(database: str, url: str, only: list[str]) -> None:
    """Django can be set up on one database a process."""
    print(f"{database}:", file=sys.stderr)
    command = [sys.executable, "-m", "benchmarks", "--here", database, *only]
    subprocess.run(command, env=os.environ | {"DATABASE_URL": url}, check=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("only", nargs="*", help=f"of {', '.join(PARTS)}; all by default")
    parser.add_argument("--here", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if unknown := set(arguments.only) - set(PARTS):
        parser.error(f"no such part: {', '.join(unknown)}")
    if arguments.here:
        measure(arguments.here, arguments.only)
        return
    in_a_process("SQLite", "", arguments.only)
    installed = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)]
    if url := os.environ.get("DATABASE_URL"):
        in_a_process("PostgreSQL", url, arguments.only)
    elif initdb := next(filter(None, installed), None):
        with own_cluster(Path(initdb).resolve().parent) as url:
            in_a_process("PostgreSQL", url, arguments.only)
    else:
        print("No table for PostgreSQL: it is not installed, and DATABASE_URL names none.", file=sys.stderr)


main()
