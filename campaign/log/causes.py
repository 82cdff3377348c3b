"""Telling the worker what has happened, in the same transaction.

It is one row however many there are to tell, and none if there are none. `campaign.notifications.routing` goes on.
"""

from collections.abc import Iterable
from datetime import timedelta
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from campaign.db.compiled import Slot, compiled
from campaign.models import Campaign, Channel, Entry, Event, Membership, Message, Subscription
from campaign.schema.posts import POST_CODES

NEW, CHANGE = "new", "change"  # kinds of message
SINGLE_CODES = (*POST_CODES, "withdrawn")  # a post, and the gap that it leaves
REMINDER_AHEAD = timedelta(hours=12)


def listeners(campaign: str | Slot) -> QuerySet[Membership]:
    """The seats that have a channel, and have not muted the campaign."""
    has_one = Q(wants_mail=True) | Exists(Subscription.objects.filter(user=OuterRef("user")))
    return Membership.objects.filter(has_one, campaign=campaign, muted=False, user__isnull=False)


@compiled
def any_listener(campaign: Slot) -> QuerySet[Membership, Any]:
    return listeners(campaign).values_list("id")[:1]


def note(entry: Entry) -> None:
    if entry.campaign.discord_webhook or any_listener(entry.campaign_id):
        Message.objects.create(
            channel=Channel.CAUSE, campaign=entry.campaign, seat=entry.seat, about={"entry": entry.id}
        )


def note_mentions(post: Event, seats: list[str]) -> None:
    """Of those whom an edit has added to a post's mentions."""
    if any_listener(post.campaign_id):
        about = {"entry": post.entry_id, "mentioned": seats}
        Message.objects.create(channel=Channel.CAUSE, campaign_id=post.campaign_id, seat=post.entry.seat, about=about)


def subject_of(code: str, key: str, entry: str) -> str:
    """What a Discord message is about: a post on its own, or all the other lines of an entry."""
    return key if code in SINGLE_CODES else entry


def note_changes(campaign: Campaign, events: Iterable[Event], *, restored: bool = False) -> None:
    """Of events that are edited, withdrawn, retracted, restored or undone, which a Discord channel may have."""
    if campaign.discord_webhook:
        for key in dict.fromkeys(subject_of(event.code, event.key, event.entry.key) for event in events):
            campaign.messages.create(channel=Channel.DISCORD, kind=NEW if restored else CHANGE, about={"subject": key})


def note_deadline(campaign: Campaign) -> None:
    """Its reminder comes half a day before it, or half-way to it if that is later."""
    campaign.messages.filter(channel=Channel.REMINDER).delete()
    if (deadline := campaign.deadline) and deadline > timezone.now():
        ahead = min(REMINDER_AHEAD, (deadline - timezone.now()) / 2)
        campaign.messages.create(channel=Channel.REMINDER, due=deadline - ahead)
