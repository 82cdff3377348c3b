"""Many pushes that fall due at one moment, as when everybody's quiet hours end at eight."""

import time
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from benchmarks.data import Account
from benchmarks.timing import Table
from campaign.models import Channel, Membership, Message
from campaign.notifications.channels import push
from tests.support.hosting.games import until
from tests.support.services import PushService

MESSAGES = 1000
DELAY = 12  # seconds, by which the crowd is under way


def queue(service: PushService, players: list[Account], tables: list[Table]) -> None:
    """Each player subscribes a device, and is mentioned at enough tables. The messages are held back."""
    for player in players:
        push.subscribe(player.user, push.Device(**service.new_browser(push.public_key())), "Phone")
    everybody = " ".join(f"@{player.user.username}" for player in players)
    Membership.objects.update(last_told=timezone.now() + timedelta(days=1))  # so that none falls due meanwhile
    for table in tables[: MESSAGES // len(players)]:
        table.send("post", text=f"{everybody}, the ferry is leaving.")
    until(lambda: not Message.objects.filter(channel=Channel.CAUSE).exists())
    Membership.objects.update(last_told=None)
    assert Message.objects.count() == MESSAGES


def release(service: PushService) -> tuple[float, float]:
    """The seconds until the first and the last have arrived."""
    time.sleep(DELAY)
    Message.objects.filter(channel=Channel.PUSH).update(due=timezone.now())
    connection.close()
    start = time.perf_counter()

    def arrival_of(count: int) -> float:
        while len(service.got) < count and time.perf_counter() - start < 600:
            time.sleep(0.05)
        assert len(service.got) >= count
        return time.perf_counter() - start

    return arrival_of(1), arrival_of(MESSAGES)
