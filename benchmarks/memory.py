"""How much memory the server and the command line take."""

import re
import subprocess
import sys
from pathlib import Path
from typing import Any


def processes(root: int) -> list[int]:
    children = [Path(task, "children").read_text().split() for task in Path(f"/proc/{root}/task").iterdir()]
    return [root, *(pid for some in children for child in some for pid in processes(int(child)))]


def megabytes(root: int, measure: str) -> float:
    """`Pss` counts a page that the processes share once, and `Rss` once in each of them."""
    rollups = "".join(Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in processes(root))
    return sum(map(int, re.findall(rf"^{measure}: +(\d+) kB", rollups, re.MULTILINE))) * 1024 / 1e6


def peak_of(server: Any, *arguments: str) -> tuple[float, str]:
    """Of a command, in megabytes, and what it said.

    A small process runs it, as a child's peak starts from its parent's size.
    """
    watch = "import resource as r, subprocess as s, sys; s.run(sys.argv[1:], stderr=s.STDOUT)\n"
    watch += "print(r.getrusage(r.RUSAGE_CHILDREN).ru_maxrss)"
    command = [sys.executable, "-c", watch, *server.command, *arguments]
    *said, peak = subprocess.check_output(command, cwd=server.folder, env=server.environment, text=True).splitlines()
    return int(peak) * 1024 / 1e6, "\n".join(said)
