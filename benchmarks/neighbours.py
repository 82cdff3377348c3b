"""What others do to a server while one table's sheet is timed."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

AT_ONCE = 4


@contextmanager
def over_and_over(job: Callable[[], object]) -> Iterator[None]:
    """Several clients each ask for this again as soon as they have it."""
    over = threading.Event()

    def repeat() -> None:
        while not over.is_set():
            job()

    threads = [threading.Thread(target=repeat) for _ in range(AT_ONCE)]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        over.set()
        for thread in threads:
            thread.join()
