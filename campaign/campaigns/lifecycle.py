"""Archiving, unarchiving and deleting a campaign."""

from datetime import timedelta

from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import F, TextField
from django.db.models.functions import Cast, Coalesce, Length
from django.utils import timezone

from campaign.accounts import access
from campaign.db import space
from campaign.db.pacing import WriteThrottle, batches
from campaign.log.append import announce
from campaign.models import ArticleVersion, Campaign, User
from rules.core.refusals import Refusal

FOUND_AT_ONCE = 2000
# A running import updates `Campaign.unfinished` after every batch.
ABANDONED_AFTER = timedelta(hours=1)


@transaction.atomic
def set_archived(user: User | AnonymousUser, key: str, *, archived: bool) -> None:
    gm = access.require_gm(access.locked_seat_of(user, key))
    if archived != gm.campaign.archived:
        Campaign.objects.filter(id=key).update(archived=archived)
        announce(gm, "archived", archived=archived)


def delete(user: User | AnonymousUser, key: str) -> None:
    with transaction.atomic():
        campaign = access.require_gm(access.locked_seat_of(user, key)).campaign
        if not campaign.archived:
            raise Refusal("not_archived")
        # Cut off all access first, in case the purge is interrupted.
        campaign.seats.update(user=None)
        campaign.invites.all().delete()
        Campaign.objects.filter(id=key).update(public_code=None, unfinished=timezone.now())
    purge(campaign)


def length_of(field: str) -> Coalesce:
    return Coalesce(Length(Cast(field, TextField())), 0)


def purge(campaign: Campaign) -> None:
    """Deletes in batches, so that other campaigns are not blocked, and so that it works on a nearly full disk."""
    pace = WriteThrottle()
    for rows, size in (
        (campaign.uploads, F("size")),
        (ArticleVersion.objects.filter(article__campaign=campaign), length_of("text") + length_of("gm_text")),
        (campaign.articles, length_of("html") + length_of("gm_html")),
        (campaign.events, length_of("post__text") + length_of("params") + length_of("gm_params")),
        (campaign.entries, length_of("before")),
        (campaign.records, length_of("data")),
    ):
        # Newest first: those rows are at the end of SQLite's file, which can then shrink without moving pages.
        while found := list(rows.order_by("-id").values_list("id", size)[:FOUND_AT_ONCE]):
            for batch, _size in batches(found):
                with pace.transaction():
                    rows.model._default_manager.filter(id__in=batch).only("id").delete()
    campaign.delete()
    space.give_back()


def sweep() -> None:
    """Purges the campaigns that a killed server left half imported or half deleted."""
    for campaign in Campaign.objects.filter(unfinished__lt=timezone.now() - ABANDONED_AFTER):
        purge(campaign)
