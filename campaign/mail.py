"""The "your move" mail: one to a member until they next visit, and never in the way of a command."""

import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from smtplib import SMTPException
from typing import NamedTuple

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import connection, transaction
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from campaign import store
from campaign.links import site_link
from campaign.models import Membership, User
from campaign.wording import wording_of
from rules.cast import answers_for
from rules.refusals import Refusal
from rules.state import ONLOOKER
from rules.views import Wait

logger = logging.getLogger(__name__)

POSTMAN = ThreadPoolExecutor(max_workers=2, thread_name_prefix="mail")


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


def unsubscribe_everywhere(user: User) -> bool:
    """Returns whether there was anything to stop."""
    return bool(user.seats.filter(wants_mail=True).update(wants_mail=False))


def moves_of_subscribers(actor: Membership) -> dict[Membership, Move]:
    """Of each other member who could be mailed now."""
    if not settings.MAIL_IS_SET_UP:
        return {}
    seats = actor.campaign.seats.taken().filter(wants_mail=True, mailed=False).exclude(user__email="")
    if not (subscribers := list(seats.exclude(id=actor.id).select_related("user"))):
        return {}
    system, state = actor.campaign.system, store.load(actor.campaign)
    waiting = system.view(state, ONLOOKER).waiting
    return {
        seat: Move(
            state.turn,
            system.your_move(state, seat.as_seat()),
            [wait for wait in waiting if answers_for(state, seat.as_seat(), state.characters[wait.character])],
        )
        for seat in subscribers
    }


def call_on(actor: Membership, before: dict[Membership, Move]) -> None:
    """Mails those of whom the command has made something new expected."""
    for seat, move in moves_of_subscribers(actor).items() if before else ():
        if move.prompt and (seat not in before or move.adds_to(before[seat])):
            Membership.objects.filter(id=seat.id).update(mailed=True)
            transaction.on_commit(partial(POSTMAN.submit, deliver, letter(seat, move.prompt), seat.id))


def letter(seat: Membership, move: str) -> EmailMessage:
    campaign, user = seat.campaign, seat.user
    assert user is not None
    with translation.override(user.language or campaign.language):
        link = site_link(campaign.get_absolute_url())
        details = {"campaign": campaign.name, "prompt": wording_of(campaign).prompts[move], "link": link}
        subject = " ".join((_("Your move in “%(campaign)s”") % details).split())
        return EmailMessage(subject, render_to_string("your_move.txt", details), to=[user.email])


def deliver(message: EmailMessage, seat: int) -> None:
    try:
        message.send()
    except (OSError, SMTPException) as error:
        logger.error("The mail server did not take a letter (%s).", type(error).__name__)
        Membership.objects.filter(id=seat).update(mailed=False)  # so that the next move tries again
        connection.close()
