"""Putting a campaign away, bringing it back, and deleting it for good."""

from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.utils import timezone

from campaign import access, journal
from campaign.models import Campaign, User
from rules.refusals import Refusal

BATCH = 500
# An import that is alive reports every few hundred events.
ABANDONED_AFTER = timedelta(hours=1)


@transaction.atomic
def set_archived(user: User | AnonymousUser, key: str, *, archived: bool) -> None:
    gm = access.require_gm(access.locked_seat_of(user, key))
    if archived != gm.campaign.archived:
        Campaign.objects.filter(id=key).update(archived=archived)
        journal.announce(gm, "archived", archived=archived)


def delete(user: User | AnonymousUser, key: str) -> None:
    with transaction.atomic():
        campaign = access.require_gm(access.locked_seat_of(user, key)).campaign
        if not campaign.archived:
            raise Refusal("not_archived")
        # From here on nobody can reach it, however far the purge gets.
        campaign.seats.update(user=None)
        campaign.invites.all().delete()
        Campaign.objects.filter(id=key).update(public_code=None, unfinished=timezone.now())
    purge(campaign)


def purge(campaign: Campaign) -> None:
    """A little at a time, so that other campaigns' commands get in between."""
    for rows in (campaign.events, campaign.entries, campaign.records):
        while batch := list(rows.values_list("id", flat=True)[:BATCH]):
            rows.model._default_manager.filter(id__in=batch).only("id").delete()
    campaign.delete()


def sweep() -> None:
    """Clears what an import or a deletion left when its server was killed."""
    for campaign in Campaign.objects.filter(unfinished__lt=timezone.now() - ABANDONED_AFTER):
        purge(campaign)
