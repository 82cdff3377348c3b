"""Creating characters (F7), and the conditions that the GM gives them (F23)."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.common.conditions import impose
from rules.common.players import find_player
from rules.core.commands import PATCH, ForSeveral
from rules.core.limits import MOST_CONDITIONS, MOST_ITEMS
from rules.core.play import GameCommand, GmCommand
from rules.core.refusals import Refusal
from rules.core.schema import Id, Name, Username
from rules.fate.characters import items
from rules.fate.characters.character import Condition, ConditionFields, Hero, ItemFields, Track
from rules.fate.characters.sheet import Build, SheetFields, write
from rules.fate.play import Play


def new_hero(play: Play, **fields: Any) -> Hero:
    hero = Hero(id=play.dice.new_id(), **fields)
    for key in [own.id for own in play.game.own_tracks]:
        own = play.game.own_tracks[key]
        hero.tracks[own.name] = Track(max_stress=own.max_stress, stress=own.max_stress)
    return play.game.characters.put(hero)


class NewCharacter(GameCommand):
    model_config = PATCH

    items: Annotated[list[ItemFields], Field(max_length=MOST_ITEMS)] = []

    def introduce(self, play: Play, hero: Hero) -> None:
        if "tokens" not in self.model_fields_set:
            hero.tokens = 0 if hero.mob else hero.refresh
        for item in self.items:
            items.receive(play, hero, item)
        play.created = hero.id
        if hero.npc:
            play.tell(hero.witnesses, "appears", hero)
        else:
            play.tell_in_part(hero.readers, "joins", hero, {"aspects": hero.aspects}, aspects=[])


class MakeCharacter(Build, NewCharacter):
    """A character of the sender's own. It can be played at once, and rebuilt until the GM accepts it."""

    type: Literal["make_character"] = "make_character"
    name: Name

    def apply(self, play: Play) -> None:
        room = play.room_for_new(None, play.actor.id)
        hero = new_hero(play, name=self.name, room=room, seat=play.actor.id, accepted=play.actor.is_gm)
        write(play.game, hero, self.given(Build))
        self.introduce(play, hero)


class AddCharacter(SheetFields, NewCharacter, GmCommand):
    """A character of a `player`, one of the GM's (`npc`), or with neither a party member whom the GM runs.

    What is left out starts fresh and full.
    """

    type: Literal["add_character"] = "add_character"
    name: Name
    player: Username | None = None
    npc: bool = False
    room: Id | None = Field(default=None, description="That of its player's last character by default, or the first.")
    conditions: Annotated[list[ConditionFields], Field(max_length=MOST_CONDITIONS)] = []

    def apply(self, play: Play) -> None:
        player = find_player(play.game, self.player, npc=self.npc)
        seat = player.id if player else None
        hero = new_hero(play, name=self.name, room=play.room_for_new(self.room, seat), npc=self.npc, seat=seat)
        write(play.game, hero, self.given(SheetFields))
        hero.conditions = [Condition(id=play.dice.new_id(), **dict(fields)) for fields in self.conditions]
        self.introduce(play, hero)


class AcceptCharacter(GmCommand):
    """From now on the sheet's numbers are the GM's to change."""

    type: Literal["accept_character"] = "accept_character"
    character: Id

    def apply(self, play: Play) -> None:
        hero = play.character(self.character)
        if hero.accepted:
            raise Refusal("already_accepted", name=hero.name)
        hero.accepted = True
        play.tell(hero.readers, "accept_character", hero)


class AddCondition(ConditionFields, ForSeveral, GmCommand):
    """F23: a `bonus` to every roll. With `turns`, it is over after that many scenes' ends."""

    type: Literal["add_condition"] = "add_condition"

    def apply(self, play: Play) -> None:
        for hero in map(play.character, self.everyone):
            impose(play, hero, Condition(id=play.dice.new_id(), **self.pick(ConditionFields)))
