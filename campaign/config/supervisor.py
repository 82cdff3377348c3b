"""Starts the web processes and the background worker, and starts them again if they die.

`turnkeeper serve` becomes this. It loads nothing of Django, so that it stays small.
"""

import multiprocessing.connection
import os
import sqlite3
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from importlib import import_module
from pathlib import Path
from threading import Event, Thread
from typing import Any

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer

from campaign.config.spare import leave_out_spare_modules

MOST_CONNECTIONS = 20_000  # of one process; each open page keeps one or two
# Seconds
TIME_TO_END = 5
PAUSE_BEFORE_WORKER = 2  # the pages come first, and a worker that cannot start must not spin


def say(text: str) -> None:
    with suppress(OSError):  # the terminal may have been closed, or the log's disk be full
        print(text, file=sys.stderr)


def allow_many_files() -> None:
    """Each connection is an open file, and the usual soft limit is 1,024."""
    if sys.platform != "win32":
        import resource

        _soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        # macOS calls its hard limit infinite, and refuses more than 10,240.
        for wanted in (hard, 10_240):
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                break


def keep_worker(stopping: Event) -> None:
    """The worker ends when its standard input closes, as it does however this process ends."""
    command = [sys.executable, "-P", "-m", "campaign.jobs"]
    while not stopping.wait(PAUSE_BEFORE_WORKER):
        try:
            worker = subprocess.Popen(command, stdin=subprocess.PIPE)
        except OSError as error:
            say(f"The background worker cannot be started: {error}")
            continue
        with worker:
            while worker.poll() is None and not stopping.wait(0.5):
                pass
            worker.terminate()
            with suppress(subprocess.TimeoutExpired):
                worker.wait(TIME_TO_END)
            worker.kill()
        if worker.returncode and not stopping.is_set():
            say(f"The background worker died ({worker.returncode}), and is started again.")


@contextmanager
def background_worker() -> Iterator[None]:
    keeper = Thread(target=keep_worker, args=[stopping := Event()])
    keeper.start()
    try:
        yield
    finally:
        stopping.set()
        keeper.join()


def follow_supervisor(application: Any, stop_notice: Any) -> None:
    """If it is killed, so is this web process, which would keep the port and serve on with nobody to send its mail."""
    supervisor = multiprocessing.parent_process()
    assert supervisor is not None
    multiprocessing.connection.wait([stop_notice, supervisor.sentinel])
    application.news.is_closing = True
    supervisor.join()
    os._exit(1)


def load_application(stop_notice: Any, module: str) -> Any:
    """In each web process."""
    leave_out_spare_modules()
    application = import_module(module).application
    Thread(target=follow_supervisor, args=[application, stop_notice], daemon=True).start()
    return application


class WebServer(MPServer):
    """Granian lets requests finish before it stops, and does not tell them that it waits. Open pages must be told."""

    def run(self) -> None:
        stop_notice, self.stop_notifier = multiprocessing.Pipe(duplex=False)
        self.serve(target_loader=partial(load_application, stop_notice))

    def shutdown(self, exit_code: int = 0) -> None:
        self.stop_notifier.send(None)  # nobody reads it, so every process sees it
        super().shutdown(exit_code)  # type: ignore[no-untyped-call]


def checkpoint(database: Path) -> None:
    """Moves everything from SQLite's `-wal` file into the database's own, so that a copy of that one is whole."""
    try:
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=rw", TIME_TO_END, uri=True)) as connection:
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise sqlite3.OperationalError("another program is using it")
    except sqlite3.Error as error:
        say(f"Keep {database} together with its -wal file, which may hold changes: {error}.")


def supervise(interface: str, port: str, workers: str, sqlite_file: str) -> None:
    allow_many_files()
    server = WebServer(
        "campaign.config.asgi",
        address=interface,
        port=int(port),
        interface=Interfaces.ASGINL,
        workers=int(workers),
        backpressure=MOST_CONNECTIONS,
        websockets=False,
        respawn_failed_workers=True,
        workers_kill_timeout=TIME_TO_END,
        log_level=LogLevels.error,
    )
    try:
        with background_worker():
            server.run()
    finally:
        if sqlite_file:
            checkpoint(Path(sqlite_file))


if __name__ == "__main__":
    supervise(*sys.argv[1:])
