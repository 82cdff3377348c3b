"""Emails: "your move" (at most one between a member's visits) and password resets. All go through the outbox."""

from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q
from django.template.loader import render_to_string
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from campaign.accounts import access
from campaign.accounts.passwords import password_reset_path
from campaign.db import store
from campaign.http.links import site_link
from campaign.models import Membership, Message, User
from campaign.notifications.failures import TemporaryError
from campaign.notifications.smtp import send_mail
from campaign.wording.language import current_language
from rules.common.players import is_responsible_for
from rules.core.refusals import Refusal
from rules.core.seats import ONLOOKER, Seat
from rules.core.views import Wait

CHANNEL = "mail"
YOUR_MOVE, RESET = "your_move", "reset"

# Limits reset mails, as anybody can request one. The link in the earlier mail still works.
BETWEEN_RESETS = timedelta(hours=1)
RESET_WANTED_FOR = timedelta(days=1)


class Move(NamedTuple):
    """What is expected of a member."""

    turn: int
    prompt: str | None
    waits: list[Wait]

    def adds_to(self, earlier: "Move") -> bool:
        changed = (self.turn, self.prompt) != (earlier.turn, earlier.prompt)
        return changed or any(wait not in earlier.waits for wait in self.waits)


def subscribe(seat: Membership, *, wanted: bool) -> None:
    if wanted and not settings.MAIL_IS_SET_UP:
        raise Refusal("no_mail", case="server")
    if wanted and not (seat.user and seat.user.email):
        raise Refusal("no_mail", case="address")
    seat.wants_mail, seat.mailed = wanted, False
    seat.save(update_fields=["wants_mail", "mailed"])
    if wanted and seat.user:
        forget_failure(seat.user)


def switch_off(user: User) -> bool:
    """Turns off the user's "your move" mail in every campaign. Returns whether any was on."""
    return bool(user.seats.filter(wants_mail=True).update(wants_mail=False))


def forget_failure(user: User) -> None:
    user.failed_channels.filter(channel=CHANNEL).delete()


def moves_of_subscribers(actor: Membership) -> dict[Membership, Move]:
    """What is expected of each member, other than `actor`, who could be mailed now."""
    if not settings.MAIL_IS_SET_UP:
        return {}
    seats = actor.campaign.seats.taken().filter(wants_mail=True, mailed=False).exclude(user__email="")
    if not (subscribers := list(seats.exclude(id=actor.id).select_related("user"))):
        return {}
    system, state = actor.campaign.system, store.load(actor.campaign)
    public = system.view(state, ONLOOKER).waiting

    def move_of(seat: Seat) -> Move:
        sees_more = any(map(state.rooms.is_private, state.rooms.read_by(seat)))
        waiting = system.view(state, seat).waiting if sees_more else public
        own = [wait for wait in waiting if is_responsible_for(state, seat, state.characters[wait.character])]
        return Move(state.turn, system.your_move(state, seat), own)

    return {seat: move_of(seat.as_seat()) for seat in subscribers}


def announce_new_moves(actor: Membership, before: dict[Membership, Move]) -> None:
    """Queues a mail for each member who has something new to do, compared with `before`."""
    for seat, move in moves_of_subscribers(actor).items() if before else ():
        if seat.user and move.prompt and (seat not in before or move.adds_to(before[seat])):
            Membership.objects.filter(id=seat.id).update(mailed=True)
            about = {"channel": CHANNEL, "kind": YOUR_MOVE, "seat": seat}
            Message.objects.filter(**about).delete()  # a message from before their last visit may still be queued
            Message.objects.create(**about, user=seat.user, language=seat.campaign.language)


@transaction.atomic
def ask_for_reset(user: User) -> None:
    now = timezone.now()
    not_lately = Q(reset_asked=None) | Q(reset_asked__lt=now - BETWEEN_RESETS)
    if User.objects.filter(not_lately, id=user.id).update(reset_asked=now):
        about = {"channel": CHANNEL, "kind": RESET, "user": user}
        Message.objects.filter(**about).delete()
        Message.objects.create(**about, language=current_language())


@transaction.atomic
def your_move_letter(message: Message) -> EmailMessage | None:
    seats = Membership.objects.filter(id=message.seat_id or 0)
    # Take the lock, or a command might see `mailed=True` and queue nothing just as this message is being dropped.
    for campaign_id in seats.values_list("campaign", flat=True):
        access.lock(campaign_id)
    seat = seats.filter(user=message.user, wants_mail=True, mailed=True, campaign__archived=False).first()
    move = seat and seat.campaign.system.your_move(store.load(seat.campaign), seat.as_seat())
    if not (seat and move):
        seats.filter(user=message.user).update(mailed=False)
        return None
    campaign = seat.campaign
    link = site_link(seat.get_absolute_url())
    details = {"campaign": campaign.name, "prompt": campaign.wording.turns.prompts[move], "link": link}
    subject = " ".join((_("Your move in “%(campaign)s”") % details).split())
    return EmailMessage(subject, render_to_string("mail/your_move.txt", details))


def reset_letter(message: Message) -> EmailMessage | None:
    user = message.user
    if user.reset_asked is None or user.reset_asked < timezone.now() - RESET_WANTED_FOR:
        return None
    details = {"name": user.username, "link": site_link(password_reset_path(user))}
    return EmailMessage(_("Your Turnkeeper password"), render_to_string("mail/reset.txt", details))


# Each function returns None if its mail is no longer needed.
LETTERS: dict[str, Callable[[Message], EmailMessage | None]] = {YOUR_MOVE: your_move_letter, RESET: reset_letter}


def send(message: Message) -> None:
    user = message.user
    with translation.override(user.language or message.language):
        letter = LETTERS[message.kind](message)
    if letter and user.is_active and user.email:
        if not settings.MAIL_IS_SET_UP:  # it was set up when the message was queued, and may be again
            raise TemporaryError("EMAIL_URL is not set")
        letter.to = [user.email]
        send_mail(letter)
