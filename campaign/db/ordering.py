"""Makes PostgreSQL read one campaign's rows in order by the (campaign, id) index.

For `campaign = … ORDER BY id` it may scan the primary key instead, through every other campaign's rows. `within` uses
`IN` with two values, so that the planner cannot drop the campaign from the ordering, which rules that scan out.
"""

from django.db.models import Q

OLDEST_FIRST = ("campaign_id", "pk")
NEWEST_FIRST = ("-campaign_id", "-pk")


def within(campaign: str) -> Q:
    return Q(campaign__in=[campaign, ""])
