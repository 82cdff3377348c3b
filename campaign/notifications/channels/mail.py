"""Mail: a campaign's news, with one letter between a member's visits, and password resets."""

from datetime import timedelta

from django.conf import settings
from django.core import signing
from django.core.mail import EmailMessage
from django.db import transaction
from django.db.models import Q
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from campaign.accounts.passwords import password_reset_path
from campaign.http.links import site_link
from campaign.models import Channel, Membership, Message, User
from campaign.notifications.channels.smtp import send_mail
from campaign.notifications.failures import TemporaryError
from campaign.notifications.news import NEWS, news_of
from campaign.wording.language import current_language
from rules.core.refusals import Missing, Refusal

RESET = "reset"
# Limits reset mails, as anybody can request one. The link in the earlier mail still works.
BETWEEN_RESETS = timedelta(hours=1)
RESET_WANTED_FOR = timedelta(days=1)
SALT = "turnkeeper.unsubscribe"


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
    """Turns off the user's letters in every campaign. Returns whether any was on."""
    return bool(user.seats.filter(wants_mail=True).update(wants_mail=False))


def forget_failure(user: User) -> None:
    user.failed_channels.filter(channel=Channel.MAIL).delete()


def unsubscribe_link(user: User) -> str:
    return site_link(reverse("unsubscribe", args=[signing.Signer(salt=SALT).sign(str(user.pk))]))


def user_of_link(signed: str) -> User:
    try:
        return User.objects.get(pk=signing.Signer(salt=SALT).unsign(signed))
    except (signing.BadSignature, User.DoesNotExist):
        raise Missing from None


@transaction.atomic
def ask_for_reset(user: User) -> None:
    now = timezone.now()
    not_lately = Q(reset_asked=None) | Q(reset_asked__lt=now - BETWEEN_RESETS)
    if User.objects.filter(not_lately, id=user.id).update(reset_asked=now):
        about = {"channel": Channel.MAIL, "kind": RESET, "user": user}
        Message.objects.filter(**about).delete()
        Message.objects.create(**about, language=current_language())


def reset_letter(user: User) -> EmailMessage | None:
    if user.reset_asked is None or user.reset_asked < timezone.now() - RESET_WANTED_FOR:
        return None
    details = {"name": user.username, "link": site_link(password_reset_path(user))}
    return EmailMessage(_("Your Turnkeeper password"), render_to_string("mail/reset.txt", details))


def news_letter(message: Message, user: User) -> EmailMessage | None:
    """A nudge or a deadline's reminder comes even to one who has not looked in since the last letter."""
    if message.kind == NEWS:
        seat = Membership.objects.filter(id=message.seat_id or 0, wants_mail=True).first()
        if not seat or (seat.mailed and not (message.about["nudges"] or message.about["deadline"])):
            return None
    if not (news := news_of(message)):
        return None
    link = unsubscribe_link(user)
    text = render_to_string("mail/news.txt", {"news": news, "unsubscribe": link})
    # RFC 8058: mail programs make a button of these.
    headers = {"List-Unsubscribe": f"<{link}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    return EmailMessage(" ".join(news.title.split()), text, headers=headers | {"Auto-Submitted": "auto-generated"})


def send(message: Message) -> None:
    if not ((user := message.user) and user.is_active and user.email):
        return
    if letter := reset_letter(user) if message.kind == RESET else news_letter(message, user):
        if not settings.MAIL_IS_SET_UP:  # it was set up when the message was queued, and may be again
            raise TemporaryError("EMAIL_URL is not set")
        letter.to = [user.email]
        send_mail(letter)
        Membership.objects.filter(id=message.seat_id or 0).update(mailed=True)
