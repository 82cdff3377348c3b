"""Showing that imported records make a game that can be looked at."""

from collections.abc import Iterable, Iterator, Mapping

from django.db.models import QuerySet

from campaign.models import Campaign, Record
from rules.core.commands import Role
from rules.core.schema import Json
from rules.core.state import ONLOOKER, Context, Seat, State

GM = Seat("", "", Role.GM)
MOST_KEYS = 10_000  # more than any kind that has a limit can have
MOST_REHEARSED = 20  # characters


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)


class Keys:
    """A source of records that has only their keys."""

    def __init__(self, campaign: Campaign) -> None:
        self._records = campaign.records

    def one(self, kind: str, key: str) -> Json | None:
        return None

    def every(self, kind: str) -> Mapping[str, Json]:
        return {key: {} for key in self._records.filter(kind=kind).values_list("key", flat=True)[:MOST_KEYS]}

    def prefetch(self, kind: str, keys: Iterable[str]) -> None:
        pass


class Slice:
    """A source that lists some of a campaign's records with the characters that they name, and finds any by its key."""

    def __init__(self, campaign: Campaign, first: int, last: int) -> None:
        self._records = campaign.records
        self._listed: dict[str, dict[str, Json]] = {}
        self._list(self._records.filter(id__range=(first, last)).order_by("id"))
        named = {text for records in self._listed.values() for text in texts_in(records)}
        others = self._records.filter(kind="character").exclude(id__range=(first, last))
        self._list(others.filter(key__in=named.intersection(others.values_list("key", flat=True))))

    def _list(self, rows: QuerySet[Record]) -> None:
        for kind, key, data in rows.values_list("kind", "key", "data"):
            self._listed.setdefault(kind, {})[key] = data

    def one(self, kind: str, key: str) -> Json | None:
        others = self._records.values_list("data", flat=True)
        return self.every(kind).get(key) or others.filter(kind=kind, key=key).first()

    def every(self, kind: str) -> Mapping[str, Json]:
        return self._listed.get(kind, {})

    def prefetch(self, kind: str, keys: Iterable[str]) -> None:
        pass


def state_of(campaign: Campaign, source: Keys | Slice) -> State:
    state: State = campaign.system.state(Context(source, campaign.house_rules, list, str))
    return state


def require_viewable(campaign: Campaign, records: Slice, *, rehearse: bool) -> None:
    system, state = campaign.system, state_of(campaign, records)
    state.require_sound()
    system.whole_view(state, ONLOOKER)
    characters = system.whole_view(state, GM).characters
    for character in characters[:MOST_REHEARSED] if rehearse else ():
        system.offers(state, GM, character.id)
