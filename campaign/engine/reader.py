"""Reading a campaign as one seat may: the game through its system's view, and the log."""

import time
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from datetime import date, datetime
from functools import cache, cached_property
from typing import Any, NamedTuple

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet

from campaign.articles.reading import Articles, ArticleView, Heading
from campaign.db import store
from campaign.engine.embeds import Embeds, Target
from campaign.log import marks, visibility, waits
from campaign.log.entries import quoted_by, standing
from campaign.log.events import EventView
from campaign.log.reader import LogReader
from campaign.models import Membership, Upload
from campaign.schema.posts import AwaitedPost
from campaign.text.embeds import uploads_in
from campaign.text.folding import has_every_word
from campaign.text.markdown import to_html
from campaign.text.namesakes import told_apart
from campaign.uploads.access import fetchable, require_fetchable
from campaign.wording.lines import Line
from campaign.wording.rooms import FIRST_NAMES
from rules.common.portraits import portraits_seen_by
from rules.core import system
from rules.core.commands import Command, Role
from rules.core.dice import QuickDice
from rules.core.events import Event
from rules.core.records import by_name
from rules.core.refusals import Missing
from rules.core.rooms import RoomKind
from rules.core.schema import Json, Model
from rules.core.seats import Seat
from rules.core.state import State
from rules.core.views import Archived, CharacterView, Foreseen, GameView, Offer, RoomView


class Awaited(NamedTuple):
    player: str | None  # None for the GM
    character: CharacterView
    what: str


class Reader(LogReader):
    """Pages and the API get a campaign's game and log from here, and from nowhere else."""

    def __init__(self, seat: Membership, room: str | None = None) -> None:
        """`room` is the room in view, whose fight and map the game is shown with."""
        super().__init__(seat)
        self._room, self.viewer = room, seat.as_seat()

    @cached_property
    def state(self) -> State:
        """It has every secret, so pages and the API must not show it. They get `game`."""
        return store.load(self.campaign)

    @cached_property
    def room(self) -> RoomView:
        """The room in view: that of the seat's own character, unless another was asked for."""
        return self.find_room(self._room or self.scene)

    @cached_property
    def scene(self) -> str:
        """The room in view, unless that is a talk room or one that the seat has left."""
        rooms = self.state.rooms
        is_scene = self._room and rooms.find(self._room, self.viewer).kind is RoomKind.SCENE
        return self._room if self._room and is_scene and self._room in rooms.read_by(self.viewer) else self.home

    def follow(self, character: str) -> None:
        """Takes a character's room in view, if the seat reads it. Call it before anything is read."""
        found = self.state.characters.peek(character)
        if found and found.room in self.state.rooms.read_by(self.viewer):
            self._room = found.room

    @cached_property
    def home(self) -> str:
        """The room of the seat's own character."""
        return self.state.rooms.home_of(self.viewer.id)

    def find_room(self, key: str) -> RoomView:
        if (room := self.game.room(key)) is None:
            raise Missing("room", field="room")
        return room

    def shown_in(self, room: str) -> list[str]:
        return self.state.rooms.shown_in(room, self.viewer)

    def _views_of(self, rows: Iterable[Sequence[Any]]) -> list[EventView]:
        """One who has left a private room keeps it as it was, and so does not see what has been undone there since."""
        views = super()._views_of(rows)
        rooms = {view.room for view in views if view.undone and view.room and not view.public}
        if not (left := rooms and rooms - self.state.rooms.read_by(self.viewer)):
            return views
        lines = self.readable().filter(code="undo", audience__room__in=left)
        quoted = self.readable().filter(key__in={key for line in lines for key in quoted_by(line)})
        told = set(quoted.values_list("entry__key", flat=True))
        return [replace(view, undone=False) if view.room in left and view.entry not in told else view for view in views]

    @cached_property
    def game(self) -> GameView:
        return self._with_names(self.campaign.system.view(self.state, self.viewer, self.scene))

    @cached_property
    def whole_game(self) -> GameView:
        # It is a superset of `game`, so that need not be built too.
        self.game = self._with_names(self.campaign.system.whole_view(self.state, self.viewer, self.scene))
        return self.game

    def for_the_api(self) -> Json:
        """With no room in view, the fight is the caller's own or else the first. The absent are among the rest."""
        game = self._with_names(self.campaign.system.whole_view(self.state, self.viewer, self._room and self.scene))
        whole = game.dump()
        return whole | {
            "characters": whole["characters"] + [each.dump() for each in game.elsewhere],
            "awaited_posts": [wait.dump() for wait in self.awaited_posts],
            "deadline": self.deadline,
        }

    def details(self, kind: str, keys: Sequence[str]) -> Sequence[Model]:
        """Some of the records that only `whole_game` has, without building the rest."""
        return self.campaign.system.details(self.state, self.viewer, self.scene, kind, keys)

    def _with_names(self, game: GameView) -> GameView:
        """Disambiguates equal names in the view. Hidden characters come last, so everyone sees the same numbers."""
        places = {each.id: (not each.in_sight, place) for place, each in enumerate(self.state.characters)}
        characters = sorted(game.characters, key=lambda character: places[character.id])
        names = told_apart([(character.name, character.player) for character in characters])
        for character, name in zip(characters, names, strict=True):
            character.listed_as = name
        for room in game.rooms:
            room.name = room.name or str(FIRST_NAMES[room.kind])
        return game

    @property
    def round(self) -> int | None:
        return self.state.rounds().get(self.scene)

    @property
    def notes(self) -> str:
        """The pinned notes. Empty for the public link, forum copies and the chronicle."""
        return self.campaign.notes if self.seat.pk else ""

    @property
    def notes_html(self) -> str:
        return self.embeds.fill(to_html(self.notes, self.campaign.classic_notes))

    @cached_property
    def articles(self) -> Articles:
        return Articles(self.seat)

    def article(self, key: str) -> ArticleView:
        article = self.articles.get(key)
        article.html = self.embeds.fill(article.html)
        if article.gm_html:
            article.gm_html = self.embeds.fill(article.gm_html)
        return article

    def as_it_will_read(self, text: str) -> str:
        """For a preview. Even a picture's size is told only to one who may fetch it."""
        require_fetchable(self.seat, self.state, uploads_in(html := to_html(text)))
        return self.embeds.fill(html)

    def linking_to(self, key: str) -> list[Heading]:
        """The other articles that link to an article or a character."""
        links, find = self.articles.links(), cache(self.embeds.titles.find)
        found = {each for each, titles in links.items() if any(to and to.id == key for to in map(find, titles))}
        return [each for each in self.articles.headings if each.id in found - {key}]

    @cached_property
    def embeds(self) -> Embeds:
        return Embeds(self.articles, self.linkable_characters, self.campaign.id, "api:upload")

    def linkable_characters(self) -> list[tuple[str, Target]]:
        return [(each.name, Target("sheet", each.id, not each.in_sight)) for each in self.state.known_to(self.viewer)]

    @property
    def uploads(self) -> QuerySet[Upload]:
        return fetchable(self.seat, self.state)

    @cached_property
    def portraits(self) -> dict[str, str]:
        return portraits_seen_by(self.state, self.viewer)

    def dressed(self, events: list[EventView]) -> list[EventView]:
        """Gives posts their pictures, their links and their speakers' portraits."""

        def portrait(event: EventView) -> str | None:
            return self.portraits.get(event.character) if event.character and event.post and event.post.name else None

        texts = self.embeds.fill_all([event.html or "" for event in events])
        return [
            replace(event, filled_html=html, portrait=portrait(event))
            if event.html and (html != event.html or portrait(event))
            else event
            for event, html in zip(events, texts, strict=True)
        ]

    @property
    def deadline(self) -> datetime | None:
        return self.campaign.deadline_of(self.state.turn)

    @cached_property
    def unread(self) -> Counter[str]:
        """The number of others' posts that the seat has yet to read, by room."""
        return marks.unread([self.seat])[self.seat.id].posts if self.seat.pk else Counter()

    def fronts(self) -> dict[str, int]:
        """The place of the first unread event in each room that has one."""
        found = marks.unread([self.seat], with_fronts=True)[self.seat.id] if self.seat.pk else marks.Unread()
        self.unread = found.posts  # the same query gives both
        return found.fronts

    @property
    def all_unread(self) -> int:
        return self.unread.total()

    @cached_property
    def awaited_posts(self) -> list[AwaitedPost]:
        """In the rooms that the seat reads now. Nobody waits for one who is away."""
        if not (owing := {seat.name for seat in self.members if seat.owes_post and not seat.away_until}):
            return []
        rooms = self.state.rooms.read_by(self.viewer)
        return [wait for wait in waits.seen_by(self.seat) if wait.member in owing and wait.room in rooms]

    def sheets_with(self, query: str) -> list[CharacterView]:
        """The characters whose sheets, as far as the seat sees them, have every word of the query."""

        def text_of(character: CharacterView) -> str:
            return " ".join([character.name, *(str(value or "") for _label, value in self.wording.sheet(character))])

        return [each for each in self.game.characters if has_every_word(text_of(each), query)]

    @cached_property
    def archived(self) -> list[Archived]:
        return self.campaign.system.archived(self.state, self.viewer)

    def last_archived(self, count: int) -> list[Archived]:
        """The last `count` archived characters, newest first, without loading the whole archive. GM only."""
        rows = self.campaign.records.filter(kind="archived").order_by("-id").values_list("key", "data")[:count]
        return [Archived(id=key, name=data["name"]) for key, data in rows] if self.seat.is_gm else []

    def remembered(self) -> dict[str, str]:
        """The names of the archived characters that this seat has known, by id."""
        rooms = self.state.rooms.read_by(self.viewer)
        known = by_name(
            each for each in self.state.archive if each.room in rooms and (each.in_sight or self.seat.is_gm)
        )
        return dict(zip((each.id for each in known), told_apart([(each.name, None) for each in known]), strict=True))

    def _about(self, character: str) -> list[Q]:
        """Also matches free rolls that name no character, if this character's player sent them."""
        found = self.state.characters.peek(character) or self.state.archive.peek(character)
        found = found if found and found.room in self.state.rooms.read_by(self.viewer) else None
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

    def as_the_scene_sees(self) -> "Reader":
        """The game as the players of the scene in view have it. Its log is the public one."""
        reader = Reader(visibility.public_seat(self.campaign), self.scene)
        reader.viewer = replace(reader.viewer, guest_of=self.scene)
        return reader

    @property
    def house_rules(self) -> Json:
        return self.state.house_rules.dump()

    def offers(self, character: str, wanted: system.Wanted = system.everything) -> Sequence[Offer]:
        return self.campaign.system.offers(self.state, self.viewer, character, wanted)

    def preview(self, command: Command) -> Sequence[Foreseen]:
        seat, game = self.viewer, self.campaign.system
        system.admit(self.state, seat, command)
        return game.preview(self.state, seat, command) if type(command) in game.commands else []

    def look_ahead(self, command: Command) -> Model:
        """How a command would turn out, from as many runs as there is time for."""
        system.require_role(self.viewer, Role.GM)
        system.admit(self.state, self.viewer, command)
        end = time.monotonic() + settings.LOOKING_AHEAD
        game = self.campaign.system
        return game.look_ahead(self.state, self.viewer, command, lambda: time.monotonic() < end, QuickDice())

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
        playing = {seat.name for seat in self.members if seat.plays and not seat.away_until}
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

    @cached_property
    def in_sight(self) -> list[Seat]:
        """The members, but for those whose character is in a private room that the reader does not read."""
        rooms, read = self.state.rooms, self.state.rooms.read_by(self.viewer)
        return [seat for seat in self.members if rooms.home_of(seat.id) in read]

    def done(self) -> list[str]:
        """The members who have said that they are done with this turn."""
        return [seat.name for seat in self.in_sight if seat.done_with == self.game.turn]

    def away(self) -> list[tuple[str, date]]:
        """The members who are away, and the day on which each is back."""
        return [(seat.name, date.fromisoformat(seat.away_until)) for seat in self.members if seat.away_until]

    def last_entry(self, command: str, *, since: str) -> str | None:
        """The key of this turn's last `command` entry that is not undone. None if a `since` entry came later."""
        entries = standing(self.campaign).filter(command__in=[command, since], turn=self.game.turn)
        here = self.readable().filter(entry=OuterRef("pk"), audience__room=self.scene)
        last = entries.filter(Exists(here)).only("key", "command").last()
        return last.key if last and last.command == command else None

    def last_entry_with(self, codes: Collection[str]) -> list[EventView]:
        """All the events of this turn's latest entry that has one of these codes, newest first."""
        events = self.readable().filter(turn=self.game.turn, entry__undone=False, audience__room=self.scene)
        entries = events.filter(code__in=codes).order_by("-entry").values("entry")[:1]
        return self._views(events.filter(entry__in=entries, in_passing=False).order_by("-id"))
