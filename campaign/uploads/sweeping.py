"""Deleting the pictures that nothing shows."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from itertools import chain

from django.db import transaction
from django.db.models import Q, QuerySet

from campaign.accounts import access
from campaign.db import space
from campaign.models import ArticleVersion, Campaign, Upload

KEPT_UNUSED = timedelta(days=7)  # so that an undo can still bring back a portrait
NAMED = re.compile(r"upload:([a-z0-9]+)")


def texts_of(campaign: Campaign) -> Iterator[object]:
    """All that may show a picture, besides the posts and the articles' open texts, which have rows for theirs."""
    yield campaign.notes
    yield from campaign.records.filter(kind="room").values_list("data", flat=True)
    yield from campaign.drafts.exclude(content=None).values_list("content", flat=True).iterator(50)
    yield from campaign.articles.filter(gm_text__contains="upload:").values_list("gm_text", flat=True).iterator(50)


def earlier_texts_of(campaign: Campaign) -> Iterator[object]:
    versions = ArticleVersion.objects.filter(Q(text__contains="upload:") | Q(gm_text__contains="upload:"))
    return versions.filter(article__campaign=campaign).values_list("text", "gm_text").iterator(50)


def unused(campaign: Campaign, *more_texts: Iterable[object]) -> QuerySet[Upload]:
    """Call it with the campaign locked."""
    characters = campaign.records.filter(kind__in=("character", "archived"))
    used = {data.get("portrait") for data in characters.values_list("data", flat=True).iterator(50)}
    used.update(key for text in chain(texts_of(campaign), *more_texts) for key in NAMED.findall(str(text)))
    loose = campaign.uploads.filter(posts=None, articles=None).values_list("id", "key")
    return campaign.uploads.filter(id__in=[upload for upload, key in loose if key not in used])


def sweep(now: datetime) -> None:
    for key in list(Upload.objects.filter(campaign__unfinished=None).values_list("campaign", flat=True).distinct()):
        with transaction.atomic():
            access.lock(key)
            if campaign := Campaign.objects.filter(id=key).first():
                found = unused(campaign, earlier_texts_of(campaign))
                campaign.uploads.exclude(unused_since=None).exclude(id__in=found).update(unused_since=None)
                found.filter(unused_since=None).update(unused_since=now)
                found.filter(unused_since__lte=now - KEPT_UNUSED).only("id").delete()
    space.give_back()
