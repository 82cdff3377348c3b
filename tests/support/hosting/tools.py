"""Programs that the tests need from the machine."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing
from pathlib import Path

from tests.support.hosting.server import PATIENCE
from tests.support.tools import require


def tool(name):
    # Debian keeps PostgreSQL's own programs off the PATH.
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: float(folder.parent.name))
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, versions[-1:])]))
    return require(found, f"{name} is not installed")


def run(name, *arguments, **options):
    command = [tool(name), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def dumped(backup):
    if backup.suffix == ".pgdump":
        return run("pg_restore", "--file=-", backup)
    with closing(sqlite3.connect(backup)) as database:
        return "\n".join(database.iterdump())
