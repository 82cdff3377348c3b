"""Reading a campaign as one seat may: the game through its system's view, and the log."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from campaign.db import store
from campaign.log import visibility
from campaign.log.entries import standing
from campaign.log.events import EventView
from campaign.log.reader import LogReader
from campaign.text.namesakes import told_apart
from campaign.wording.lines import Line
from rules.core import system
from rules.core.commands import Command
from rules.core.events import Event
from rules.core.records import by_name
from rules.core.schema import Json, Model
from rules.core.state import Seat, State
from rules.core.views import Archived, CharacterView, Foreseen, GameView, Offer


class Awaited(NamedTuple):
    player: str | None  # None for the GM
    character: CharacterView
    what: str


class Reader(LogReader):
    """Pages and the API get a campaign's game and log from here, and from nowhere else."""

    @cached_property
    def state(self) -> State:
        """It has every secret, so it is for this package alone. Pages and the API get `game`."""
        return store.load(self.campaign)

    @cached_property
    def game(self) -> GameView:
        return self._with_names(self.campaign.system.view(self.state, self.seat.as_seat()))

    @cached_property
    def whole_game(self) -> GameView:
        # The whole view is a superset of `game`, so it fills that cached property too.
        self.game = self._with_names(self.campaign.system.whole_view(self.state, self.seat.as_seat()))
        return self.game

    def details(self, kind: str, keys: Sequence[str]) -> Sequence[Model]:
        """Fetches a few of the things that only `whole_game` has, such as squares, without loading them all."""
        return self.campaign.system.details(self.state, self.seat.as_seat(), kind, keys)

    def _with_names(self, game: GameView) -> GameView:
        """Disambiguates equal names in the view. Hidden characters come last, so everyone sees the same numbers."""
        places = {each.id: (not each.in_sight, place) for place, each in enumerate(self.state.characters)}
        characters = sorted(game.characters, key=lambda character: places[character.id])
        names = told_apart([(character.name, character.player) for character in characters])
        for character, name in zip(characters, names, strict=True):
            character.listed_as = name
        return game

    @property
    def round(self) -> int | None:
        return self.state.round

    @property
    def notes(self) -> str:
        """The pinned notes. Empty for the public link, forum copies and the chronicle."""
        return self.campaign.notes if self.seat.pk else ""

    @cached_property
    def archived(self) -> list[Archived]:
        return self.campaign.system.archived(self.state, self.seat.as_seat())

    def last_archived(self, count: int) -> list[Archived]:
        """The last `count` archived characters, newest first, without loading the whole archive. GM only."""
        rows = self.campaign.records.filter(kind="archived").order_by("-id").values_list("key", "data")[:count]
        return [Archived(id=key, name=data["name"]) for key, data in rows] if self.seat.is_gm else []

    def remembered(self) -> dict[str, str]:
        """The names of the archived characters that this seat has known, by id."""
        known = by_name(each for each in self.state.archive if each.in_sight or self.seat.is_gm)
        return dict(zip((each.id for each in known), told_apart([(each.name, None) for each in known]), strict=True))

    def _about(self, character: str) -> list[Q]:
        """Also matches free rolls that name no character, if this character's player sent them."""
        found = self.state.characters.peek(character) or self.state.archive.peek(character)
        rolls = [Q(code="free_roll", character="", entry__seat__key=found.seat)] if found and found.seat else []
        return super()._about(character) + rolls

    @property
    def members(self) -> Sequence[Seat]:
        return self.state.context.seats()

    def runs(self, character: CharacterView) -> bool:
        """Whether the reader can act for this character now."""
        return (character.mine or self.seat.is_gm) and not self.campaign.archived

    def as_spectator(self) -> "Reader":
        return Reader(visibility.public_seat(self.campaign))

    @property
    def house_rules(self) -> Json:
        return self.state.house_rules.dump()

    def offers(self, character: str, wanted: system.Wanted = system.everything) -> Sequence[Offer]:
        return self.campaign.system.offers(self.state, self.seat.as_seat(), character, wanted)

    def preview(self, command: Command) -> Sequence[Foreseen]:
        seat, game = self.seat.as_seat(), self.campaign.system
        system.admit(self.state, seat, command)
        return game.preview(self.state, seat, command) if type(command) in game.commands else []

    def lines_of(self, events: Iterable[Event]) -> list[Line]:
        return [
            self.wording.events.line(event.code, visibility.params_for(self.seat, event.params, event.gm_params))
            for event in events
        ]

    def awaited(self) -> list[Awaited]:
        """Who the game is waiting for, and for what: one row per character."""
        owed: dict[str, dict[str, None]] = defaultdict(dict)
        for wait in [*self.game.waiting, *self.game.expected]:
            owed[wait.character][str(self.wording.turns.waits[wait.owed])] = None
        playing = {seat.name for seat in self.members if seat.plays}
        the_gms = {wait.character for wait in self.game.waiting if wait.by_gm}
        return [
            Awaited(
                each.player if each.player in playing and each.id not in the_gms else None,
                each,
                ", ".join(owed[each.id]),
            )
            for each in self.game.characters
            if each.id in owed
        ]

    def done(self) -> list[str]:
        """The members who have said that they are done with this turn."""
        return [seat.name for seat in self.members if seat.done_with == self.game.turn]

    def last_entry(self, command: str, *, since: str) -> str | None:
        """The key of this turn's last `command` entry that is not undone. None if a `since` entry came later."""
        entries = standing(self.campaign).filter(command__in=[command, since], turn=self.game.turn)
        last = entries.only("key", "command").last()
        return last.key if last and last.command == command else None

    def entries_with(self, codes: Collection[str], count: int) -> list[EventView]:
        """All the events of this turn's latest entries that have one of these codes, newest first."""
        events = self.readable().filter(turn=self.game.turn, entry__undone=False)
        entries = events.filter(code__in=codes).order_by("-entry").values("entry").distinct()[:count]
        return self._views(events.filter(entry__in=entries, in_passing=False).order_by("-id"))
