"""Walking one campaign's rows in order, by an index that begins with the campaign.

Asked for `campaign = … ORDER BY id`, PostgreSQL walks a large campaign by the primary key, through the rows of all
the others. With two values the campaign is no constant, so it stays in the ordering, which that key cannot give.
"""

from django.db.models import Q

OLDEST_FIRST = ("campaign_id", "pk")
NEWEST_FIRST = ("-campaign_id", "-pk")


def within(campaign: str) -> Q:
    return Q(campaign__in=[campaign, ""])
