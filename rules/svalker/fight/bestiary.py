"""The GM's bestiary: kinds of enemy described once, and made as often as needed."""

from typing import Literal

from rules.common.lists import GmList
from rules.common.players import numbered_names
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.schema import Id, Json
from rules.svalker.characters.character import Svalker
from rules.svalker.fight.beast import Beast, BeastFields
from rules.svalker.items import pack
from rules.svalker.play import Play

BESTIARY: GmList[Beast] = GmList(lambda game: game.bestiary, field="beast", missing="beast", readers=Audience.GM)


def spawn(play: Play, beast: Beast, count: int, room: str) -> list[Svalker]:
    spawned = []
    for name in numbered_names(play.game, beast.name, count, room):
        traits = beast.model_dump(exclude={"id", "name", "max_hp", "items"})
        enemy = Svalker(
            id=play.dice.new_id(), name=name, npc=True, met=True, room=room, own_max_hp=beast.max_hp, **traits
        )
        for item in beast.items:
            pack.receive(play, enemy, item)
        spawned.append(play.game.characters.put(enemy))
    return spawned


def checked(fields: BeastFields) -> Json:
    for item in fields.items:
        item.require_valid_disguise()
    return fields.pick(BeastFields)


class AddToBestiary(BeastFields, GmCommand):
    """Describes a kind of enemy once, for any number of fights."""

    type: Literal["add_to_bestiary"] = "add_to_bestiary"

    def apply(self, play: Play) -> None:
        BESTIARY.add(play, self, checked(self))


class EditBestiary(BeastFields, GmCommand):
    """Replaces a kind of enemy. Those already made stay as they are."""

    type: Literal["edit_bestiary"] = "edit_bestiary"
    beast: Id

    def apply(self, play: Play) -> None:
        BESTIARY.replace(play, self, checked(self))


class RemoveFromBestiary(GmCommand):
    """Strikes a kind of enemy from the bestiary."""

    type: Literal["remove_from_bestiary"] = "remove_from_bestiary"
    beast: Id

    def apply(self, play: Play) -> None:
        BESTIARY.remove(play, self)
