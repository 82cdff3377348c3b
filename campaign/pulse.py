"""How an open page learns that it is out of date. Revisions rise only for those who may see the change."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from django.core import signing
from django.db.models import F, Q, Sum

from campaign import store
from campaign.models import Campaign, Event, Membership, User
from rules.commands import Role
from rules.events import Audience
from rules.state import ONLOOKER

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
def in_case_it_shows(campaign: Campaign, kinds: Iterable[str]) -> Iterator[None]:
    """Around a write of these kinds of record that the log keeps from players, who may still see an enemy renamed."""
    system = campaign.system
    look = system.view if set(kinds) <= set(system.state.core_kinds) else system.whole_view
    before = look(store.load(campaign), ONLOOKER)
    yield
    if look(store.load(campaign), ONLOOKER) != before:
        stir_in_public(campaign, ~Q(role=Role.GM))


def signed(*parts: object) -> str:
    """A pulse says what a page was drawn from. Being signed, it needs no login, and so no query but its own."""
    return signing.Signer(salt=SALT).sign(":".join(map(str, parts)))


def of_seat(seat: Membership) -> str:
    if seat.pk is None:
        return signed("public", seat.campaign.public_code, seat.campaign.revision)
    return signed("seat", seat.campaign_id, seat.key, seat.revision)


def of_home(user: User, seats: Iterable[Membership]) -> str:
    return signed("home", user.username, sum(seat.revision + 1 for seat in seats))


def is_current(pulse: str) -> bool:
    try:
        *subject, revision = signing.Signer(salt=SALT).unsign(pulse).split(":")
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
