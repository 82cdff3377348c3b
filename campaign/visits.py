"""What a seat remembers of its member's comings and goings."""

from collections.abc import Iterable

from django.conf import settings
from django.core import signing
from django.db.models import F, Sum

from campaign.models import Campaign, Membership, User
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


def signed(*parts: object) -> str:
    """A pulse says what a page was drawn from. Being signed, it needs no login, and so no query but its own."""
    return signing.Signer(salt=PULSE).sign(":".join(map(str, parts)))


def pulse_of(seat: Membership) -> str:
    if seat.pk is None:
        return signed("public", seat.campaign.public_code, seat.campaign.revision)
    return signed("seat", seat.campaign_id, seat.key, seat.revision)


def pulse_of_home(user: User, seats: Iterable[Membership]) -> str:
    return signed("home", user.username, sum(seat.revision + 1 for seat in seats))


def is_current(pulse: str) -> bool:
    try:
        *subject, revision = signing.Signer(salt=PULSE).unsign(pulse).split(":")
    except signing.BadSignature:
        return False
    match subject:
        case ["seat", campaign, key]:
            return Membership.objects.filter(campaign=campaign, key=key, revision=revision).exists()
        case ["public", code]:
            return Campaign.objects.filter(public_code=code, revision=revision).exists()
        case ["home", name]:
            seats = Membership.objects.filter(user__username=name)
            return str(seats.aggregate(all=Sum(F("revision") + 1, default=0))["all"]) == revision
    return False
