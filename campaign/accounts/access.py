"""All access to a campaign is checked here. It takes a seat (a `Membership`); being a superuser grants nothing."""

from django.contrib.auth.models import AnonymousUser
from django.db import connection

from campaign.log import visibility
from campaign.models import Campaign, Membership, User
from rules.core.refusals import Forbidden, Missing, Refusal


def seat_of(user: User | AnonymousUser, campaign: str) -> Membership:
    if not user.is_authenticated:
        raise Missing
    try:
        return Membership.objects.select_related("campaign").get(campaign=campaign, user=user.pk)
    except Membership.DoesNotExist:
        raise Missing from None


def locked_seat_of(user: User | AnonymousUser, campaign: str) -> Membership:
    """Call inside a transaction. The seat is read after the lock is taken, so that it is not stale."""
    lock(campaign)
    return seat_of(user, campaign)


def lock(campaign: str) -> None:
    # SQLite has no row locks, and needs none: its transactions take the write lock as they begin.
    if connection.features.has_select_for_update:
        list(Campaign.objects.select_for_update().filter(id=campaign).values_list("id"))


def require_gm(seat: Membership) -> Membership:
    if not seat.is_gm:
        raise Forbidden("gm_only")
    return seat


def require_in_play(campaign: Campaign) -> None:
    if campaign.archived:
        raise Refusal("archived")


def seat_to_see_as(gm: Membership, key: str) -> Membership:
    if (seat := require_gm(gm).campaign.seats.taken().filter(key=key).first()) is None:
        raise Missing("member")
    return seat


def seat_of_link(code: str) -> Membership:
    if (campaign := Campaign.objects.filter(public_code=code).first()) is None:
        raise Missing
    return visibility.public_seat(campaign)
