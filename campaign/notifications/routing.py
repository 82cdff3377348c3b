"""The worker's first step: from something that has happened, to a message for each channel of those it concerns."""

from collections.abc import Collection, Iterator
from datetime import timedelta
from urllib.parse import urlsplit

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaign.accounts import access
from campaign.db import store
from campaign.log import causes, visibility
from campaign.models import Addressee, Campaign, Channel, Event, Membership, Message
from campaign.notifications import news, wishes
from campaign.notifications.channels import discord
from campaign.notifications.notices import MOST_POSTS
from campaign.schema.notifications import Topic
from campaign.schema.posts import POST_CODES
from rules.common.players import is_responsible_for
from rules.core.schema import Json
from rules.core.state import State

# A message waits for one who has the page open to read it, and for the rest of a burst.
GATHERING, BETWEEN_MESSAGES = timedelta(seconds=5), timedelta(minutes=2)


def move_of(seat: Membership, state: State) -> Json:
    system, viewer = seat.campaign.system, seat.as_seat()
    if not (prompt := system.your_move(state, viewer)):
        return {}
    waits = system.view(state, viewer).waiting
    own = [wait.dump() for wait in waits if is_responsible_for(state, viewer, state.characters[wait.character])]
    return {"turn": state.turn, "prompt": prompt, "waits": own}


def adds_to(move: Json, earlier: Json) -> bool:
    if not (move and earlier):
        return bool(move)
    is_another = (move["turn"], move["prompt"]) != (earlier["turn"], earlier["prompt"])
    return is_another or any(wait not in earlier["waits"] for wait in move["waits"])


def destinations(seat: Membership) -> Iterator[Json]:
    if seat.wants_mail:
        yield {"channel": Channel.MAIL, "subscription": None, "service": ""}
    for each in seat.user.subscriptions.all() if seat.user else ():
        yield {"channel": each.channel, "subscription": each, "service": urlsplit(each.address).netloc}


def tell(seat: Membership, posts: Collection[int], calls: Collection[str]) -> None:
    """Adds to the message that waits for each channel, or starts one. Call it with the campaign locked."""
    if not (seat.user and (posts or calls)):
        return
    now = timezone.now()
    due = max(now + GATHERING, seat.last_told + BETWEEN_MESSAGES if seat.last_told else now)
    for destination in destinations(seat):
        whose = {"kind": news.NEWS, "seat": seat, "user": seat.user, **destination}
        waiting = Message.objects.filter(**whose, leased_until__lte=now)
        if old := waiting.first():
            about = {
                "posts": [*old.about["posts"], *posts][:MOST_POSTS],
                "calls": sorted({*old.about["calls"], *calls}),
            }
            if waiting.filter(id=old.id).update(about=about):  # or a worker has just taken it
                continue
        when = {"due": wishes.after_quiet_hours(seat.user, due), "language": seat.campaign.language}
        Message.objects.create(**whose, **when, about={"posts": list(posts), "calls": list(calls)})
        Membership.objects.filter(id=seat.id).update(last_told=due)


def listeners(campaign: Campaign) -> list[Membership]:
    seats = list(causes.listeners(campaign.id).select_related("user").prefetch_related("user__subscriptions"))
    for seat in seats:
        seat.campaign = campaign
    return seats


def news_for(seat: Membership, events: list[Event], *, has_new_move: bool) -> tuple[list[int], list[str]]:
    """The posts and the calls that a seat wants among an entry's events, all of which it may read."""
    told_of = seat.user.told_of if seat.user else []
    posts = [event.id for event in events if event.code in POST_CODES and event.entry.seat_id != seat.id]
    if posts and Topic.POST not in told_of:
        meant = Addressee.objects.filter(seat=seat, event__in=posts, reason__in=told_of)
        posts = list(meant.values_list("event", flat=True))
    is_nudged = any(event.code == "nudge" and event.params["member"] == seat.name for event in events)
    calls = [news.MOVE] * has_new_move + [news.NUDGE] * is_nudged
    return posts, calls if Topic.MOVE in told_of else []


def route(cause: Message, held: QuerySet[Message]) -> None:
    """A campaign's causes come here one at a time, in order. The game is read before the lock is taken."""
    if (campaign := cause.campaign) is None:
        return
    state, found = store.load(campaign), []
    for seat in listeners(campaign):
        # To one who sees nothing of it, even an overdue message would tell that something has happened.
        if events := list(visibility.readable_events(seat).filter(entry=cause.about["entry"]).select_related("entry")):
            found.append((seat, events, move_of(seat, state)))
    feed = discord.messages_for(campaign, cause.about["entry"])
    # The game may be ahead of this cause, so a new move is a member's own doing only if all those in between are.
    actors = set(campaign.messages.filter(channel=Channel.CAUSE).values_list("seat", flat=True))

    with transaction.atomic():
        access.lock(campaign.id)
        if not held.delete()[0]:
            return  # another worker has taken it over
        for seat, events, move in found:
            tell(seat, *news_for(seat, events, has_new_move=adds_to(move, seat.last_move) and actors != {seat.id}))
            if move != seat.last_move:
                Membership.objects.filter(id=seat.id).update(last_move=move)
        discord.queue(campaign, feed)


def remind(reminder: Message, held: QuerySet[Message]) -> None:
    """R14: those who are still awaited get one reminder of the deadline."""
    if (campaign := reminder.campaign) is None:
        return
    state = store.load(campaign)
    seats = listeners(campaign) if campaign.deadline_of(state.turn) else []
    awaited = [seat for seat in seats if campaign.system.your_move(state, seat.as_seat())]
    with transaction.atomic():
        access.lock(campaign.id)
        for seat in awaited if held.delete()[0] else ():
            tell(seat, [], [news.DEADLINE])
