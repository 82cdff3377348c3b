"""Taking a picture in."""

import base64
import json
import logging
import subprocess
import sys
from copy import copy
from datetime import timedelta
from functools import cache
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from campaign.accounts import access
from campaign.http import input_limits
from campaign.http.problems import TooLarge
from campaign.models import Campaign, Membership, Upload, User, new_key
from campaign.uploads import limits, sweeping
from rules.core.refusals import Invalid, Refusal

logger = logging.getLogger(__name__)

# When a campaign is full, a picture that nothing shows goes at once, unless it may be for a post that is being written.
JUST_UPLOADED = timedelta(hours=1)


def refused(fault: str) -> Invalid:
    return Invalid("bad_picture", case=fault, megapixels=limits.MOST_PIXELS // 1_000_000, frames=limits.MOST_FRAMES)


def encoded(data: bytes) -> Upload:
    """An unsaved upload, with no campaign yet."""
    if not data:
        raise refused("empty")
    if len(data) > input_limits.LARGEST_PICTURE:
        raise TooLarge(input_limits.LARGEST_PICTURE)
    # -P keeps the working folder off the import path.
    command = [sys.executable, "-P", "-m", "campaign.uploads.encoding"]
    try:
        run = subprocess.run(command, input=data, capture_output=True, timeout=limits.MOST_SECONDS, check=True)
    except subprocess.TimeoutExpired as error:
        raise refused("heavy") from error
    except subprocess.CalledProcessError as error:
        logger.warning("A picture could not be re-encoded: %r", error.stderr.strip().rpartition(b"\n")[2][:300])
        raise refused("damaged") from error
    if "fault" in (reply := json.loads(run.stdout)):
        raise refused(reply["fault"])
    whole, small = base64.b64decode(reply["whole"]), base64.b64decode(reply["small"])
    if len(whole) > limits.LARGEST_STORED:
        raise refused("heavy")
    return Upload(width=reply["width"], height=reply["height"], whole=whole, small=small, size=len(whole) + len(small))


@cache
def bundled(file: Path) -> Upload:
    return encoded(file.read_bytes())


def add_bundled(seat: Membership, file: Path) -> Upload:
    """For a sample game's picture. Each process encodes it once."""
    upload = copy(bundled(file))
    upload.key, upload.campaign, upload.uploader, upload.created = new_key(), seat.campaign, seat, timezone.now()
    upload.save()
    return upload


def most_bytes() -> int:
    return settings.PICTURE_MEGABYTES * limits.MEGABYTE


def bytes_used(campaign: Campaign) -> int:
    used: int = campaign.uploads.aggregate(total=Sum("size", default=0))["total"]
    return used


def add(user: User | AnonymousUser, campaign: str, data: bytes) -> Upload:
    """A picture that its sender has uploaded before is not stored twice."""
    access.require_in_play(access.seat_of(user, campaign).campaign)
    upload = encoded(data)
    with transaction.atomic():
        upload.uploader = seat = access.locked_seat_of(user, campaign)
        if same := seat.campaign.uploads.filter(uploader=seat, size=upload.size, whole=upload.whole).first():
            if same.unused_since or same.created < upload.created - JUST_UPLOADED / 2:
                # Or it could be swept before its sender has used it.
                seat.campaign.uploads.filter(id=same.id).update(created=upload.created, unused_since=None)
            return same
        upload.campaign, room = seat.campaign, most_bytes() - upload.size
        if bytes_used(seat.campaign) > room:
            sweeping.unused(seat.campaign).filter(created__lt=timezone.now() - JUST_UPLOADED).only("id").delete()
        if bytes_used(seat.campaign) > room:
            raise Refusal("too_many", case="pictures", megabytes=settings.PICTURE_MEGABYTES)
        upload.save()
    return upload
