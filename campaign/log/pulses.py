"""A pulse is the revision that an open page was drawn from. The page sends it back to ask whether it is out of date."""

from collections.abc import Iterable
from typing import NamedTuple

from django.core import signing
from django.db.models import F, Sum, Value

from campaign.models import Campaign, Membership, User

SALT = "turnkeeper.pulse"


class Pulse(NamedTuple):
    kind: str  # a `seat`, a `public` link, or a user's `home`
    subject: str  # a campaign's id, its public code, or a username
    seat: str
    revision: int

    def signed(self) -> str:
        """Signed, so that polling needs no login, and so no session query."""
        return signing.Signer(salt=SALT).sign(":".join(map(str, self)))


def read(signed: str) -> Pulse | None:
    try:
        kind, subject, seat, revision = signing.Signer(salt=SALT).unsign(signed).split(":")
    except (signing.BadSignature, ValueError):
        return None
    return Pulse(kind, subject, seat, int(revision))


def of_seat(seat: Membership) -> str:
    if seat.pk is None:
        return Pulse("public", seat.campaign.public_code or "", "", seat.campaign.revision).signed()
    return Pulse("seat", seat.campaign_id, seat.key, seat.revision).signed()


def of_home(user: User, seats: Iterable[Membership]) -> str:
    return Pulse("home", user.username, "", sum(seat.revision + 1 for seat in seats)).signed()


def outdated(pulses: set[Pulse]) -> set[Pulse]:
    """The pulses whose revision is no longer current, found in one query."""
    about = {kind: {each.subject for each in pulses if each.kind == kind} for kind in ("seat", "public", "home")}
    seats = Membership.objects.filter(campaign__in=about["seat"]).order_by()
    links = Campaign.objects.filter(public_code__in=about["public"])
    homes = User.objects.filter(username__in=about["home"]).annotate(revision=Sum(F("seats__revision") + 1, default=0))
    current = seats.values_list(Value("seat"), "campaign", "key", "revision").union(
        links.values_list(Value("public"), "public_code", Value(""), "revision"),
        homes.values_list(Value("home"), "username", Value(""), "revision"),
        all=True,
    )
    return pulses - set(current)
