"""Sends the rows of `Message`. Each was written in the same transaction as the change that caused it."""

from collections.abc import Callable
from datetime import timedelta
from typing import Protocol

from django.db import transaction

from campaign.jobs.pool import TaskPool
from campaign.models import FailedChannel, Message, User
from campaign.notifications import mail
from campaign.notifications.failures import UnreachableError


class Channel(Protocol):
    def send(self, message: Message) -> None:
        """Words and sends the message, unless it is no longer needed. May raise an error from `failures.py`."""

    def switch_off(self, user: User) -> object: ...


CHANNELS: dict[str, Channel] = {mail.CHANNEL: mail}


class Outbox(TaskPool[Message]):
    """Sends the messages of one channel, so that a service that hangs holds up no other."""

    threads = 8
    first_pause, longest_pause = timedelta(seconds=15), timedelta(minutes=15)

    def __init__(self, channel: str, on_thread_free: Callable[[], None] = lambda: None) -> None:
        super().__init__(Message.objects.filter(channel=channel), on_thread_free)
        self.channel = CHANNELS[channel]

    def do(self, task: Message) -> None:
        try:
            self.channel.send(task)
        except UnreachableError as refusal:
            self.give_up(task, str(refusal))
        self.held(task).delete()

    @transaction.atomic
    def give_up(self, message: Message, reason: str) -> None:
        self.channel.switch_off(message.user)
        FailedChannel.objects.update_or_create(user=message.user, channel=message.channel, defaults={"reason": reason})
