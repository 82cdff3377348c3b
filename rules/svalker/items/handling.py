"""What a character does with its items. None of it takes an action (S13)."""

from abc import abstractmethod
from typing import ClassVar, Literal

from pydantic import Field

from rules.core.character import witnesses_of
from rules.core.play import GameCommand
from rules.core.refusals import Missing, Refusal
from rules.core.schema import Id
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.disease import expose
from rules.svalker.characters.health import heal, shift_stage
from rules.svalker.fight.battlefield import Battlefield
from rules.svalker.items import pack
from rules.svalker.items.item import Item, Kind
from rules.svalker.map import ground, knowledge
from rules.svalker.play import Play, require_standing
from rules.svalker.rolls import rolling
from rules.svalker.terms import Quantity


class ItemCommand(GameCommand):
    needs_identifying: ClassVar[bool] = True

    character: Id
    item: Id

    def apply(self, play: Play) -> None:
        holder = play.character(self.character)
        rolling.keep_in_passing(play, holder, rolling.night_rolls(play.game, holder))
        require_standing(holder)
        if holder.fighting:
            field = Battlefield(play.game, holder.room)
            field.require_declaring()
            if (fighter := field.fighter(holder)).sleeping or fighter.surprised:
                field.require_acting(fighter)
        item = self.find(play, holder)
        if item.mystery and self.needs_identifying:
            raise Refusal("unidentified", field="item", item=item.known_name)
        self.handle(play, holder, item)

    def find(self, play: Play, holder: Svalker) -> Item:
        return pack.find(holder, self.item)

    @abstractmethod
    def handle(self, play: Play, holder: Svalker, item: Item) -> None: ...


class Equip(ItemCommand):
    """Takes a weapon in hand, or puts clothing on."""

    type: Literal["equip"] = "equip"

    def handle(self, play: Play, holder: Svalker, item: Item) -> None:
        if not item.wearable:
            raise Refusal("wrong_item", case="equip", field="item", item=item.name)
        pack.set_equipped(holder, item, equipped=True)
        play.tell(holder.readers, "equip", holder, item=item.name, kind=item.kind)


class Unequip(ItemCommand):
    """Puts an equipped item into the pack."""

    type: Literal["unequip"] = "unequip"

    def handle(self, play: Play, holder: Svalker, item: Item) -> None:
        if not item.equipped:
            raise Refusal("wrong_item", case="unequip", field="item", item=item.name)
        item.equipped = False
        play.tell(holder.readers, "unequip", holder, item=item.name)


class Eat(ItemCommand):
    """Eats one unit of food. Bad food calls for an infection test at once (S30)."""

    type: Literal["eat"] = "eat"

    def handle(self, play: Play, holder: Svalker, item: Item) -> None:
        if item.kind is not Kind.FOOD:
            raise Refusal("wrong_item", case="eat", field="item", item=item.name)
        pack.take(holder, item)
        holder.fed = True
        play.tell(holder.readers, "eat", holder, item=item.name)
        if item.badness:
            expose(play, holder, item.badness)


class Use(ItemCommand):
    """Uses up one of an item that heals or cures, on its holder or on `target` (S12)."""

    type: Literal["use"] = "use"
    target: Id | None = None

    def handle(self, play: Play, holder: Svalker, item: Item) -> None:
        if not item.usable:
            raise Refusal("wrong_item", case="use", field="item", item=item.name)
        patient = holder if self.target is None else play.counterpart(holder, self.target, "target")
        ground.require_together(play, holder, patient, "target")
        pack.take(holder, item)
        # Cure before healing: lowering the stage lets the HP lost to the disease be healed (S35).
        stage = patient.stage
        shift_stage(patient, -item.cures)
        result = {"healed": min(item.heals, patient.healable), "before": stage, "stage": patient.stage}
        play.tell(
            holder.readers if patient is holder else witnesses_of(holder, patient),
            "use",
            holder,
            patient,
            item=item.name,
            target=None if patient is holder else patient.name,
            gm={"result": result} if patient.npc else None,
            result=None if patient.npc else result,
        )
        heal(play, patient, item.heals)


class Transfer(ItemCommand):
    needs_identifying: ClassVar[bool] = False

    quantity: Quantity | None = Field(default=None, description="All of it by default.")


class HandOver(Transfer):
    """Gives an item, or part of a stack, to another character on the same square."""

    type: Literal["hand_over"] = "hand_over"
    to: Id

    def handle(self, play: Play, holder: Svalker, item: Item) -> None:
        taker = play.counterpart(holder, self.to, "to")
        if taker is holder:
            raise Refusal("same_character", field="to")
        ground.require_together(play, holder, taker, "to")
        quantity = pack.portion(item, self.quantity)
        pack.move(play, holder, item, taker, quantity)
        pack.require_room(taker)
        pack.tell_of(
            play, witnesses_of(holder, taker), "hand_over", holder, item, taker, quantity=quantity, to=taker.name
        )


class Drop(Transfer):
    """Leaves an item, or part of a stack, on the ground."""

    type: Literal["drop"] = "drop"

    def handle(self, play: Play, holder: Svalker, item: Item) -> None:
        quantity = pack.portion(item, self.quantity)
        with knowledge.changing(play.game, place := ground.known_place(play.game, holder), holder.room):
            pack.move(play, holder, item, place, quantity)
        pack.require_room(place)
        pack.tell_of(play, holder.witnesses, "drop", holder, item, quantity=quantity)


class PickUp(Transfer):
    """Takes an item, or part of a stack, from the ground."""

    type: Literal["pick_up"] = "pick_up"

    def find(self, play: Play, holder: Svalker) -> Item:
        here = ground.known_place(play.game, holder)
        for item in here.items:
            if item.id == self.item:
                return item
        known = (
            knowledge.as_seen(square, holder.room) for square in play.game.squares if square.is_known_in(holder.room)
        )
        for item in [item for place in (play.game.camp_of(holder.room), *known) for item in place.items]:
            if item.id == self.item:
                raise Refusal("not_here", case="item", field="item", item=item.known_name)
        raise Missing("pile_item", field="item")

    def handle(self, play: Play, holder: Svalker, item: Item) -> None:
        quantity = pack.portion(item, self.quantity)
        with knowledge.changing(play.game, place := play.game.place_of(holder), holder.room):
            pack.move(play, place, item, holder, quantity)
        pack.require_room(holder)
        pack.tell_of(play, holder.witnesses, "pick_up", holder, item, quantity=quantity)
