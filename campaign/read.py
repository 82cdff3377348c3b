"""Reading a campaign as one seat may: the game through its system's view, and the log."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Annotated

from django.db.models import F, Q, QuerySet
from pydantic import Field

from campaign import store, undo
from campaign.models import Event, Membership
from campaign.wording import wording_of
from campaign.wording.base import Line
from rules import system
from rules.commands import Command, Role
from rules.refusals import Invalid, Missing
from rules.schema import Id, Json, Model
from rules.system import Audience, CharacterView, Foreseen, GameView, Offer, State

PAGE_SIZE = 50


@dataclass(frozen=True)
class Told:
    """An event, with only what its reader may know, in the reader's language."""

    id: str
    entry: str
    code: str
    turn: int
    entry_turn: int
    character: str | None
    time: datetime
    author: str
    gm_only: bool
    undone: bool
    undoable: bool
    params: Json
    line: Line
    place: int  # orders events; never shown, as its gaps would tell of secret ones


class LogQuery(Model):
    character: Id | None = None
    kind: Id | None = Field(default=None, description="`posts`, `rolls`, `fight`, `gm`, and others by the game.")
    turn: Annotated[int, Field(ge=1, le=1_000_000)] | None = None
    cursor: Id | None = Field(default=None, description="The id of the event that the page starts with.")


@dataclass(frozen=True)
class LogPage:
    events: list[Told]
    next_cursor: str | None


class Reader:
    """Pages and the API get a campaign's game and log from here, and from nowhere else."""

    def __init__(self, seat: Membership) -> None:
        self.seat, self.campaign = seat, seat.campaign
        self.wording = wording_of(self.campaign)
        self._offers: dict[str, Sequence[Offer]] = {}

    @cached_property
    def _state(self) -> State:
        return store.load(self.campaign)

    @cached_property
    def game(self) -> GameView:
        return self.campaign.system.view(self._state, self.seat.as_seat())

    @cached_property
    def whole_game(self) -> GameView:
        # It holds all that `game` does, which then need not be built again.
        self.game = self.campaign.system.whole_view(self._state, self.seat.as_seat())
        return self.game

    def runs(self, character: CharacterView) -> bool:
        return character.mine or self.seat.is_gm

    def as_spectator(self) -> "Reader":
        return Reader(Membership(campaign=self.campaign, role=Role.SPECTATOR))

    @property
    def house_rules(self) -> Json:
        return self.campaign.system.house_rules.model_validate(self.campaign.house_rules).dump()

    def offers(self, character: str) -> Sequence[Offer]:
        if character not in self._offers:
            self._offers[character] = self.campaign.system.offers(self._state, self.seat.as_seat(), character)
        return self._offers[character]

    def preview(self, command: Command) -> Sequence[Foreseen]:
        seat, game = self.seat.as_seat(), self.campaign.system
        if type(command) not in game.commands:
            return []
        system.admit(self._state, seat, command)
        return game.preview(self._state, seat, command)

    def foretell(self, events: Iterable[system.Event]) -> list[Line]:
        return [self.wording.line(event.code, event.params | event.gm_params) for event in events]

    def log(self, query: LogQuery, size: int = PAGE_SIZE) -> LogPage:
        events = self._events().order_by("-id")
        if query.cursor:
            first = self._events().filter(key=query.cursor).values_list("id", flat=True).first()
            if first is None:
                raise Missing("event", field="cursor")
            events = events.filter(id__lte=first)
        if query.character:
            events = events.filter(Q(character=query.character) | Q(other=query.character))
        if query.turn:
            events = events.filter(turn=query.turn)
        if query.kind:
            if query.kind not in self.wording.kinds:
                raise Invalid("unknown_kind", field="kind", kinds=", ".join(self.wording.kinds))
            events = events.filter(code__in=self.wording.kinds[query.kind].codes)
        found = self._tell(events[: size + 1])
        return LogPage(found[:size], found[size].id if len(found) > size else None)

    def events_of(self, entry: str) -> list[Told]:
        entries = self.campaign.entries.filter(key=entry)
        return self._tell(self._events().filter(entry__in=entries).order_by("id"))

    def follow_up(self, events: list[Told]) -> list[Told]:
        """Adds what came later of the rolls that these events left waiting."""
        waiting = [told.character for told in events if told.line.provisional]
        turn = min(told.turn for told in events if told.line.provisional) if waiting else 0
        later = self._events().filter(id__gt=events[-1].place, turn=turn, character__in=waiting)
        return events + self._tell(later.filter(entry__undone=events[0].undone).order_by("id")[:PAGE_SIZE])

    def last_move(self) -> Told | None:
        """What an undo would take back."""
        last = undo.standing(self.campaign).reverse().values("id")[:1]
        return next(iter(self._tell(self._events().filter(entry=last).order_by("in_passing", "id")[:1])), None)

    def last_entry(self, command: str, *, since: str) -> str | None:
        """This turn's latest standing command of this type, unless one of the type `since` came after it."""
        entries = undo.standing(self.campaign).filter(command__in=[command, since], turn=self.game.turn)
        last = entries.only("campaign", "key", "command").last()
        return last.key if last and last.command == command else None

    def entries_with(self, codes: Collection[str], count: int) -> list[Told]:
        """All the events of this turn's latest entries that have one of these codes, newest first."""
        events = self._events().filter(turn=self.game.turn, entry__undone=False)
        entries = events.filter(code__in=codes).order_by("-entry").values("entry").distinct()[:count]
        return self._tell(events.filter(entry__in=entries, in_passing=False).order_by("-id"))

    def _events(self) -> QuerySet[Event]:
        events = Event.objects.filter(campaign=self.campaign)
        return events if self.seat.is_gm else events.filter(audience=Audience.EVERYONE)

    def _tell(self, events: QuerySet[Event]) -> list[Told]:
        rows = events.values(
            *("id", "key", "code", "turn", "character", "audience", "params", "gm_params"),
            entry_key=F("entry__key"),
            entry_turn=F("entry__turn"),
            time=F("entry__created"),
            author=F("entry__seat__name"),
            undone=F("entry__undone"),
            undoable=F("entry__undoable"),
            text=F("post__text"),
        )
        told = []
        for row in rows:
            params = row["params"] | (row["gm_params"] if self.seat.is_gm else {})
            if row["text"] is not None:
                params["text"] = row["text"]
            told.append(
                Told(
                    id=row["key"],
                    entry=row["entry_key"],
                    code=row["code"],
                    turn=row["turn"],
                    entry_turn=row["entry_turn"],
                    character=row["character"] or None,
                    time=row["time"],
                    author=row["author"],
                    gm_only=row["audience"] == Audience.GM,
                    undone=row["undone"],
                    undoable=row["undoable"] and not row["undone"],
                    params=params,
                    place=row["id"],
                    line=self.wording.line(row["code"], params),
                )
            )
        return told
