"""Checks that the imported records make a game that the rules can load and show."""

from collections.abc import Iterable, Iterator, Mapping

from campaign.models import Campaign
from rules.core.commands import Role
from rules.core.memory import Memory
from rules.core.schema import Json
from rules.core.seats import ONLOOKER, Seat
from rules.core.state import Context, State

GM = Seat("", "", Role.GM)
MOST_KEYS = 10_000  # above every per-kind limit on records
MOST_REHEARSED = 20  # characters


def texts_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for part in value.values() if isinstance(value, dict) else value:
            yield from texts_in(part)


class ByKey:
    """A source that lists none of a campaign's records, and finds any by its key."""

    def __init__(self, campaign: Campaign) -> None:
        self._records = campaign.records

    def one(self, kind: str, key: str) -> Json | None:
        return self._records.filter(kind=kind, key=key).values_list("data", flat=True).first()

    def every(self, kind: str) -> Mapping[str, Json]:
        return {}

    def prefetch(self, kind: str, keys: Iterable[str]) -> None:
        pass


def keys_of(campaign: Campaign) -> Memory:
    """The campaign's records with empty data, which is enough to count them."""
    kinds = campaign.records.values_list("kind", flat=True).distinct()
    keys = campaign.records.values_list("key", flat=True)
    return Memory((kind, key, {}) for kind in kinds for key in keys.filter(kind=kind)[:MOST_KEYS])


def slice_of(campaign: Campaign, first: int, last: int) -> Memory:
    """The records with ids in this range, the characters that they name, and the rooms. Others are read on demand."""
    rows = list(campaign.records.filter(id__range=(first, last)).order_by("id").values_list("kind", "key", "data"))
    texts = {text for _kind, _key, data in rows for text in texts_in(data)}
    others = campaign.records.filter(kind="character").exclude(id__range=(first, last))
    named = others.filter(key__in=texts.intersection(others.values_list("key", flat=True)))
    rooms = campaign.records.filter(kind="room").exclude(id__range=(first, last))
    more = [row for records in (named, rooms) for row in records.values_list("kind", "key", "data")]
    return Memory([*rows, *more], over=ByKey(campaign))


def state_of(campaign: Campaign, source: Memory) -> State:
    state: State = campaign.system.state(Context(source, campaign.house_rules, list, str))
    return state


def require_viewable(campaign: Campaign, records: Memory, *, rehearse: bool) -> None:
    system, state = campaign.system, state_of(campaign, records)
    state.validate_imported()
    system.whole_view(state, ONLOOKER)
    characters = system.whole_view(state, GM).characters
    for character in characters[:MOST_REHEARSED] if rehearse else ():
        system.offers(state, GM, character.id)
