"""For a server that starts its processes as it would on Windows and macOS."""

import multiprocessing

from tests.support.hosting.settings import *  # noqa: F403

multiprocessing.set_start_method("spawn", force=True)
