"""Telegram: the site's bot writes to those who have opened a one-time link to it."""

import re
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaign.models import Channel, Message, SiteValue, Subscription, TelegramLink, User, digest, new_invite_code
from campaign.notifications import services
from campaign.notifications.failures import RejectedError, TemporaryError, UnreachableError
from campaign.notifications.news import news_of
from campaign.text.markups import without_pings
from rules.core.schema import Json

LINK_WORKS_FOR = timedelta(hours=1)
POLL_SECONDS = 25
COMMAND = re.compile(r"/(?P<name>start|stop)(?:@\w+)?(?: (?P<code>[-\w]{1,64}))?", re.ASCII)


def call(method: str, patience: float | None = None, **parameters: Any) -> services.Reply:
    if not settings.TELEGRAM_BOT_TOKEN:  # it was set when the message was queued, and may be again
        raise TemporaryError("TELEGRAM_BOT_TOKEN is not set")
    url = f"{settings.TELEGRAM_API_URL}/bot{settings.TELEGRAM_BOT_TOKEN}/{method}"
    reply = services.call("POST", url, json=parameters, patience=patience)
    # A wrong token, or a second poller. Those are the host's to mend, and no member's.
    if reply.status in (401, 404, 409):
        raise TemporaryError(str(reply))
    return reply


def write(chat: str, text: str) -> None:
    """With no `parse_mode`, Telegram reads no markup in it."""
    reply = call("sendMessage", chat_id=int(chat), text=text, link_preview_options={"is_disabled": True})
    if reply.status == 403 or "chat not found" in str(reply):
        raise UnreachableError(str(reply))
    if not reply.is_good:
        raise RejectedError(str(reply))


def send(message: Message) -> None:
    if (chat := message.subscription) and (news := news_of(message)):
        # A few excerpts are far within Telegram's limit. An invisible space keeps `/stop` from being a button.
        text = re.sub(r"(?<!\S)/", "/\u200b", without_pings("\n\n".join([news.title, *news.lines])))
        write(chat.address, f"{text}\n\n{news.link}")


# Connecting a chat


def name_key() -> str:
    return f"bot {digest(settings.TELEGRAM_BOT_TOKEN)[:20]}"  # another token may be another bot's


def bot_name() -> str | None:
    """None until the worker has asked Telegram."""
    return SiteValue.objects.filter(name=name_key()).values_list("value", flat=True).first()


def make_link(user: User) -> None:
    TelegramLink.objects.update_or_create(user=user, defaults={"code": new_invite_code(), "created": timezone.now()})


def live_links() -> QuerySet[TelegramLink]:
    return TelegramLink.objects.filter(created__gt=timezone.now() - LINK_WORKS_FOR)


def link_of(user: User) -> str | None:
    link = live_links().filter(user=user).first()
    return f"https://t.me/{bot_name()}?start={link.code}" if link else None


@transaction.atomic
def obey(chat: Json, text: str) -> str:
    """Returns the bot's answer. An update may come twice, so obeying it again must do no harm."""
    command, own = COMMAND.fullmatch(text.strip()), {"channel": Channel.TELEGRAM, "address": str(chat["id"])}
    if command and command["name"] == "stop":
        Subscription.objects.filter(**own).delete()
        return _("No more messages will come here.")
    if command and (link := live_links().filter(code=command["code"] or "").first()):
        Subscription.objects.filter(Q(**own) | Q(channel=Channel.TELEGRAM, user=link.user)).delete()
        name = f"@{chat['username']}" if chat.get("username") else chat.get("first_name", "")
        link.user.subscriptions.create(**own, name=name.replace("\0", "")[:100])
        link.user.failed_channels.filter(channel=Channel.TELEGRAM).delete()
        link.delete()
    if subscription := Subscription.objects.filter(**own).first():
        with translation.override(subscription.user.language or translation.get_language()):
            answer = _("Messages for %(name)s come here. Write your posts on the site. Send /stop to end this.")
            return answer % {"name": without_pings(subscription.user.username)}
    return _("To get messages here, open a new link from the Notifications page of your Turnkeeper account.")


def listen() -> None:
    """Waits for what people write to the bot, and answers it."""
    if not bot_name():
        SiteValue.objects.update_or_create(name=name_key(), defaults={"value": result_of(call("getMe"))["username"]})
    wanted: Json = {"allowed_updates": ["message"], "limit": 20}
    updates = result_of(call("getUpdates", POLL_SECONDS + services.PATIENCE, timeout=POLL_SECONDS, **wanted))
    private = [each["message"] for each in updates if each.get("message", {}).get("chat", {}).get("type") == "private"]
    # Only a chat's last command counts: an earlier `/stop`, obeyed twice, would end what a `/start` has begun.
    private.sort(key=lambda said: bool(COMMAND.fullmatch(said.get("text", "").strip())))
    answers = []
    for chat, said in {str(each["chat"]["id"]): each for each in private}.items():
        with translation.override("ru" if said.get("from", {}).get("language_code") == "ru" else "en"):
            answers.append((chat, obey(said["chat"], said.get("text", ""))))
    if updates:
        # Confirmed at once, with no offset kept: after an idle week, Telegram numbers them anew.
        call("getUpdates", offset=updates[-1]["update_id"] + 1, timeout=0, **wanted)
    for chat, answer in answers:
        with suppress(UnreachableError, RejectedError, TemporaryError):
            write(chat, answer)


def result_of(reply: services.Reply) -> Any:
    if "result" not in reply.body:
        raise TemporaryError(str(reply))
    return reply.body["result"]
