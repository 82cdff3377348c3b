"""How an open page learns that it is out of date. Revisions rise only for those who may see the change."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.core import signing
from django.db.models import F, Q, Sum, Value

from campaign.db import store
from campaign.models import Campaign, Event, Membership, User
from rules.core.commands import Role
from rules.core.events import Audience
from rules.core.state import ONLOOKER

SALT = "turnkeeper.pulse"


def stir(campaign: Campaign, events: Sequence[Event]) -> None:
    """Makes the pages of those who may see these events redraw, and no others, as that would tell of a secret."""
    if any(event.audience == Audience.EVERYONE for event in events):
        stir_in_public(campaign, Q())
    elif events:
        readers = Q(role=Role.GM) | Q(key__in=[key for event in events for key in event.recipients.split()])
        campaign.seats.filter(readers).update(revision=F("revision") + 1)


def stir_in_public(campaign: Campaign, seats: Q) -> None:
    campaign.seats.filter(seats).update(revision=F("revision") + 1)
    if campaign.public_code:
        Campaign.objects.filter(id=campaign.id).update(revision=F("revision") + 1)


@contextmanager
def in_case_it_shows(campaign: Campaign, records: Iterable[tuple[str, str]]) -> Iterator[None]:
    """Around a write of records, by kind and key, that the log keeps from players, who may yet see an enemy renamed."""
    keys: dict[str, list[str]] = {}
    for kind, key in records:
        keys.setdefault(kind, []).append(key)

    def look() -> object:
        system, state = campaign.system, store.load(campaign)
        return [system.details(state, ONLOOKER, kind, keys[kind]) for kind in keys], system.view(state, ONLOOKER)

    before = look()
    yield
    if look() != before:
        stir_in_public(campaign, ~Q(role=Role.GM))


class Pulse(NamedTuple):
    """What a page was drawn from."""

    kind: str  # a `seat`, a `public` link, or a user's `home`
    subject: str  # a campaign's id, its public code, or a username
    seat: str
    revision: int

    def signed(self) -> str:
        """It then needs no login, and so no query of its own."""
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
    """In one query, however many there are."""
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
