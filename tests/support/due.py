"""The worker's work, done on the test's own thread and so inside its transaction."""

from campaign.jobs.outbox import Outbox


def do_what_is_due(pool):
    for task in pool.claim(100):
        pool.attempt(task)


def send_what_is_due():
    do_what_is_due(Outbox("mail"))
