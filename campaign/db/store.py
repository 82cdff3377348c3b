"""Loading the rules' records from the database, and saving them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import translation

from campaign.db.compiled import Slot, compiled
from campaign.models import FORMAT, Addressee, Campaign, Membership, Record
from campaign.models.campaigns import still_ahead
from rules.core.commands import Role
from rules.core.records import Row
from rules.core.refusals import Refusal
from rules.core.schema import Json
from rules.core.seats import Seat
from rules.core.state import Context, State

MOST_BY_KEY = 500
KEY = re.compile(r"[-a-z0-9_,:]{1,40}")


@compiled
def records_of(campaign: Slot, *, kinds: tuple[str, ...]) -> QuerySet[Record, Any]:
    return Record.objects.filter(campaign=campaign, kind__in=kinds).order_by("id").values_list("kind", "key", "data")


@compiled
def seats_of(campaign: Slot) -> QuerySet[Membership, Any]:
    owes_post = Exists(Addressee.objects.filter(seat=OuterRef("pk"), awaited=True))
    seats = Membership.objects.taken().filter(campaign=campaign)
    return seats.values_list("key", "name", "role", "done_with", "away_until", owes_post)


def seats_at(campaign: Campaign) -> list[Seat]:
    return [
        Seat(key, name, Role(role), done_with, str(back) if still_ahead(back) else None, owes_post)
        for key, name, role, done_with, back, owes_post in seats_of(campaign.id)
    ]


class DatabaseSource:
    """A campaign's records, fetched when first asked for: the core kinds in one query, the rest as needed."""

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._core = campaign.system.state.core_kinds
        self._whole: dict[str, dict[str, Json]] = {}
        self._single: dict[tuple[str, str], Json | None] = {}

    def one(self, kind: str, key: str) -> Json | None:
        if kind in self._core or kind in self._whole:
            return self.every(kind).get(key)
        self.prefetch(kind, [key])
        return self._single[kind, key]

    def prefetch(self, kind: str, keys: Iterable[str]) -> None:
        wanted = [key for key in keys if (kind, key) not in self._single]
        if len(wanted) > MOST_BY_KEY:
            self.every(kind)
        elif wanted and kind not in self._whole:
            found = dict(self._campaign.records.filter(kind=kind, key__in=wanted).values_list("key", "data"))
            self._single |= {(kind, key): found.get(key) for key in wanted}

    def every(self, kind: str) -> Mapping[str, Json]:
        if kind not in self._whole:
            kinds = self._core if kind in self._core else (kind,)
            self._whole |= {name: {} for name in kinds}
            for name, key, data in records_of(self._campaign.id, kinds=kinds):
                self._whole[name][key] = data
        return self._whole[kind]


def load(campaign: Campaign) -> State:
    if campaign.format > FORMAT:
        raise Refusal("newer_format")

    seats = cache(lambda: seats_at(campaign))

    def word(key: str) -> str:
        with translation.override(campaign.language):
            return str(campaign.wording.words[key])

    state: State = campaign.system.state(Context(DatabaseSource(campaign), campaign.house_rules, seats, word))
    return state


def save(campaign: Campaign, rows: Iterable[Row]) -> None:
    """Writes each record's data, or deletes the record where that is None."""
    written, deleted = [], defaultdict(list)
    for kind, key, data in rows:
        if data is None:
            deleted[kind].append(key)
        else:
            written.append(Record(campaign=campaign, kind=kind, key=key, data=data))
    for kind, keys in deleted.items():
        campaign.records.filter(kind=kind, key__in=keys).delete()
    Record.objects.bulk_create(
        written, update_conflicts=True, unique_fields=["campaign", "kind", "key"], update_fields=["data"]
    )
