"""Pictures for tests to upload."""

import io
from functools import cache

from PIL import Image

from campaign.models import Upload


def saved(image, kind="PNG", **options):
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


@cache
def dot(kind="PNG"):
    return saved(Image.new("RGB", (40, 30), "teal"), kind)


def planted(party, person=None):
    """The id of a stored upload, without the time that re-encoding takes."""
    seat, data = party.seat(person or party.gm), dot("WEBP")
    details = {"width": 40, "height": 30, "size": 2 * len(data), "whole": data, "small": data}
    return Upload.objects.create(campaign=seat.campaign, uploader=seat, **details).key


def shown(upload):
    return f"![a dot](upload:{upload})"
