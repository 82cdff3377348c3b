"""The time zones that a user can choose."""

from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.utils import timezone


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def times_in_utc() -> bool:
    """True if the user's time zone is unknown. Times are then rendered in UTC, and JavaScript converts them."""
    return not isinstance(timezone.get_current_timezone(), ZoneInfo)
