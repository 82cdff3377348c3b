"""What others do to a server while one table's sheet is timed."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

AT_ONCE = 4


@contextmanager
def over_and_over(job: Callable[[], object]) -> Iterator[None]:
    """Several clients each ask for this again as soon as they have it."""
    over = threading.Event()

    def repeat() -> None:
        while not over.is_set():
            job()

    with ThreadPoolExecutor(AT_ONCE) as pool:
        clients = [pool.submit(repeat) for _ in range(AT_ONCE)]
        try:
            yield
        finally:
            over.set()
    for client in clients:
        client.result()  # one that was refused would have left the server idle
