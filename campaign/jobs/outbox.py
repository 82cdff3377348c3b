"""Sends the messages that have been written, each in the transaction of its cause, to the table `Message`."""

from collections.abc import Callable
from datetime import timedelta
from typing import Protocol

from django.db import transaction

from campaign.jobs.crew import Crew
from campaign.models import FailedChannel, Message, User
from campaign.notifications import mail
from campaign.notifications.failures import UnreachableError


class Channel(Protocol):
    def send(self, message: Message) -> None:
        """Words it now, and sends nothing if its user is no longer to be told. Raises one of the `failures`."""

    def switch_off(self, user: User) -> object: ...


CHANNELS: dict[str, Channel] = {mail.CHANNEL: mail}


class Outbox(Crew[Message]):
    """Of one channel, so that a service that hangs holds up no other."""

    hands = 8
    first_pause, longest_pause = timedelta(seconds=15), timedelta(minutes=15)

    def __init__(self, channel: str, on_free_hand: Callable[[], None] = lambda: None) -> None:
        super().__init__(Message.objects.filter(channel=channel), on_free_hand)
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
