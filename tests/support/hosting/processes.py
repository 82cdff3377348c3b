"""The processes of a server that a test has started."""

import re
import signal
from contextlib import suppress
from pathlib import Path

from tests.support.hosting.games import until


def children_of(server):
    tasks = Path(f"/proc/{server.process.pid}/task").iterdir()
    return [int(pid) for task in tasks for pid in read(task / "children").split()]


def read(file):
    with suppress(OSError):
        return Path(file).read_text()
    return ""


def ignores(pid, number):
    masks = re.findall(r"SigIgn:\s+(\w+)", read(f"/proc/{pid}/status"))
    return any(int(mask, 16) >> (number - 1) & 1 for mask in masks)


def worker_of(server):
    """Once it has been started. It is the only one that ignores a closed terminal."""

    def workers():
        return [pid for pid in children_of(server) if ignores(pid, signal.SIGHUP)]

    until(workers)
    [worker] = workers()
    return worker


def has_ended(pid):
    status = read(f"/proc/{pid}/status")
    return not status or "(zombie)" in status
