"""Recording that a member has visited a campaign."""

from datetime import timedelta

from django.utils import timezone

from campaign.db import disk, pacing
from campaign.models import Membership

PRECISION = timedelta(minutes=5)  # so that nearly every page only reads


@disk.if_writable()
def note_visit(seat: Membership, *, by_itself: bool) -> None:
    """`by_itself` is for a redrawing or a bot's reading, which may have nobody behind it."""
    now = timezone.now()
    if seat.mailed:
        Membership.objects.filter(id=seat.id).update(mailed=False)
    if not by_itself and (seat.last_seen is None or seat.last_seen < now - PRECISION):
        with pacing.unless_busy():
            Membership.objects.filter(id=seat.id).update(last_seen=now)
