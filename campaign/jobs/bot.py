"""Listening to the Telegram bot. Telegram allows one listener, so it is a job, which one server holds at a time."""

from datetime import timedelta

from django.utils import timezone

from campaign.jobs.pool import TaskPool
from campaign.models import Channel, Job
from campaign.notifications.channels import telegram


class Bot(TaskPool[Job]):
    threads = 1
    first_pause, longest_pause = timedelta(seconds=5), timedelta(minutes=5)

    def __init__(self) -> None:
        super().__init__(Job.objects.filter(name=Channel.TELEGRAM))

    def schedule(self) -> None:
        Job.objects.update_or_create(name=Channel.TELEGRAM, defaults={"due": timezone.now()})

    def do(self, task: Job) -> None:
        telegram.listen()
        now = timezone.now()
        self.held(task).update(due=now, leased_until=now, failures=0, error="", done=now)
