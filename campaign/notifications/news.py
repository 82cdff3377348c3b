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

NEWS, TEST = "news", "test"  # kinds of message
MOVE, NUDGE, DEADLINE = "move", "nudge", "deadline"  # the `calls` of one: why it tells of the reader's move
MOST_LINES = 5


class News(NamedTuple):
    title: str
    lines: list[str]
    link: str
    tag: str = "test"  # a later message with the same one may replace it on a device


def is_wanted(topic: Topic, told_of: list[str]) -> bool:
    return topic in told_of or (Topic.POST in told_of and topic not in (Topic.MOVE, Topic.DEADLINE))


def notices_in(message: Message, seat: Membership, told_of: list[str]) -> list[Notice]:
    own, calls = Notices(reader := Reader(seat), discreet=True), set(message.about["calls"])
    notices = [each for each in own.of_posts(message.about["posts"]) if is_wanted(each.topic, told_of)]
    is_awaited_by_post = any(each.topic is Topic.AWAITS for each in notices)
    reasons = [
        MOVE in calls and Topic.MOVE in told_of and not is_awaited_by_post and reader.fronts(),
        NUDGE in calls and Topic.MOVE in told_of and reader.fronts(),
        DEADLINE in calls and Topic.DEADLINE in told_of and reader.deadline and reader.deadline > timezone.now(),
    ]
    move = own.of_the_move(nudged=NUDGE in calls) if any(reasons) else None
    # What is meant for the reader comes before other posts, which may be cut.
    return sorted([*notices, *filter(None, [move])], key=lambda each: each.topic is Topic.POST)


def news_of(message: Message) -> News | None:
    """None if there is nothing to tell any more, or no right to be told. Raises `NotYetError` in quiet hours."""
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
        notices = notices_in(message, seat, user.told_of)
    if not notices:
        return None

    lines = list(map(str, notices))
    if more := len(lines[MOST_LINES:]):
        lines[MOST_LINES:] = [ngettext("And %(more)s more post.", "And %(more)s more posts.", more) % {"more": more}]
    is_move = any(each.topic in (Topic.MOVE, Topic.AWAITS) for each in notices)
    title = _("Your move in “%(campaign)s”") if is_move else _("News in “%(campaign)s”")
    return News(title % {"campaign": seat.campaign.name}, lines, site_link(notices[0].path), seat.campaign_id)
