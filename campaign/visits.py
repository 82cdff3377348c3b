"""What a seat remembers of its member's comings and goings."""

from django.conf import settings
from django.core import signing

from campaign.models import Membership
from rules.refusals import Refusal

PULSE = "turnkeeper.pulse"


def note_visit(seat: Membership) -> None:
    if seat.mailed:
        Membership.objects.filter(id=seat.id).update(mailed=False)


def note_read(seat: Membership, newest: int) -> None:
    Membership.objects.filter(id=seat.id, read_up_to__lt=newest).update(read_up_to=newest)


def set_mail(seat: Membership, *, wanted: bool) -> None:
    if wanted and not settings.MAIL_IS_SET_UP:
        raise Refusal("no_mail", case="server")
    if wanted and not (seat.user and seat.user.email):
        raise Refusal("no_mail", case="address")
    seat.wants_mail, seat.mailed = wanted, False
    seat.save(update_fields=["wants_mail", "mailed"])


def pulse_of(seat: Membership) -> str:
    """Signed, so that a poll needs no login, and so no query but its own. It tells only whether it is out of date."""
    return signing.Signer(salt=PULSE).sign(f"{seat.campaign_id}:{seat.key}:{seat.revision}")


def is_current(pulse: str) -> bool:
    try:
        campaign, key, revision = signing.Signer(salt=PULSE).unsign(pulse).split(":")
    except signing.BadSignature:
        return False
    return Membership.objects.filter(campaign=campaign, key=key, revision=revision).exists()
