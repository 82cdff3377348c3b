"""The GM's bestiary: kinds of enemy described once, and made as often as needed."""

from typing import Literal

from rules.common.players import brood_names
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.refusals import Missing
from rules.core.schema import Id
from rules.svalker.characters.character import Svalker
from rules.svalker.fight.beast import Beast, BeastFields
from rules.svalker.items import pack
from rules.svalker.play import Play


def beast_of(play: Play, key: str) -> Beast:
    if (beast := play.game.bestiary.get(key)) is None:
        raise Missing("beast", field="beast")
    return beast


def spawn(play: Play, beast: Beast, count: int) -> list[Svalker]:
    brood = []
    for name in brood_names(play.game, beast.name, count):
        traits = beast.model_dump(exclude={"id", "name", "max_hp", "items"})
        enemy = Svalker(id=play.dice.new_id(), name=name, npc=True, met=True, own_max_hp=beast.max_hp, **traits)
        for item in beast.items:
            pack.receive(play, enemy, item)
        brood.append(play.game.characters.put(enemy))
    return brood


def describe(play: Play, key: str, fields: BeastFields) -> Beast:
    for item in fields.items:
        item.require_number()
    return play.game.bestiary.put(Beast(id=key, **fields.pick(BeastFields)))


class AddToBestiary(BeastFields, GmCommand):
    """Describes a kind of enemy once, for any number of fights."""

    type: Literal["add_to_bestiary"] = "add_to_bestiary"

    def apply(self, play: Play) -> None:
        play.created = describe(play, play.dice.new_id(), self).id
        play.tell(Audience.GM, "add_to_bestiary", beast=self.name)


class EditBestiary(BeastFields, GmCommand):
    """Replaces a kind of enemy. Those already made stay as they are."""

    type: Literal["edit_bestiary"] = "edit_bestiary"
    beast: Id

    def apply(self, play: Play) -> None:
        describe(play, beast_of(play, self.beast).id, self)
        play.tell(Audience.GM, "edit_bestiary", beast=self.name)


class RemoveFromBestiary(GmCommand):
    """Strikes a kind of enemy from the bestiary."""

    type: Literal["remove_from_bestiary"] = "remove_from_bestiary"
    beast: Id

    def apply(self, play: Play) -> None:
        beast = beast_of(play, self.beast)
        play.game.bestiary.remove(beast)
        play.tell(Audience.GM, "remove_from_bestiary", beast=beast.name)
