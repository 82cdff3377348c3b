"""What a database holds, and whom it lets in: a restore also takes back every removal since its backup."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Max

from campaign.models import Campaign, Entry, Invite, Membership, Token, User


@dataclass
class Contents:
    accounts: int = 0
    campaigns: int = 0
    last_move: datetime | None = None
    # By heading, then by what identifies each. No line holds a secret.
    ways_in: dict[str, dict[object, str]] = field(default_factory=dict)

    def opened_since(self, before: "Contents") -> dict[str, list[str]]:
        opened = {
            heading: sorted(line for key, line in ways.items() if key not in before.ways_in.get(heading, {}))
            for heading, ways in self.ways_in.items()
        }
        return {heading: lines for heading, lines in opened.items() if lines}


def read() -> Contents:
    campaigns = Campaign.objects.filter(unfinished=None)
    links = campaigns.exclude(public_code=None).values_list("public_code", "name")
    seats = Membership.objects.taken().values_list("campaign", "campaign__name", "user__username", "role")
    invites = Invite.objects.live().values_list("code", "campaign__name", "role")
    tokens = Token.objects.values_list("digest", "user__username", "name")
    return Contents(
        accounts=User.objects.count(),
        campaigns=campaigns.count(),
        last_move=Entry.objects.aggregate(last=Max("created"))["last"],
        ways_in={
            "Public links": dict(links),
            "Members": {(key, user, role): f"{game}: {user} ({role})" for key, game, user, role in seats},
            "Invites": {code: f"{game} ({role})" for code, game, role in invites},
            "API tokens": {digest: f"{user}: {name}" for digest, user, name in tokens},
        },
    )
