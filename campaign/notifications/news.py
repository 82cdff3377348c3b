"""Wording a personal message as it is sent, from what its reader may know and has not read by then."""

from typing import NamedTuple

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from campaign.engine.reader import Reader
from campaign.http.links import site_link
from campaign.models import Membership, Message
from campaign.notifications import wishes
from campaign.notifications.failures import NotYetError
from campaign.notifications.notices import Notice, Notices
from campaign.schema.notifications import Topic
from rules.core.schema import Json, Model

NEWS, TEST = "news", "test"  # kinds of message
MOST_LINES, MOST_EVENTS = 5, 1000
# What is meant for the reader comes before other posts, which may be cut.
ORDER = (Topic.AWAITS, Topic.MOVE, Topic.WHISPER, Topic.REPLY, Topic.MENTION, Topic.POST)


class About(Model):
    """What a message tells of, as the ids of events. One that its reader has read by then is left out."""

    posts: list[int] = []
    moves: list[int] = []  # those that made it the reader's move
    nudges: list[int] = []
    deadline: bool = False

    def after(self, earlier: Json) -> "About":
        lists = {name: (earlier[name] + getattr(self, name))[-MOST_EVENTS:] for name in ("posts", "moves", "nudges")}
        return About(**lists, deadline=self.deadline or earlier["deadline"])


class News(NamedTuple):
    title: str
    lines: list[str]
    link: str
    tag: str = "test"  # a later message with the same one may replace it on a device


def notices_in(about: About, seat: Membership, told_of: list[str]) -> list[Notice]:
    own = Notices(reader := Reader(seat), discreet=True)
    notices = list(own.of_posts(about.posts, told_of))
    is_nudged = Topic.MOVE in told_of and bool(own.unread(about.nudges))
    is_due = about.deadline and Topic.DEADLINE in told_of and reader.deadline and reader.deadline > timezone.now()
    is_new = (
        Topic.MOVE in told_of and all(each.topic is not Topic.AWAITS for each in notices) and own.unread(about.moves)
    )
    if (is_nudged or is_due or is_new) and (move := own.of_the_move(nudged=is_nudged)):
        notices.append(move)
    return sorted(notices, key=lambda each: ORDER.index(each.topic))


def news_of(message: Message) -> News | None:
    """None if there is nothing to tell any more, or no right to be told. Raises `NotYetError` in quiet hours.

    Otherwise the pause before the seat's next message begins.
    """
    if not ((user := message.user) and user.is_active):
        return None
    if message.kind == TEST:
        return News("Turnkeeper", [_("Messages reach you here.")], site_link(reverse("notifications")))
    seats = user.seats.filter(id=message.seat_id or 0, muted=False, campaign__archived=False)
    if (seat := seats.select_related("campaign").first()) is None:
        return None
    if (end := wishes.after_quiet_hours(user, now := timezone.now())) > now:
        raise NotYetError(end)
    with timezone.override(wishes.zone_of(user)):
        notices = notices_in(about := About(**message.about), seat, user.told_of)
    if not notices:
        return None
    Membership.objects.filter(id=seat.id).update(last_told=now)

    lines = list(map(str, notices))
    if more := len(lines[MOST_LINES:]):
        lines[MOST_LINES:] = [ngettext("And %(more)s more post.", "And %(more)s more posts.", more) % {"more": more}]
    is_move = any(each.topic in (Topic.MOVE, Topic.AWAITS) for each in notices)
    title = _("Your move in “%(campaign)s”") if is_move else _("News in “%(campaign)s”")
    if is_move and about.deadline:
        title = _("The deadline is near in “%(campaign)s”")
    return News(title % {"campaign": seat.campaign.name}, lines, site_link(notices[0].path), seat.campaign_id)
