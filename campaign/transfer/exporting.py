"""Writing a campaign out as it stood at one moment, while play goes on."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from itertools import groupby
from operator import methodcaller
from typing import IO

from django.db import connection, transaction
from django.db.models import F
from django.http import StreamingHttpResponse
from django.utils import timezone

from campaign.http import downloads
from campaign.log import visibility
from campaign.models import Addressee, Campaign
from campaign.transfer import world
from campaign.transfer.document import DETAILS, KIND
from rules.core.refusals import Missing
from rules.core.schema import Json

BATCH = 1000


@contextmanager
def snapshot() -> Iterator[None]:
    """A read-only transaction: every query inside sees the same data, and no writer is blocked."""
    if connection.in_atomic_block:
        yield
    elif connection.vendor == "postgresql":
        with transaction.atomic():
            connection.cursor().execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
    else:
        # Django's own transactions begin IMMEDIATE here, which would take the write lock.
        connection.cursor().execute("BEGIN DEFERRED")
        try:
            yield
        finally:
            connection.cursor().execute("ROLLBACK")


def dumps(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=methodcaller("isoformat")).encode()


def addressees_of(posts: list[int]) -> dict[int, list[Json]]:
    found = defaultdict(list)
    for each in Addressee.objects.filter(event__in=posts).select_related("seat").order_by("seat"):
        found[each.event_id].append({"seat": each.seat.key, "reason": each.reason, "awaited": each.awaited})
    return found


def events_of(campaign: Campaign) -> Iterator[Json]:
    last, listed_seats = 0, cache(visibility.listed_seats)
    while batch := list(
        campaign.events.filter(id__gt=last)
        .order_by("id")
        .values(
            *("id", "key", "turn", "code", "audience", "character", "other", "in_passing", "retracted"),
            *("audience__kind", "params", "gm_params"),
            *(f"entry__{name}" for name in ("key", "seat__key", "author", "created", "command", "turn", "undone")),
            room=F("audience__room"),
            text=F("post__text"),
            classic=F("post__classic"),
            reply_to=F("post__reply_to"),
            edited=F("post__edited"),
            editor=F("post__editor"),
        )[:BATCH]
    ):
        addressees = addressees_of([row["id"] for row in batch if row["text"] is not None])
        for row in batch:
            audience = {"audience": row["audience__kind"], "to": listed_seats(row["audience"], row["audience__kind"])}
            yield {**row, **audience, "addressees": addressees[row["id"]], "id": row["key"], "key": None}
        last = batch[-1]["id"]


def log_of(campaign: Campaign) -> Iterator[Json]:
    for key, group in groupby(events_of(campaign), lambda row: row["entry__key"]):
        rows = list(group)
        first = rows[0]
        yield {
            "id": key,
            "seat": first["entry__seat__key"],
            "author": first["entry__author"],
            "time": first["entry__created"],
            "command": first["entry__command"],
            "turn": first["entry__turn"],
            "undone": first["entry__undone"],
            # What is empty is left out, and is read back as its default.
            "events": [{name: value for name, value in row.items() if value and "__" not in name} for row in rows],
        }


def write_list(file: IO[bytes], name: str, items: Iterable[Json]) -> None:
    """Writes one item per line, so that the file can be diffed, and read in an editor."""
    file.write(b',\n"%s":[' % name.encode())
    for number, item in enumerate(items):
        file.write((b",\n" if number else b"\n") + dumps(item))
    file.write(b"\n]")


def write(key: str, file: IO[bytes]) -> None:
    with snapshot():
        if (campaign := Campaign.objects.filter(id=key).first()) is None:
            raise Missing
        details = {name: getattr(campaign, name) for name in DETAILS}
        details |= {"system": campaign.system_key, "settings": campaign.house_rules}
        file.write(dumps({"format": KIND, "version": campaign.format, "campaign": details}).removesuffix(b"}"))
        seats = campaign.seats.values("key", "name", "role", "done_with", "away_until")
        write_list(file, "seats", ({"id": seat.pop("key"), **seat} for seat in map(dict, seats)))
        write_list(file, "records", map(dict, campaign.records.order_by("id").values("kind", "data").iterator()))
        write_list(file, "log", log_of(campaign))
        write_list(file, "articles", world.articles_of(campaign))
        write_list(file, "versions", world.versions_of(campaign))
        write_list(file, "uploads", world.uploads_of(campaign))
        file.write(b"}\n")


def download(campaign: Campaign) -> StreamingHttpResponse:
    name = f"{campaign.name} {timezone.localdate()}.json"
    return downloads.download(partial(write, campaign.id), name, "application/json")
