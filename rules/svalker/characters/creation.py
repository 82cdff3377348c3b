"""Creating characters, and confirming their deaths (S9, S11, S36)."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.players import find_player
from rules.core.character import require_alive
from rules.core.commands import PATCH, ForSeveral
from rules.core.dice import Dice
from rules.core.limits import MOST_CONDITIONS, MOST_ITEMS
from rules.core.play import GameCommand, GmCommand
from rules.core.refusals import Refusal
from rules.core.rooms import FIRST_ROOM
from rules.core.schema import Id, Json, Name, Text, Username
from rules.svalker.characters.character import Condition, ConditionFields, Svalker
from rules.svalker.characters.health import fall_or_rise
from rules.svalker.characters.sheet import SheetFields, mark_dead, write
from rules.svalker.items import pack
from rules.svalker.items.item import ItemFields
from rules.svalker.play import Play
from rules.svalker.state import Game
from rules.svalker.terms import Archetype, Stat, Status

SPREADS = ((5, 3, 2), (5, 2, 3), (4, 3, 3))
BEST_STAT = {Archetype.STRONG: Stat.STRENGTH, Archetype.AGILE: Stat.AGILITY, Archetype.CLEVER: Stat.INSTINCT}


def roll_stats(dice: Dice, character: Svalker) -> None:
    best = BEST_STAT[character.archetype or dice.choose(list(Archetype))]
    order = [best, *(stat for stat in Stat if stat is not best)]
    for stat, score in zip(order, dice.choose(SPREADS), strict=True):
        setattr(character, stat, score)


def free_archetypes(game: Game) -> list[Archetype]:
    taken = {character.archetype for character in game.party}
    return [archetype for archetype in Archetype if archetype not in taken]


def has_room(game: Game) -> bool:
    """Whether a player can make a character now."""
    extras = sum(character.archetype is None for character in game.party)
    return bool(free_archetypes(game)) or extras < game.house_rules.extra_characters


def join_the_party(game: Game, character: Svalker) -> None:
    """Puts a new character on a square where the party of its room stands."""
    character.square = next(
        (other.square for other in game.party if other.square and other.room == character.room), None
    )
    game.place_of(character)  # depend on the square, so that undo cannot remove it


def introduce(play: Play, character: Svalker) -> None:
    play.game.characters.put(character)
    play.created = character.id
    if character.npc:
        play.tell(character.witnesses, "appears", character)
    else:
        stats: Json = {stat.value: character.score(stat) for stat in Stat}
        off_map = play.game.has_map and character.square is None
        play.tell(character.readers, "joins", character, archetype=character.archetype, off_map=off_map, **stats)


class MakeCharacter(GameCommand):
    """S9: a character of the sender's own, with random stats."""

    type: Literal["make_character"] = "make_character"
    name: Name
    personality: Text = ""
    archetype: Archetype | None = Field(default=None, description="A free one at random by default.")

    def apply(self, play: Play) -> None:
        if not has_room(play.game):
            raise Refusal("party_full")
        free = free_archetypes(play.game)
        archetype = self.archetype or (play.dice.choose(free) if free else None)
        if archetype:
            play.game.require_free(archetype)
        character = Svalker(
            id=play.dice.new_id(), seat=play.actor.id, name=self.name, personality=self.personality, archetype=archetype
        )
        character.room = play.room_for_new(None, character.seat)
        join_the_party(play.game, character)
        roll_stats(play.dice, character)
        introduce(play, character)


class AddCharacter(SheetFields, GmCommand):
    """A character of a `player`, an enemy (`npc`), or with neither a party member whom the GM runs.

    What is left out starts fresh and full. A party member given no stats gets random ones; an enemy has no Luck.
    """

    model_config = PATCH

    type: Literal["add_character"] = "add_character"
    name: Name
    player: Username | None = None
    npc: bool = False
    room: Id | None = Field(default=None, description="That of its player's last character by default, or the first.")
    items: Annotated[list[ItemFields], Field(max_length=MOST_ITEMS)] = []
    conditions: Annotated[list[ConditionFields], Field(max_length=MOST_CONDITIONS)] = []

    def apply(self, play: Play) -> None:
        for item in self.items:
            item.require_valid_disguise()
        player = find_player(play.game, self.player, npc=self.npc)
        seat = player.id if player else None
        character = Svalker(id=play.dice.new_id(), name=self.name, npc=self.npc, seat=seat, luck=0 if self.npc else 1)
        character.room, values = play.room_for_new(self.room, seat), self.given(SheetFields)
        # In the first room, and with none named, the API has always left it on no square.
        if not self.npc and "square" not in values and (self.room or character.room != FIRST_ROOM):
            join_the_party(play.game, character)
        write(play, character, values)
        if not self.npc and values.keys().isdisjoint([*Stat, "hp", "max_hp", "status"]):
            roll_stats(play.dice, character)
        for item in self.items:
            pack.receive(play, character, item)
        character.conditions = [Condition(id=play.dice.new_id(), **dict(fields)) for fields in self.conditions]
        introduce(play, character)
        fall_or_rise(play, character)


class ConfirmDeath(ForSeveral, GmCommand):
    """S36: a dying character dies, which frees its archetype."""

    type: Literal["confirm_death"] = "confirm_death"

    def apply(self, play: Play) -> None:
        for character in map(play.character, self.everyone):
            require_alive(character)
            if character.status is not Status.DYING:
                raise Refusal("not_dying", name=character.name)
            mark_dead(play, character)
