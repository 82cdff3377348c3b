"""Days and times, in the reader's language and zone."""

from datetime import date, datetime

from django.utils import dateformat, timezone


def day(value: date) -> str:
    return dateformat.format(value, "j E")


def moment_with_zone(time: datetime) -> str:
    """For a time that others may read in another zone."""
    return f"{dateformat.format(timezone.localtime(time), 'j E, H:i')} ({timezone.get_current_timezone_name()})"
