"""A campaign's uploads and articles, to and from an export."""

import base64
from collections.abc import Iterator

from django.db.models import F

from campaign.log import visibility
from campaign.models import ArticleVersion, Campaign, Membership, Upload
from campaign.transfer.document import ExportedText, ExportedUpload
from campaign.uploads.limits import LARGEST_STORED
from rules.core.schema import Json

PIECE = 64 * 1024  # an import takes no string as long as a picture
TEXT_FIELDS = tuple(ExportedText.model_fields)


def pieces(data: bytes) -> list[str]:
    text = base64.b64encode(data).decode()
    return [text[start : start + PIECE] for start in range(0, len(text), PIECE)]


def webp_of(given: list[str]) -> bytes:
    data = base64.b64decode("".join(given), validate=True)
    if data[8:12] != b"WEBP" or int.from_bytes(data[4:8], "little") != len(data) - 8 or len(data) > LARGEST_STORED:
        raise ValueError("not a whole WebP file")
    return data


def uploads_of(campaign: Campaign) -> Iterator[Json]:
    """One query for each, so that only one is in memory."""
    for key in list(campaign.uploads.order_by("id").values_list("key", flat=True)):
        upload = campaign.uploads.select_related("uploader").get(key=key)
        details = {name: getattr(upload, name) for name in ("created", "width", "height")}
        versions = {"small": pieces(bytes(upload.small)), "whole": pieces(bytes(upload.whole))}
        yield {"id": key, "uploader": upload.uploader.key, **details, **versions}


def upload_from(given: ExportedUpload, uploader: Membership) -> Upload:
    small, whole = webp_of(given.small), webp_of(given.whole)
    details = given.model_dump(include={"created", "width", "height"}) | {"size": len(small) + len(whole)}
    return Upload(campaign=uploader.campaign, key=given.id, uploader=uploader, small=small, whole=whole, **details)


def articles_of(campaign: Campaign) -> Iterator[Json]:
    for article in campaign.articles.select_related("audience", "owner").order_by("id").iterator(20):
        audience = article.audience
        yield {
            "id": article.key,
            "owner": article.owner and article.owner.key,
            "old_titles": article.old_titles,
            "audience": audience.kind,
            "room": audience.room or None,
            "to": visibility.listed_seats(audience.id, audience.kind),
            **{name: getattr(article, name) for name in TEXT_FIELDS},
        }


def versions_of(campaign: Campaign) -> Iterator[Json]:
    versions = ArticleVersion.objects.filter(article__campaign=campaign).order_by("id")
    for row in map(dict, versions.values(*TEXT_FIELDS, key=F("article__key")).iterator(20)):
        yield {"article": row.pop("key"), **row}
