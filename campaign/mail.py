"""The "your move" mail: one to a member until they next visit, and never in the way of a command."""

import logging
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from smtplib import SMTPException

from django.conf import settings
from django.core.mail import EmailMessage
from django.db import connection, transaction
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from campaign import store
from campaign.links import site_link
from campaign.models import Membership
from campaign.wording import wording_of

logger = logging.getLogger(__name__)

POSTMAN = ThreadPoolExecutor(max_workers=2, thread_name_prefix="mail")

Moves = dict[Membership, tuple[int, str | None]]


def moves_of_subscribers(actor: Membership) -> Moves:
    """The turn, and what is expected in it, of each other member who could be mailed now."""
    if not settings.MAIL_IS_SET_UP:
        return {}
    seats = actor.campaign.seats.taken().filter(wants_mail=True, mailed=False).exclude(user__email="")
    state = store.load(actor.campaign)
    return {
        seat: (state.turn, actor.campaign.system.your_move(state, seat.as_seat()))
        for seat in seats.exclude(id=actor.id).select_related("user")
    }


def call_on(actor: Membership, before: Moves) -> None:
    """Mails those of whom the command has made something new expected."""
    for seat, (turn, move) in moves_of_subscribers(actor).items() if before else ():
        if move and before.get(seat) != (turn, move):
            Membership.objects.filter(id=seat.id).update(mailed=True)
            transaction.on_commit(partial(POSTMAN.submit, deliver, letter(seat, move), seat.id))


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
