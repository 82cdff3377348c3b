"""The posts that await a member's answer."""

from django.db.models import Q, QuerySet

from campaign.db import store
from campaign.log import revisions, visibility
from campaign.models import Addressee, Campaign, Membership
from campaign.schema.posts import AwaitedPost


def open_waits(campaign: Campaign) -> QuerySet[Addressee]:
    return Addressee.objects.filter(seat__campaign=campaign, awaited=True)


def seen_by(seat: Membership) -> list[AwaitedPost]:
    """Of those that one author has for a member in a room, only the latest."""
    waits = open_waits(seat.campaign).filter(visibility.may_read(seat, "event__audience")).order_by("event", "seat")
    columns = ("seat__name", "event__audience__room", "event__key", "event__entry__seat__name")
    found = (
        AwaitedPost(member=member, room=room, event=event, author=author)
        for member, room, event, author in waits.values_list(*columns)
    )
    return list({(wait.member, wait.room, wait.author): wait for wait in found}.values())


def end(campaign: Campaign, which: Q) -> None:
    if waits := list(open_waits(campaign).filter(which).select_related("event__audience")):
        Addressee.objects.filter(id__in=[wait.id for wait in waits]).update(awaited=False)
        revisions.advance(campaign, [wait.event for wait in waits])


def end_impossible(campaign: Campaign) -> None:
    """Call it after anything that may have taken a member out of a room, or closed one."""
    if not (waits := list(open_waits(campaign).select_related("seat", "event__audience"))):
        return
    rooms = store.load(campaign).rooms

    def can_answer(wait: Addressee) -> bool:
        seat, room = wait.seat, wait.event.audience.room
        reads_it = seat.is_gm or visibility.readable_events(seat).filter(id=wait.event_id).exists()
        return room in rooms.read_by(seat.as_seat()) and not rooms[room].closed and reads_it

    end(campaign, Q(id__in=[wait.id for wait in waits if not can_answer(wait)]))
