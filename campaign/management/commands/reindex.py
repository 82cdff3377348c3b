from typing import Any

from campaign.log import search
from campaign.management.base import HostCommand
from campaign.models import Campaign


class Command(HostCommand):
    help = "Words every log anew for the search. It is safe while the server runs."

    def handle(self, *args: Any, **options: Any) -> None:
        self.migrate()
        for campaign in Campaign.objects.all():
            search.rebuild(campaign)
        self.stdout.write("The search is up to date.")
