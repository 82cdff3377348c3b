"""Runs each due task at least once, even with several servers: claim it by a lease, do it, then mark it done."""

import logging
import secrets
import time
from datetime import timedelta
from threading import Lock, Thread
from typing import Generic, TypeVar

from django.db import Error, connection
from django.db.models import Q, QuerySet
from django.utils import timezone

from campaign.models import Task
from campaign.notifications.failures import TemporaryError

logger = logging.getLogger(__name__)

T = TypeVar("T", bound=Task)

# The lease is renewed while the task runs, so this is only how long a killed worker's task waits.
LEASE = timedelta(seconds=30)


class TaskPool(Generic[T]):
    """A thread pool for one kind of task. Each kind has its own, so that none waits for another."""

    threads: int
    first_pause: timedelta  # before the first retry; it doubles with each further failure
    longest_pause: timedelta

    def __init__(self, tasks: QuerySet[T]) -> None:
        self.tasks, self.holder = tasks, secrets.token_hex(8)
        self.at_work: dict[T, Thread] = {}
        self.claiming = Lock()  # or two threads could each take the last place of a service
        self.is_stopping = False

    def do(self, task: T) -> None:
        """Runs outside any transaction. It must delete the task, reschedule it, or raise."""
        raise NotImplementedError

    def is_hopeless(self, task: T, error: Exception) -> bool:
        return False

    def schedule(self) -> None:
        """Called once as the worker starts, for a pool that makes its own tasks."""

    def held(self, *tasks: T) -> QuerySet[T]:
        """Those of `tasks` that no other worker has taken over."""
        return self.tasks.filter(pk__in=[task.pk for task in tasks], holder=self.holder)

    def next_in_line(self) -> QuerySet[T]:
        """Those that may start now, if they are due."""
        return self.tasks

    def claim(self) -> T | None:
        while True:
            now = timezone.now()
            free = Q(due__lte=now, leased_until__lte=now)
            others = self.next_in_line().exclude(pk__in=[task.pk for task in list(self.at_work)])
            task = others.filter(free).order_by("due").first()
            if task is None or self.tasks.filter(free, pk=task.pk).update(holder=self.holder, leased_until=now + LEASE):
                return task

    def attempt(self, task: T) -> None:
        try:
            self.do(task)
        except TemporaryError as setback:
            logger.error("The %s failed, and will be tried again: %s", task, setback)
            self.put_off(task, setback)
        except Exception as error:
            if self.is_hopeless(task, error):
                logger.exception("The %s keeps failing, and is dropped.", task)
                self.held(task).delete()
                return
            logger.exception("The %s failed, and will be tried again.", task)
            self.put_off(task, TemporaryError(type(error).__name__))

    def put_off(self, task: T, setback: TemporaryError) -> None:
        pause = min(self.first_pause * 2 ** min(task.failures, 16), self.longest_pause)
        now = timezone.now()
        self.held(task).update(
            due=now + (setback.wait or pause), leased_until=now, failures=task.failures + 1, error=str(setback)
        )

    def poll(self) -> None:
        """Renews the leases that are running out, and starts due tasks on the free threads."""
        now = timezone.now()
        # Check before updating: on SQLite, even an update of no rows waits for the write lock.
        running_out = self.held(*list(self.at_work)).filter(leased_until__lt=now + LEASE * 2 / 3)
        if running_out.exists():
            running_out.update(leased_until=now + LEASE)
        with self.claiming:
            while len(self.at_work) < self.threads and (task := self.claim()):
                self.at_work[task] = thread = Thread(target=self._work, args=[task], daemon=True)
                thread.start()

    def _work(self, task: T) -> None:
        """Goes on while more is due, as a new thread would have to connect to the database anew."""
        try:
            self.attempt(task)
            while following := self._claim_in_place_of(task):
                self.attempt(task := following)
        except Error:
            logger.exception("The %s may not have been marked, and is then done again.", task)
        finally:
            connection.close()
            del self.at_work[task]

    def _claim_in_place_of(self, done: T) -> T | None:
        with self.claiming:
            if task := None if self.is_stopping else self.claim():
                self.at_work[task] = self.at_work.pop(done)
            return task

    def shut_down(self, deadline: float) -> None:
        """Waits for running tasks until `deadline`, then releases their leases, so another worker can start at once."""
        self.is_stopping = True
        for thread in list(self.at_work.values()):
            thread.join(max(deadline - time.monotonic(), 0))
        self.held(*list(self.at_work)).update(leased_until=timezone.now())
