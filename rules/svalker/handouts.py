"""What the GM hands out and takes back: conditions, XP, items and the weather."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.conditions import impose
from rules.core.commands import PATCH, ForSeveral
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.schema import Id, Name
from rules.svalker.characters.character import Condition, ConditionFields, Svalker
from rules.svalker.items import pack
from rules.svalker.items.item import ItemFields
from rules.svalker.map.view import item_view
from rules.svalker.play import Play
from rules.svalker.terms import XP_A_LEVEL, Quantity, Shift


class AddCondition(ConditionFields, ForSeveral, GmCommand):
    """S6: a condition of the GM's own making. With `turns`, it is over after that many day's ends."""

    type: Literal["add_condition"] = "add_condition"

    def apply(self, play: Play) -> None:
        for character in map(play.character, self.everyone):
            impose(play, character, Condition(id=play.dice.new_id(), **self.pick(ConditionFields)))


class AwardXp(ForSeveral, GmCommand):
    """S10: every 100 is a level, and the remainder carries over."""

    type: Literal["award_xp"] = "award_xp"
    amount: Annotated[int, Field(ge=1, le=10_000)]

    def apply(self, play: Play) -> None:
        for character in map(play.character, self.everyone):
            levels, character.xp = divmod(character.xp + self.amount, XP_A_LEVEL)
            character.level += levels
            level = character.level if levels else None
            play.tell(character.readers, "award_xp", character, amount=self.amount, level=level)


class SetWeather(GmCommand):
    """S31: the weather's share in everybody's cold."""

    type: Literal["set_weather"] = "set_weather"
    temperature: Shift

    def apply(self, play: Play) -> None:
        play.game.weather.temperature = self.temperature
        play.tell(Audience.EVERYONE, "set_weather", temperature=self.temperature)


def give(play: Play, character: Svalker, items: list[ItemFields]) -> None:
    given = []
    for fields in items:
        item = pack.receive(play, character, fields)
        pack.require_room(character)
        play.created = item.id
        given.append(item.model_copy(update={"quantity": fields.quantity}))
    pack.tell_of_all(play, character.readers, "add_item", character, given)


class AddItem(ItemFields, ForSeveral, GmCommand):
    """Gives an item of the GM's own making."""

    type: Literal["add_item"] = "add_item"

    def apply(self, play: Play) -> None:
        self.require_valid_disguise()
        for character in map(play.character, self.everyone):
            give(play, character, [self])


class EditItem(ItemFields, GmCommand):
    """Sets the given fields of an item in a pack."""

    model_config = PATCH

    type: Literal["edit_item"] = "edit_item"
    character: Id
    item: Id
    name: Name = "?"

    def apply(self, play: Play) -> None:
        character = play.character(self.character)
        item = pack.find(character, self.item)
        seen = item_view(item, gm=False)
        item.revise(self.given(ItemFields))
        pack.set_equipped(character, item, equipped=item.equipped)
        audience = Audience.GM if item.mystery and item_view(item, gm=False) == seen else character.readers
        pack.tell_of(play, audience, "edit_item", character, item, quantity=item.quantity)


class RemoveItem(GmCommand):
    """Takes an item away."""

    type: Literal["remove_item"] = "remove_item"
    character: Id
    item: Id
    quantity: Quantity | None = Field(default=None, description="All of it by default.")

    def apply(self, play: Play) -> None:
        character = play.character(self.character)
        item = pack.find(character, self.item)
        quantity = pack.portion(item, self.quantity)
        pack.take(character, item, quantity)
        pack.tell_of(play, character.readers, "remove_item", character, item, quantity=quantity)
