"""The worker's first step: from something that has happened, to a message for each channel of those it concerns."""

from collections.abc import Iterator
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
from campaign.schema.notifications import Topic
from campaign.schema.posts import POST_CODES
from rules.common.players import is_responsible_for
from rules.core.schema import Json
from rules.core.state import State
from rules.core.views import Wait

# A message waits for one who has the page open to read it, and for the rest of a burst.
GATHERING, BETWEEN_MESSAGES = timedelta(seconds=5), timedelta(minutes=2)


def move_of(seat: Membership, state: State) -> Json:
    system, viewer = seat.campaign.system, seat.as_seat()
    if not (prompt := system.your_move(state, viewer)):
        return {}
    view = system.view(state, viewer)

    def is_own(wait: Wait) -> bool:
        return wait.by_gm or is_responsible_for(state, viewer, state.characters[wait.character])

    # A GM who runs characters always has a move, and needs to know when the players have made theirs.
    is_last = seat.is_gm and all(map(is_own, [*view.waiting, *view.expected]))
    own = [wait.dump() for wait in view.waiting if is_own(wait)]
    return {"turn": state.turn, "prompt": prompt, "waits": own, "is_last": is_last}


def adds_to(move: Json, earlier: Json) -> bool:
    if not (move and earlier):
        return bool(move)
    is_another = (move["turn"], move["prompt"]) != (earlier["turn"], earlier["prompt"])
    return (
        is_another
        or move["is_last"] > earlier["is_last"]
        or any(wait not in earlier["waits"] for wait in move["waits"])
    )


def destinations(seat: Membership) -> Iterator[Json]:
    if seat.wants_mail:
        yield {"channel": Channel.MAIL, "subscription": None, "service": ""}
    for each in seat.user.subscriptions.all() if seat.user else ():
        yield {"channel": each.channel, "subscription": each, "service": urlsplit(each.address).netloc}


def tell(seat: Membership, wanted: news.About) -> None:
    """Adds to the message that waits for each channel, or starts one. Call it with the campaign locked."""
    if not (seat.user and any(wanted.dump().values())):
        return
    now = timezone.now()
    due = max(now + GATHERING, seat.last_told + BETWEEN_MESSAGES if seat.last_told else now)
    for destination in destinations(seat):
        whose = {"kind": news.NEWS, "seat": seat, "user": seat.user, **destination}
        waiting = Message.objects.filter(**whose, leased_until__lte=now)
        # The update fails if a worker has just taken it.
        if (old := waiting.first()) and waiting.filter(id=old.id).update(about=wanted.after(old.about).dump()):
            continue
        when = {"due": wishes.after_quiet_hours(seat.user, due), "language": seat.campaign.language}
        Message.objects.create(**whose, **when, about=wanted.dump())


def listeners(campaign: Campaign) -> list[Membership]:
    seats = list(causes.listeners(campaign.id).select_related("user").prefetch_related("user__subscriptions"))
    for seat in seats:
        seat.campaign = campaign
    return seats


def news_for(seat: Membership, events: list[Event], *, has_new_move: bool) -> news.About:
    """What may concern a seat among an entry's events, all of which it may read."""
    posts = [event.id for event in events if event.code in POST_CODES and event.entry.seat_id != seat.id]
    if posts and Topic.POST not in (seat.user.told_of if seat.user else ()):
        posts = list(Addressee.objects.filter(seat=seat, event__in=posts).values_list("event", flat=True))
    nudges = [event.id for event in events if event.code == "nudge" and event.params["member"] == seat.name]
    return news.About(posts=posts, moves=[events[-1].id] if has_new_move else [], nudges=nudges)


def route(cause: Message, held: QuerySet[Message]) -> None:
    """A campaign's causes come here one at a time, in order. The game is read before the lock is taken."""
    if (campaign := cause.campaign) is None:
        return
    state, found = store.load(campaign), []
    mentioned = cause.about.get("mentioned")  # by an edit, which is news to them alone
    for seat in (each for each in listeners(campaign) if not mentioned or each.key in mentioned):
        # To one who sees nothing of it, even an overdue message would tell that something has happened.
        if events := list(visibility.readable_events(seat).filter(entry=cause.about["entry"]).select_related("entry")):
            found.append((seat, events, move_of(seat, state)))
    feed = None if mentioned else discord.messages_for(campaign, cause.about["entry"])
    # The game may be ahead of this cause, so a new move is a member's own doing only if all those in between are.
    actors = set(campaign.messages.filter(channel=Channel.CAUSE).values_list("seat", flat=True))

    with transaction.atomic():
        access.lock(campaign.id)
        if not held.delete()[0]:
            return  # another worker has taken it over
        for seat, events, move in found:
            tell(seat, news_for(seat, events, has_new_move=adds_to(move, seat.last_move) and actors != {seat.id}))
            if move != seat.last_move:
                Membership.objects.filter(id=seat.id).update(last_move=move)
        discord.queue(campaign, feed)


def remind(reminder: Message, held: QuerySet[Message]) -> None:
    """Those who are still awaited get one reminder of the deadline."""
    if (campaign := reminder.campaign) is None:
        return
    state = store.load(campaign)
    seats = listeners(campaign) if campaign.deadline_of(state.turn) else []
    awaited = [seat for seat in seats if campaign.system.your_move(state, seat.as_seat())]
    with transaction.atomic():
        access.lock(campaign.id)
        for seat in awaited if held.delete()[0] else ():
            tell(seat, news.About(deadline=True))
