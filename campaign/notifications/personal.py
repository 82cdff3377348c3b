"""A user's own channels, as their page and the API show them."""

from datetime import datetime, timedelta
from urllib.parse import urlsplit

from django.conf import settings
from django.db import transaction
from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from campaign.http.problems import TooOften
from campaign.models import Channel, Job, Message, User
from campaign.notifications.channels import telegram
from campaign.notifications.news import TEST
from campaign.wording.language import current_language
from rules.core.refusals import Missing, Refusal
from rules.core.schema import Model

BETWEEN_TESTS = timedelta(seconds=20)


class Device(Model):
    id: str
    name: str
    created: datetime


class Failure(Model):
    reason: str
    time: datetime
    is_final: bool = Field(description="The channel, or that device, was switched off.")


class ChannelState(Model):
    obstacle: str | None = Field(description="Why it cannot work on this server.")
    devices: list[Device] = Field(description="Browsers, or the chat with the bot. Mail is asked for in each campaign.")
    last_error: Failure | None


class Channels(Model):
    push: ChannelState
    telegram: ChannelState
    mail: ChannelState


def obstacle_of(channel: Channel, user: User) -> str | None:
    """Whether a browser can take pushes, only that browser knows."""
    if channel is Channel.MAIL and not settings.MAIL_IS_SET_UP:
        return _("This server sends no mail. Whoever runs it can set EMAIL_URL.")
    if channel is Channel.MAIL and not user.email:
        return _("Your account has no mail address. Add one on the account page.")
    if channel is Channel.TELEGRAM and not settings.TELEGRAM_BOT_TOKEN:
        return _("This server has no Telegram bot. Whoever runs it can set TELEGRAM_BOT_TOKEN.")
    if channel is Channel.TELEGRAM and not telegram.bot_name():
        error = Job.objects.filter(name=Channel.TELEGRAM).values_list("error", flat=True).first()
        return _("The server has not reached its Telegram bot yet.") + (f" ({error})" if error else "")
    return None


def channels_of(user: User) -> Channels:
    failures = {each.channel: Failure.model_validate(each, from_attributes=True) for each in user.failed_channels.all()}
    subscriptions = list(user.subscriptions.all())

    def state_of(channel: Channel) -> ChannelState:
        own = [
            Device(id=each.key, name=each.name, created=each.created)
            for each in subscriptions
            if each.channel == channel
        ]
        return ChannelState(obstacle=obstacle_of(channel, user), devices=own, last_error=failures.get(channel))

    return Channels(**{name: state_of(Channel(name)) for name in Channels.model_fields})


def remove(user: User, key: str) -> None:
    if not user.subscriptions.filter(key=key).delete()[0]:
        raise Missing


@transaction.atomic
def send_test(user: User, channel: str) -> None:
    """At once, whatever the quiet hours. A mail address is not verified, so tests cannot come thick and fast."""
    if channel not in Channels.model_fields:
        raise Missing
    whose = {"kind": TEST, "channel": channel, "user": user, "language": current_language()}
    devices = user.subscriptions.filter(channel=channel)
    messages = [Message(**whose, subscription=each, service=urlsplit(each.address).netloc) for each in devices]
    if channel == Channel.MAIL and not obstacle_of(Channel.MAIL, user):
        messages = [Message(**whose)]
    if not messages:
        raise Refusal("no_channel")
    now = timezone.now()
    if not User.objects.filter(Q(tested=None) | Q(tested__lt=now - BETWEEN_TESTS), id=user.id).update(tested=now):
        raise TooOften(BETWEEN_TESTS.seconds, case="tests")
    Message.objects.filter(kind=TEST, channel=channel, user=user).delete()
    Message.objects.bulk_create(messages)
