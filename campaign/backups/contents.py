"""A summary of a database, so that `restore` can report any revoked access that a backup brings back."""

from dataclasses import dataclass, field
from datetime import datetime

from django.db.models import Max

from campaign.models import Campaign, Entry, Invite, Membership, Subscription, Token, User


@dataclass
class Contents:
    accounts: int = 0
    campaigns: int = 0
    last_move: datetime | None = None
    # Everything that grants access: {heading: {identity: line to print}}. No line holds a secret.
    access_grants: dict[str, dict[object, str]] = field(default_factory=dict)

    def opened_since(self, before: "Contents") -> dict[str, list[str]]:
        opened = {
            heading: sorted(line for key, line in ways.items() if key not in before.access_grants.get(heading, {}))
            for heading, ways in self.access_grants.items()
        }
        return {heading: lines for heading, lines in opened.items() if lines}


def read() -> Contents:
    campaigns = Campaign.objects.filter(unfinished=None)
    links = campaigns.exclude(public_code=None).values_list("public_code", "name")
    seats = Membership.objects.taken().values_list("campaign", "campaign__name", "user__username", "role")
    invites = Invite.objects.live().values_list("code", "campaign__name", "role")
    tokens = Token.objects.values_list("digest", "user__username", "name")
    devices = Subscription.objects.values_list("address", "user__username", "name")
    feeds = campaigns.exclude(discord_webhook="").values_list("discord_webhook", "name")
    return Contents(
        accounts=User.objects.count(),
        campaigns=campaigns.count(),
        last_move=Entry.objects.aggregate(last=Max("created"))["last"],
        access_grants={
            "Public links": dict(links),
            "Members": {(key, user, role): f"{game}: {user} ({role})" for key, game, user, role in seats},
            "Invites": {code: f"{game} ({role})" for code, game, role in invites},
            "API tokens": {digest: f"{user}: {name}" for digest, user, name in tokens},
            "Devices and Telegram chats": {address: f"{user}: {name}" for address, user, name in devices},
            "Discord channels": dict(feeds),
        },
    )
