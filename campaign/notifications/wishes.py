"""What a user wants to be told of, and when."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

from campaign.models import Message, User
from campaign.schema.notifications import Wishes
from rules.core.refusals import Invalid


def zone_of(user: User) -> ZoneInfo:
    return ZoneInfo(user.time_zone or user.quiet_zone or "UTC")


def after_quiet_hours(user: User, moment: datetime) -> datetime:
    """The moment itself, unless it falls in the user's quiet hours."""
    if user.quiet_from is None or user.quiet_until is None:
        return moment
    local, start, end = moment.astimezone(zone_of(user)), user.quiet_from, user.quiet_until
    is_quiet = start <= local.time() < end if start <= end else not end <= local.time() < start
    if not is_quiet:
        return moment
    return datetime.combine(local.date() + timedelta(days=local.time() >= end), end, local.tzinfo)


def save(user: User, wishes: Wishes, zone: str | None = None) -> None:
    """`zone` is the browser's, for an account that has none."""
    quiet_hours = user.quiet_from, user.quiet_until
    for field, value in wishes.given(Wishes).items():
        setattr(user, field, value)
    if (user.quiet_from is None) != (user.quiet_until is None):
        raise Invalid("half_quiet", field="quiet_from" if user.quiet_from is None else "quiet_until")
    user.quiet_zone = zone or user.quiet_zone
    user.save(update_fields=[*wishes.model_fields_set, "quiet_zone"])
    if quiet_hours != (user.quiet_from, user.quiet_until):  # what waits for the old ones to end is looked at again
        Message.objects.filter(user=user, failures=0, due__gt=timezone.now()).update(due=timezone.now())
