"""How many requests one user, or one public link, may make in a minute."""

import time

from django.conf import settings
from django.db.models import Case, F, Q, Value, When

from campaign.db import disk
from campaign.http.problems import TooOften
from campaign.models import Campaign, User

MINUTE = 60


def count_request(asker: User | Campaign) -> None:
    """Counted in the database, in one statement, so that it holds across processes and servers."""
    if settings.RATE_LIMIT is None:
        return
    minute, second = divmod(int(time.time()), MINUTE)
    this_minute = Q(busy_minute=minute)
    allowed = asker.__class__.objects.filter(~this_minute | Q(requests__lt=settings.RATE_LIMIT), pk=asker.pk)
    with disk.if_writable():
        count = Case(When(this_minute, then=F("requests") + 1), default=Value(1))
        if not allowed.update(requests=count, busy_minute=minute):
            raise TooOften(MINUTE - second)
