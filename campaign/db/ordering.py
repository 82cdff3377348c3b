"""Makes PostgreSQL read one campaign's rows in order by the (campaign, id) index.

For `campaign = … ORDER BY id` it may scan the primary key instead, through every other campaign's rows. `within` uses
`IN` with two values, so that the planner cannot drop the campaign from the ordering, which rules that scan out.
"""

from django.db.models import F, Q, Value
from django.db.models.lookups import In

from campaign.db.compiled import Slot

OLDEST_FIRST = ("campaign_id", "pk")
NEWEST_FIRST = ("-campaign_id", "-pk")


def within(campaign: str | Slot) -> Q:
    return Q(In(F("campaign"), [campaign if isinstance(campaign, Slot) else Value(campaign), Value("")]))
