"""Recording that a member has visited a campaign, and how far they have read its log."""

from campaign.db import disk
from campaign.models import Membership


@disk.if_writable()
def note_visit(seat: Membership) -> None:
    if seat.mailed:
        Membership.objects.filter(id=seat.id).update(mailed=False)


@disk.if_writable()
def note_read(seat: Membership, room: str, newest: int) -> None:
    Membership.objects.filter(id=seat.id).update(read_marks=seat.read_marks | {room: newest})
