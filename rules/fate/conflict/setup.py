"""The GM starts a conflict, changes its fighters and their order, and ends it (F8, F9)."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from rules.core.commands import PATCH, InRoom
from rules.core.events import Audience
from rules.core.limits import MOST_FIGHTERS
from rules.core.play import GmCommand
from rules.core.refusals import Invalid, Refusal
from rules.core.rooms import key_in
from rules.core.schema import Id, Model, Name, match_name
from rules.fate.characters.character import Hero, require_standing
from rules.fate.conflict import turns
from rules.fate.conflict.layout import lay_out, zone_of
from rules.fate.conflict.zones import Conflict, Fighter, Layout
from rules.fate.play import Play
from rules.fate.rolls import threats
from rules.fate.setting import MOBS, spawn
from rules.fate.state import Game

BEATEN_MOBS_KEPT = 10


class Entrant(Model):
    """A `character`, or `count` new ones of a kind of `mob`."""

    character: Id | None = None
    mob: Id | None = None
    count: Annotated[int, Field(ge=1, le=MOST_FIGHTERS)] = 1
    side: Name | None = Field(default=None, description="A word; `party` or `enemies` by default.")
    zone: Name | None = Field(default=None, description="The first by default.")

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.character is None) == (self.mob is None):
            raise PydanticCustomError("one_of_two", "One of two", {"field": "character", "other": "mob"})
        return self


Entrants = Annotated[list[Entrant], Field(min_length=1, max_length=MOST_FIGHTERS)]


def side_of(conflict: Conflict, typed: str) -> str:
    return match_name(typed, [fighter.side for fighter in conflict.fighters]) or typed


def enlist(play: Play, conflict: Conflict, entrants: list[Entrant]) -> list[Hero]:
    if len(conflict.fighters) + sum(entrant.count if entrant.mob else 1 for entrant in entrants) > MOST_FIGHTERS:
        raise Refusal("too_many_fighters", most=MOST_FIGHTERS)
    newcomers = []
    for entrant in entrants:
        zone = zone_of(conflict, entrant.zone or conflict.zones[0], "fighters")
        if entrant.mob is None:
            heroes = [play.character(entrant.character or "", "fighters")]
        else:
            heroes = spawn(play, MOBS.find(play, entrant.mob), entrant.count, conflict.room)
        for hero in heroes:
            require_standing(hero, "fighters")
            if hero.fighting:
                raise Invalid("already_fighting", field="fighters", name=hero.name)
            side = side_of(conflict, entrant.side or ("enemies" if hero.npc else "party"))
            wounds = conflict.wounds_of_the_gone.pop(hero.id, [])
            conflict.fighters.append(Fighter(character=hero.id, side=side, zone=zone, wounds=wounds))
            hero.fighting, hero.met = True, hero.npc
        newcomers += heroes
    return newcomers


def room_of_entrants(play: Play, given: str | None, entrants: list[Entrant]) -> str:
    heroes = [play.character(entrant.character, "fighters") for entrant in entrants if entrant.character is not None]
    return play.room_of_all(given, heroes, "fighters")


def archive_beaten_mobs(game: Game, room: str) -> int:
    """Archives all but the newest few beaten mobs, so that they do not pile up. Returns how many."""
    mobs = [hero for hero in game.characters if hero.npc and hero.mob and hero.room == room]
    beaten = [mob for mob in mobs if mob.in_sight and not mob.standing]
    archived = 0
    for mob in beaten[:-BEATEN_MOBS_KEPT]:
        # Drop any pending verdict on the mob, so that the verdict alone does not make it busy.
        winner, mob.felled_by = mob.felled_by, None
        if game.is_busy(mob):
            mob.felled_by = winner
        else:
            game.characters.remove(mob)
            game.archive.put(mob)
            archived += 1
    return archived


class StartConflict(Layout, GmCommand):
    """F8, F9: `fighters` are in the order of their turns. The players meet them all."""

    type: Literal["start_conflict"] = "start_conflict"
    fighters: Entrants
    room: Id | None = Field(default=None, description="That of the `fighters` by default.")

    def apply(self, play: Play) -> None:
        if play.game.conflict_in(room := room_of_entrants(play, self.room, self.fighters)):
            raise Refusal("conflict_on", case="another")
        archived = archive_beaten_mobs(play.game, room)
        conflict = play.game.conflicts.put(Conflict(id=key_in("conflict", room), room=room, zones=self.zones))
        lay_out(play.game, conflict, self)
        heroes = enlist(play, conflict, self.fighters)
        if len({fighter.side for fighter in conflict.fighters}) < 2:
            raise Refusal("one_side", field="fighters")
        names = [hero.name for hero in heroes]
        play.tell_in(room, Audience.EVERYONE, "conflict_starts", names=names, archived=archived)
        turns.give_the_turn(play, conflict, heroes[0].id)


class JoinConflict(GmCommand):
    """Adds latecomers, at the end of the order."""

    type: Literal["join_conflict"] = "join_conflict"
    fighters: Entrants
    room: Id | None = Field(default=None, description="That of the `fighters` by default.")

    def apply(self, play: Play) -> None:
        names_anybody = any(entrant.character for entrant in self.fighters)
        room = room_of_entrants(play, self.room, self.fighters) if names_anybody else play.room_of_fight(self.room)
        heroes = enlist(play, turns.conflict_of(play.game, room), self.fighters)
        play.tell_in(room, Audience.EVERYONE, "join_conflict", names=[hero.name for hero in heroes])


class PlaceFighter(GmCommand):
    """Sets a fighter's zone or side."""

    model_config = PATCH

    type: Literal["place_fighter"] = "place_fighter"
    character: Id
    zone: Name = "?"
    side: Name = "?"

    def apply(self, play: Play) -> None:
        conflict = turns.conflict_of(play.game, (hero := play.character(self.character)).room)
        fighter = turns.fighter_of(play.game, hero)
        if "zone" in self.model_fields_set:
            fighter.zone = zone_of(conflict, self.zone, "zone")
        if "side" in self.model_fields_set:
            fighter.side = side_of(conflict, self.side)
        play.tell(Audience.EVERYONE, "place_fighter", hero, zone=fighter.zone, side=fighter.side)
        turns.go_on(play, hero.room)


class SetOrder(InRoom, GmCommand):
    """F9: those in `order` come first, and the rest follow as they were. `acting` gets the turn at once.

    Nobody loses a turn by it, and only an `acting` who has had this round's gets another.
    """

    type: Literal["set_order"] = "set_order"
    order: Annotated[list[Id], Field(max_length=MOST_FIGHTERS)] = []
    acting: Id | None = None

    def apply(self, play: Play) -> None:
        named = [play.character(key, "order") for key in self.order]
        named += [play.character(self.acting, "acting")] if self.acting is not None else []
        room = play.room_of_all(self.room, named, "order") if named else play.room_of_fight(self.room)
        game, conflict = play.game, turns.conflict_of(play.game, room)
        first = [turns.fighter_of(game, play.character(key, "order"), "order") for key in dict.fromkeys(self.order)]
        conflict.note_turns()
        conflict.fighters = first + [fighter for fighter in conflict.fighters if fighter not in first]
        if self.order or self.acting is None:
            names = [game.characters[fighter.character].name for fighter in conflict.fighters]
            play.tell_in(room, Audience.EVERYONE, "set_order", names=names)
        if self.acting is not None:
            turns.fighter_of(game, hero := play.character(self.acting, "acting"), "acting")
            require_standing(hero, "acting")
            if turns.is_settling(game, conflict):
                raise Refusal("unsettled", field="acting")
            turns.give_the_turn(play, conflict, hero.id)


class LeaveConflict(GmCommand):
    """Takes a character out of the conflict, with no tokens for it."""

    type: Literal["leave_conflict"] = "leave_conflict"
    character: Id

    def apply(self, play: Play) -> None:
        turns.fighter_of(play.game, hero := play.character(self.character))
        play.tell(Audience.EVERYONE, "leave_conflict", hero)
        threats.leave(play, hero)


class EndConflict(InRoom, GmCommand):
    """Ends the conflict at once. An action that is being settled comes to nothing."""

    type: Literal["end_conflict"] = "end_conflict"

    def apply(self, play: Play) -> None:
        conflict = turns.conflict_of(play.game, play.room_of_fight(self.room))
        threats.drop(play, conflict.room, lambda roll: roll.in_conflict, lambda threat: threat.in_conflict)
        play.mark_events_in_passing()
        turns.end(play, conflict)
