"""A campaign's Discord channel. It is a feed of what the public link would show, and no member."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, urlsplit

from django.db import transaction
from django.db.models import Q
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from campaign.accounts import access
from campaign.engine.reader import Reader
from campaign.http.links import site_link
from campaign.log import visibility
from campaign.log.causes import CHANGE, NEW, SINGLE_CODES, subject_of
from campaign.log.events import EventView, without_provisional
from campaign.models import Campaign, Channel, Membership, Message
from campaign.notifications import services
from campaign.notifications.failures import RejectedError, UnreachableError
from campaign.schema.posts import POST_CODES
from campaign.text.markdown import cut, quotable
from campaign.text.markups import MARKUPS
from rules.core.refusals import Invalid
from rules.core.rooms import FIRST_ROOM

HOSTS = tuple(f"{kind}{name}.com" for kind in ("", "ptb.", "canary.") for name in ("discord", "discordapp"))
WEBHOOK = re.compile(r"/api(?:/v\d+)?/webhooks/\d+/[-\w]+/?")
LONGEST = 2000
NO_EMBEDS = 4
UNKNOWN_MESSAGE = 10008  # Discord's code; a 404 with any other is about the webhook
WHOSE_MOVE, HELLO = "whose_move", "hello"  # kinds of message, with `NEW` and `CHANGE`


def is_webhook(url: str) -> bool:
    if not services.is_allowed(url, HOSTS):
        return False
    parts = urlsplit(url)
    return bool(WEBHOOK.fullmatch(parts.path) or parts.netloc not in HOSTS)


@transaction.atomic
def set_webhook(gm: Membership, url: str | None) -> None:
    """The same one again sends another greeting, as a test."""
    campaign, url = access.require_gm(gm).campaign, (url or "").strip()
    if url and not (len(url) <= 500 and is_webhook(url)):
        raise Invalid("unknown_service", case="discord", field="discord_webhook")
    if url != campaign.discord_webhook:
        campaign.messages.filter(channel=Channel.DISCORD).delete()
        campaign.feed.all().delete()
    campaign.discord_webhook, campaign.discord_error, campaign.discord_awaited = url, "", []
    campaign.save(update_fields=["discord_webhook", "discord_error", "discord_awaited"])
    if url:
        campaign.messages.get_or_create(channel=Channel.DISCORD, kind=HELLO)


# What to send


class Feed(NamedTuple):
    subjects: list[str]  # each becomes a message
    awaited: list[str]


def awaited_by_all(public: Reader) -> list[tuple[str | None, str]]:
    """Each player, or None for the GM, and what is awaited of them."""
    rows = [(player, f"{character.listed_as}: {what}") for player, character, what in public.awaited()]
    return rows + [(wait.member, _("owes a post")) for wait in public.awaited_posts]


def messages_for(campaign: Campaign, entry: int) -> Feed | None:
    if not campaign.discord_webhook:
        return None
    seat = visibility.public_seat(campaign)
    events = (
        visibility.readable_events(seat).filter(entry=entry).order_by("id").values_list("code", "key", "entry__key")
    )
    if not (subjects := dict.fromkeys(subject_of(*event) for event in events)):
        return None
    public = Reader(seat)
    return Feed(list(subjects), sorted({f"{public.game.turn} {who or ''}" for who, _what in awaited_by_all(public)}))


def queue(campaign: Campaign, feed: Feed | None) -> None:
    """Whose move it is is told when somebody new is awaited, or in a new turn. Call it with the campaign locked."""
    if feed is None:
        return
    for subject in feed.subjects:
        campaign.messages.create(channel=Channel.DISCORD, kind=NEW, about={"subject": subject})
    if set(feed.awaited) - set(campaign.discord_awaited):
        campaign.messages.filter(channel=Channel.DISCORD, kind=WHOSE_MOVE, holder="").delete()
        campaign.messages.create(channel=Channel.DISCORD, kind=WHOSE_MOVE)
    if feed.awaited != campaign.discord_awaited:
        Campaign.objects.filter(id=campaign.id).update(discord_awaited=feed.awaited)


# Its words


def fitted(heading: str, text: str, link: str, *, struck: bool = False) -> str:
    """Users' text as text. If it is too long it is cut at a word, and the link leads to the rest."""
    markdown, length = MARKUPS["markdown"], LONGEST
    while True:
        body = markdown.text(cut(text, length))
        parts = [markdown.bold(markdown.text(cut(heading, 300))), markdown.styled("s", body) if struck else body]
        content = "\n".join(filter(None, [*parts, f"<{link}>" * (len(text) > length)]))
        if len(content.encode("utf-16-le")) <= 2 * LONGEST:
            return content
        length = length * 19 // 20


def events_of(public: Reader, subject: str) -> list[EventView]:
    """None that is hidden or withdrawn by now."""
    events = public.readable().filter(
        Q(key=subject, code__in=POST_CODES) | Q(entry__key=subject) & ~Q(code__in=SINGLE_CODES)
    )
    return without_provisional(public.events_at(list(events.values_list("id", flat=True))))


def content_of(message: Message, campaign: Campaign) -> str:
    public, story = Reader(visibility.public_seat(campaign)), site_link(reverse("story", args=[campaign.id]))
    if message.kind == HELLO:
        return fitted(campaign.name, _("What happens in the open in this game will be told here."), story)
    if message.kind == WHOSE_MOVE:
        gm = _("GM")
        rows = [f"{who or gm} · {what}" for who, what in awaited_by_all(public)]
        return fitted(_("Who is awaited"), "\n".join(rows), story) if rows else ""
    if not (events := events_of(public, message.about["subject"])):
        return ""
    first, link = events[0], site_link(reverse("event", args=[campaign.id, events[0].id]))
    room = public.game.room(first.room or FIRST_ROOM)
    place = room.name if room and room.id != FIRST_ROOM else ""
    if first.post:
        heading, text = " · ".join(filter(None, [first.byline, place])), quotable(first.html or "")
    else:
        heading, text = place, "\n".join(str(event.line) for event in events)
    return fitted(heading, text, link, struck=first.undone)


def send(message: Message) -> None:
    """Makes the channel's message say what the public link says now, which may be nothing."""
    if not ((campaign := message.campaign) and campaign.discord_webhook):
        return
    if not is_webhook(campaign.discord_webhook):
        raise UnreachableError("Its host is no longer allowed")
    subject = message.about.get("subject", "")
    posted = campaign.feed.filter(subject=subject).first()
    if message.kind == CHANGE and not posted:
        return
    with translation.override(campaign.language):
        content = content_of(message, campaign)

    parts = urlsplit(campaign.discord_webhook)
    url, query = f"{parts.scheme}://{parts.netloc}{parts.path.rstrip('/')}", parse_qs(parts.query)
    thread = {"thread_id": query["thread_id"]} if "thread_id" in query else {}
    body = {"content": content, "allowed_mentions": {"parse": []}, "flags": NO_EMBEDS}
    if posted:
        method, change = ("PATCH", body) if content else ("DELETE", None)
        reply = services.call(method, f"{url}/messages/{posted.remote_id}", params=thread, json=change)
        if reply.body.get("code") == UNKNOWN_MESSAGE or (reply.is_good and not content):
            posted.delete()
        else:
            require_good(reply)
    elif content:
        # Without `wait`, a lost message gives no error, and no id.
        reply = services.call("POST", url, params=thread | {"wait": "true"}, json=body | {"username": "Turnkeeper"})
        require_good(reply)
        if subject and (remote := str(reply.body.get("id", ""))).isdecimal():
            campaign.feed.get_or_create(subject=subject, defaults={"remote_id": remote[:30]})


def require_good(reply: services.Reply) -> None:
    if reply.status in (401, 403, 404):
        raise UnreachableError(str(reply))
    if not reply.is_good:
        raise RejectedError(str(reply))
