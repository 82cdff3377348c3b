"""Sends the rows of `Message`. Each was written in the same transaction as the change that caused it."""

from collections import Counter
from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.db import Error, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone, translation

from campaign.jobs.pool import TaskPool
from campaign.models import Campaign, Channel, FailedChannel, Message
from campaign.notifications import routing
from campaign.notifications.channels import discord, mail, push, telegram
from campaign.notifications.failures import NotYetError, RejectedError, TemporaryError, UnreachableError

# Each words its message and sends it, unless it is no longer needed. It may raise an error from `failures.py`.
SENDERS: dict[str, Callable[[Message], None]] = {
    Channel.MAIL: mail.send,
    Channel.PUSH: push.send,
    Channel.TELEGRAM: telegram.send,
    Channel.DISCORD: discord.send,
}
# Each turns its row into others, and deletes it in the same transaction.
ROUTERS: dict[str, Callable[[Message, QuerySet[Message]], None]] = {
    Channel.CAUSE: routing.route,
    Channel.REMINDER: routing.remind,
}
IN_ORDER = (Channel.CAUSE, Channel.DISCORD)  # one at a time for each campaign
THREADS_A_SERVICE = 6
MOST_FAULTS = 4


class Outbox(TaskPool[Message]):
    """No service gets all the threads, so one that hangs holds up no other."""

    threads = 5 * THREADS_A_SERVICE
    first_pause, longest_pause = timedelta(seconds=15), timedelta(minutes=15)

    def __init__(self) -> None:
        super().__init__(Message.objects.all())

    def next_in_line(self) -> QuerySet[Message]:
        earlier = self.tasks.filter(channel=OuterRef("channel"), campaign=OuterRef("campaign"), id__lt=OuterRef("id"))
        tasks = self.tasks.filter(~Q(channel__in=IN_ORDER) | ~Exists(earlier))
        for (channel, service), threads in Counter((task.channel, task.service) for task in list(self.at_work)).items():
            if threads >= THREADS_A_SERVICE:
                tasks = tasks.exclude(channel=channel, service=service)
        return tasks

    def is_hopeless(self, task: Message, error: Exception) -> bool:
        """A fault of ours that keeps coming back would hold up all that is in line behind it."""
        return task.failures >= MOST_FAULTS and task.error == type(error).__name__ and not isinstance(error, Error)

    def do(self, task: Message) -> None:
        # Read again, as more may have been added to it just before it was claimed.
        if (message := self.held(task).select_related("user", "campaign", "subscription").first()) is None:
            return
        if message.channel in ROUTERS:
            ROUTERS[message.channel](message, self.held(task))
            return
        try:
            with translation.override((message.user and message.user.language) or message.language or None):
                SENDERS[message.channel](message)
        except NotYetError as quiet:
            self.held(task).update(due=quiet.until, leased_until=timezone.now())
            return
        except TemporaryError as setback:
            note_error(message, str(setback))
            raise
        except RejectedError as refusal:
            note_error(message, str(refusal))
        except UnreachableError as refusal:
            give_up(message, str(refusal))
        else:
            forget_error(message)
        self.held(task).delete()


def same_feed(message: Message) -> QuerySet[Campaign]:
    """Its campaign, unless the GM has set another webhook while it was on its way."""
    webhook = message.campaign.discord_webhook if message.campaign else ""
    return Campaign.objects.filter(id=message.campaign_id or "", discord_webhook=webhook).exclude(discord_webhook="")


def note_error(message: Message, reason: str, *, is_final: bool = False) -> None:
    """A passing error does not hide that a device was switched off."""
    whose: dict[str, Any] = {"user": message.user, "channel": message.channel}
    if message.user is None:
        same_feed(message).update(discord_error=reason, **({"discord_webhook": ""} if is_final else {}))
    elif is_final or not FailedChannel.objects.filter(**whose, is_final=True).exists():
        details = {"reason": reason, "time": timezone.now(), "is_final": is_final}
        FailedChannel.objects.update_or_create(**whose, defaults=details)


def forget_error(message: Message) -> None:
    """Looks first: on SQLite, even a change of no rows waits for the write lock."""
    if message.campaign and message.campaign.discord_error:
        same_feed(message).update(discord_error="")
    if (
        errors := FailedChannel.objects.filter(user=message.user_id or 0, channel=message.channel, is_final=False)
    ).exists():
        errors.delete()


@transaction.atomic
def give_up(message: Message, reason: str) -> None:
    note_error(message, reason, is_final=True)
    if message.subscription:
        message.subscription.delete()
    elif message.user:
        mail.switch_off(message.user)
