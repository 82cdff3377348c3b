"""Programs that the tests need from the machine."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.hosting.server import PATIENCE


def tool(name):
    # Debian keeps PostgreSQL's own programs off the PATH.
    versions = sorted(Path("/usr/lib/postgresql").glob("*/bin"), key=lambda folder: float(folder.parent.name))
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], "/usr/sbin", *map(str, versions[-1:])]))
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return found


def run(name, *arguments, **options):
    command = [tool(name), *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout
