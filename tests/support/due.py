"""The worker's work, done on the test's own thread and so inside its transaction."""

from django.utils import timezone

from campaign.jobs.outbox import Outbox
from campaign.models import Channel, Message


def do_what_is_due(pool):
    for _ in range(1000):
        if (task := pool.claim()) is None:
            return
        pool.attempt(task)
    raise AssertionError("The work does not end.")


def route():
    """Turns what has happened into messages, and sends none."""
    outbox = Outbox()
    outbox.tasks = outbox.tasks.filter(channel__in=[Channel.CAUSE, Channel.REMINDER])
    do_what_is_due(outbox)


def send_what_is_due():
    """As if the pause in which a burst gathers were over."""
    route()
    Message.objects.filter(kind="news", failures=0).update(due=timezone.now())
    do_what_is_due(Outbox())
