"""The one door into a campaign. Rank on the site opens nothing: only a seat does."""

from django.contrib.auth.models import AnonymousUser

from campaign.models import Campaign, Membership, User
from rules.refusals import Forbidden, Missing


def seat_of(user: User | AnonymousUser, campaign: str) -> Membership:
    seats = Membership.objects.select_related("campaign").filter(campaign=campaign)
    if not user.is_authenticated or (seat := seats.filter(user=user).first()) is None:
        raise Missing
    return seat


def locked_seat_of(user: User | AnonymousUser, campaign: str) -> Membership:
    """For writers, in a transaction. The seat is read after the wait, so that it is not stale."""
    lock(campaign)
    return seat_of(user, campaign)


def lock(campaign: str) -> None:
    # SQLite has no row locks, and needs none: its transactions take the write lock as they begin.
    list(Campaign.objects.select_for_update().filter(id=campaign).values_list("id"))


def require_gm(seat: Membership) -> Membership:
    if not seat.is_gm:
        raise Forbidden("gm_only")
    return seat
