"""Reading a campaign's log as one seat may."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, NamedTuple, Self

from django.db.models import Exists, F, Max, OuterRef, Q, QuerySet
from pydantic import Field

from campaign.db.compiled import compiled
from campaign.db.ordering import NEWEST_FIRST, OLDEST_FIRST, within
from campaign.engine import undo
from campaign.log import search
from campaign.models import Event, Membership, spaced
from campaign.wording import wording_of
from campaign.wording.base import Line
from rules.core import schema
from rules.core.events import Audience
from rules.core.refusals import Invalid, Missing
from rules.core.schema import Id, Json, Model

PAGE_SIZE = 50

OF_A_POST = ("post__text", "post__html", "post__edited", "post__editor")
COLUMNS = (
    *("id", "key", "code", "turn", "character", "audience", "params", "gm_params", "retracted", *OF_A_POST),
    *(f"entry__{name}" for name in ("key", "turn", "created", "seat", "author", "undone", "undoable")),
)


class Told(NamedTuple):
    """An event, with only what its reader may know, in the reader's language."""

    id: str
    entry: str
    code: str
    turn: int
    entry_turn: int
    character: str | None
    time: datetime
    author: str
    mine: bool
    gm_only: bool
    undone: bool
    undoable: bool
    retracted: bool
    params: Json
    line: Line
    html: str | None  # of a post
    edited: datetime | None
    place: int  # orders events; never shown, as its gaps would tell of secret ones


class LogQuery(Model):
    q: schema.Line = Field(default="", description="Words that the event must all have, in any letter case.")
    character: Id | None = None
    kind: Id | None = Field(default=None, description="`posts`, `rolls`, `fight`, `gm`, and others by the game.")
    turn: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    cursor: Id | None = Field(default=None, description="The id of the event that the page starts with.")


@dataclass(frozen=True)
class LogPage:
    events: list[Told]
    next_cursor: str | None

    @classmethod
    def of(cls, found: list[Told], size: int) -> Self:
        """From one more event than it shows, if there are as many."""
        return cls(found[:size], found[size].id if len(found) > size else None)


class Move(NamedTuple):
    entry: str
    text: str


def events_for(campaign: str, seat: str, *, gm: bool) -> QuerySet[Event]:
    audience = Q(audience=Audience.EVERYONE) | Q(recipients__contains=spaced([seat]))
    return Event.objects.filter(Q() if gm else audience, within(campaign))


def visible_to(seat: Membership) -> QuerySet[Event]:
    return events_for(seat.campaign_id, seat.key, gm=seat.is_gm)


@compiled
def newest(campaign: str, seat: str, *, gm: bool, count: int) -> QuerySet[Event, Any]:
    return events_for(campaign, seat, gm=gm).order_by(*NEWEST_FIRST).values_list(*COLUMNS)[:count]


def without_provisional(events: Collection[Told]) -> list[Told]:
    """Leaves out a roll's provisional telling where the list also has a later one."""
    last: dict[str, int] = {}
    for told in events:
        if told.line.roll and not told.undone:
            last[told.line.roll["id"]] = max(told.place, last.get(told.line.roll["id"], 0))
    return [
        told
        for told in events
        if not (told.line.provisional and told.line.roll and told.place < last.get(told.line.roll["id"], 0))
    ]


def waiting_roll(told: Told) -> str | None:
    """The id of the roll that this event leaves waiting."""
    return told.line.roll["id"] if told.line.provisional and told.line.roll and not told.undone else None


class LogReader:
    def __init__(self, seat: Membership) -> None:
        self.seat, self.campaign = seat, seat.campaign
        self.wording = wording_of(self.campaign)

    def log(self, query: LogQuery, size: int = PAGE_SIZE) -> LogPage:
        if any(vars(query).values()):
            found = self._tell(self._filtered(query, size + 1))
        else:
            found = list(map(self._told, newest(self.campaign.id, self.seat.key, gm=self.seat.is_gm, count=size + 1)))
        return LogPage.of(found, size)

    def back_from(self, key: str) -> LogPage:
        """The page that begins with all of the command that this event is of."""
        events = visible_to(self.seat)
        last = events.filter(entry=events.filter(key=key).values("entry")[:1]).aggregate(last=Max("id"))["last"]
        if last is None:
            raise Missing("event")
        return LogPage.of(self._tell(events.filter(id__lte=last).order_by(*NEWEST_FIRST)[: PAGE_SIZE + 1]), PAGE_SIZE)

    def _about(self, character: str) -> list[Q]:
        """The ways in which an event can be about a character."""
        return [Q(character=character), Q(other=character)]

    def _filtered(self, query: LogQuery, count: int) -> QuerySet[Event]:
        # A gap has no kind, no character and no words: those would tell what was retracted.
        events = self.readable() if query.q or query.character or query.kind else visible_to(self.seat)
        texts = search.matching(self.campaign, query.q, gm=self.seat.is_gm) if query.q else None
        if query.cursor:
            first = visible_to(self.seat).filter(key=query.cursor).values_list("id", flat=True).first()
            if first is None:
                raise Missing("event", field="cursor")
            events = events.filter(id__lte=first)
            texts = None if texts is None else texts.filter(event__lte=first)
        if query.turn:
            events = events.filter(turn=query.turn)
        if query.kind:
            if query.kind not in self.wording.kinds:
                raise Invalid("unknown_kind", field="kind", kinds=", ".join(self.wording.kinds))
            events = events.filter(code__in=self.wording.kinds[query.kind].codes)

        # Each of these walks one index from its newest end, and stops when the page is full.
        walks: list[QuerySet[Any]] = [events]
        if query.character:
            walks = [events.filter(way) for way in self._about(query.character)]
        if texts is not None:
            walks = [texts.filter(Exists(walk.filter(id=OuterRef("event")))) for walk in walks]
        if len(walks) > 1 or texts is not None:
            ids = {key for walk in walks for key in walk.order_by(*NEWEST_FIRST).values_list("pk", flat=True)[:count]}
            events = Event.objects.filter(id__in=ids)
        return events.order_by(*NEWEST_FIRST)[:count]

    def in_order(self, turn: int | None = None) -> Iterator[list[Told]]:
        """From the beginning, a batch at a time."""
        events = visible_to(self.seat).filter(Q(turn=turn) if turn else Q()).order_by(*OLDEST_FIRST)
        last = 0
        while batch := self._tell(events.filter(id__gt=last)[:1000]):
            yield batch
            last = batch[-1].place

    def event(self, key: str) -> Told:
        if not (found := self._tell(visible_to(self.seat).filter(key=key))):
            raise Missing("event")
        return found[0]

    def events_of(self, entry: str) -> list[Told]:
        entries = self.campaign.entries.filter(key=entry).values("id")[:1]
        return self._tell(visible_to(self.seat).filter(entry=entries).order_by("id"))

    def follow_up(self, events: list[Told]) -> list[Told]:
        """Adds what came later of the rolls that these events left waiting."""
        waiting = [told.character for told in events if told.line.provisional]
        turn = min(told.turn for told in events if told.line.provisional) if waiting else 0
        later = self.readable().filter(id__gt=events[-1].place, turn=turn, character__in=waiting)
        return events + self._tell(later.filter(entry__undone=events[0].undone).order_by("id")[:PAGE_SIZE])

    def as_they_ended(self, events: Collection[Told]) -> list[Told]:
        """For a part of the log: a roll that it leaves waiting is told as it now stands."""
        events = without_provisional(events)
        waiting = {roll: told for told in events if (roll := waiting_roll(told))}
        if not waiting:
            return events
        later = self.readable().filter(
            turn__in={told.turn for told in waiting.values()},
            id__gt=min(told.place for told in waiting.values()),
            params__roll__id__in=list(waiting),
            entry__undone=False,
        )
        last = {told.line.roll["id"]: told.line for told in self._tell(later.order_by("id")) if told.line.roll}
        return [told._replace(line=last.get(waiting_roll(told), told.line)) for told in events]

    def last_move(self) -> Move | None:
        """What an undo would take back."""
        last = undo.standing(self.campaign).reverse().values("id")[:1]
        if not (events := list(self.readable().filter(entry=last).annotate(entry_key=F("entry__key")))):
            return None
        return Move(events[0].entry_key, self.wording.move(undo.quote(events, gm=self.seat.is_gm)))

    def readable(self) -> QuerySet[Event]:
        events = visible_to(self.seat)
        return events if self.seat.is_gm else events.filter(retracted=False)

    def _tell(self, events: QuerySet[Event]) -> list[Told]:
        return list(map(self._told, events.values_list(*COLUMNS)))

    def _told(self, values: Sequence[Any]) -> Told:
        row, gm = dict(zip(COLUMNS, values, strict=True)), self.seat.is_gm
        if row["retracted"] and not gm:
            row |= {"code": "retracted", "character": "", "params": {}} | dict.fromkeys(OF_A_POST)
        params = row["params"] | row["gm_params"] if gm else row["params"]
        if row["post__text"] is not None:
            params["text"] = row["post__text"]
        if row["post__editor"]:
            params["edited_by"] = row["post__editor"]
        return Told(
            id=row["key"],
            entry=row["entry__key"],
            code=row["code"],
            turn=row["turn"],
            entry_turn=row["entry__turn"],
            character=row["character"] or None,
            time=row["entry__created"],
            author=row["entry__author"],
            mine=row["entry__seat"] == self.seat.id,
            gm_only=row["audience"] == Audience.GM,
            undone=row["entry__undone"],
            undoable=row["entry__undoable"] and not row["entry__undone"],
            retracted=row["retracted"],
            params=params,
            line=self.wording.line(row["code"], params),
            html=row["post__html"],
            edited=row["post__edited"],
            place=row["id"],
        )
