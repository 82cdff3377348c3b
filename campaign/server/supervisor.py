"""Starts the web processes and the background worker, and starts them again if they die.

Django is loaded first. Where they are forked, as on Linux, they then share its memory.
"""

import ctypes
import multiprocessing.connection
import os
import platform
import signal
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from importlib import import_module
from multiprocessing.process import BaseProcess
from pathlib import Path
from threading import Event, Thread
from typing import Any

from granian.constants import Interfaces
from granian.log import LogLevels
from granian.server.mp import MPServer

APPLICATION = "campaign.config.asgi"
MOST_CONNECTIONS = 20_000  # of one process; each open page keeps one or two
M_MMAP_THRESHOLD, M_ARENA_MAX = -3, -8  # from glibc's malloc.h
# Seconds
TIME_TO_END = 5
PAUSE_BEFORE_WORKER = 2  # let the web processes start first, and slow down a crash loop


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


def keep_one_heap() -> None:
    """glibc gives each thread a heap, which stays as large as it has ever been. Under the GIL, one is enough."""
    if platform.libc_ver()[0] == "glibc":
        mallopt = ctypes.CDLL(None).mallopt
        mallopt(M_ARENA_MAX, 1)
        mallopt(M_MMAP_THRESHOLD, 128 * 1024)  # a larger block goes back to the system when it is freed


def supervisor_process() -> BaseProcess:
    parent = multiprocessing.parent_process()
    assert parent is not None
    return parent


def work() -> None:
    """The worker process's entry point. It stops when the supervisor exits, even if that was killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the supervisor gets Ctrl-C too, and stops this process cleanly
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform != "win32":
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # keep running when the terminal closes
        os.nice(10)  # players' requests go before a burst of messages, or a backup
    import_module(APPLICATION)
    from campaign.jobs.worker import Worker  # needs Django to be set up

    worker = Worker()

    def end_with_supervisor() -> None:
        supervisor_process().join()
        worker.stop()

    signal.signal(signal.SIGTERM, lambda *_: worker.stop())
    Thread(target=end_with_supervisor, daemon=True).start()
    worker.run()


def keep_worker(stopping: Event) -> None:
    while not stopping.wait(PAUSE_BEFORE_WORKER):
        worker = multiprocessing.Process(target=work)
        try:
            worker.start()
        except OSError as error:
            say(f"The background worker cannot be started: {error}")
            continue
        while worker.is_alive() and not stopping.wait(0.5):
            pass
        worker.terminate()
        worker.join(TIME_TO_END)
        worker.kill()
        worker.join()
        if worker.exitcode and not stopping.is_set():
            say(f"The background worker died ({worker.exitcode}), and is started again.")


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
    """Ends this web process when the supervisor dies. An orphan would keep the port, and serve with no worker."""
    supervisor = supervisor_process()
    multiprocessing.connection.wait([stop_notice, supervisor.sentinel])
    application.news.is_closing = True
    supervisor.join()
    os._exit(1)


def load_application(stop_notice: Any, module: str) -> Any:
    """Runs in each web process."""
    application = import_module(module).application
    Thread(target=follow_supervisor, args=[application, stop_notice], daemon=True).start()
    return application


class WebServer(MPServer):
    """Tells the web processes about a shutdown, so that they end their long polls. Granian would wait for those."""

    def run(self) -> None:
        stop_notice, self.stop_notifier = multiprocessing.Pipe(duplex=False)
        self.serve(target_loader=partial(load_application, stop_notice))

    def shutdown(self, exit_code: int = 0) -> None:
        self.stop_notifier.send(None)  # never read, so the pipe stays readable in every process
        super().shutdown(exit_code)  # type: ignore[no-untyped-call]


def checkpoint(database: Path) -> None:
    """Merges SQLite's `-wal` file into the main file, so that a copy of the main file alone is complete."""
    try:
        with closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=rw", TIME_TO_END, uri=True)) as connection:
            if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise sqlite3.OperationalError("another program is using it")
    except sqlite3.Error as error:
        say(f"Keep {database} together with its -wal file, which may hold changes: {error}.")


def supervise(interface: str, port: int, workers: int, sqlite_file: Path | None) -> None:
    """Close all database connections before calling this: forked processes cannot share them."""
    allow_many_files()
    keep_one_heap()
    import_module(APPLICATION)
    if sys.platform == "linux" and not multiprocessing.get_start_method(allow_none=True):
        multiprocessing.set_start_method("fork")  # no longer the default from Python 3.14
    server = WebServer(
        APPLICATION,
        address=interface,
        port=port,
        interface=Interfaces.ASGINL,
        workers=workers,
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
            checkpoint(sqlite_file)
