"""What a svalker does on a day when its player is away."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.character import require_alive
from rules.core.play import GameCommand
from rules.core.refusals import Invalid, Missing, Refusal
from rules.core.schema import Id
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.order import STANDING_ORDERS, OrderFields, StandingOrder
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.terms import ACTIONS_A_DAY


def command_for(character: Svalker, order: OrderFields) -> GameCommand:
    model, given = (
        STANDING_ORDERS[order.type],
        order.model_dump(include=set(OrderFields.model_fields), exclude_none=True),
    )
    needed = {name for name, field in model.model_fields.items() if field.is_required()} - {"character"}
    if misfits := sorted((given.keys() - model.model_fields.keys()) | (needed - given.keys())):
        raise Invalid("bad_order", field="orders", names=", ".join(misfits))
    return model.model_validate({"character": character.id, **given})


def subject_of(play: Play, order: OrderFields) -> str:
    game = play.game
    if order.target is not None:
        if (patient := game.characters.get(order.target)) is None or patient.npc:
            raise Missing("character", field="orders")
        return patient.name
    if order.recipe is not None:
        if (recipe := game.recipes.get(order.recipe)) is None:
            raise Missing("recipe", field="orders")
        return recipe.name
    if order.action is not None:
        if (action := game.own_actions.get(order.action)) is None:
            raise Missing("action", field="orders")
        return action.name
    return order.resource or ""


class SetOrders(GameCommand):
    """Leaves up to three actions, which the GM may run at the end of any day. An empty list takes them back."""

    type: Literal["set_orders"] = "set_orders"
    character: Id
    orders: Annotated[list[OrderFields], Field(max_length=ACTIONS_A_DAY)]

    def apply(self, play: Play) -> None:
        require_alive(character := play.character(self.character))
        for order in self.orders:
            command_for(character, order)
        character.orders = [StandingOrder(**dict(order), subject=subject_of(play, order)) for order in self.orders]
        play.tell(character.readers, "set_orders", character, orders=[order.dump() for order in character.orders])


def try_order(play: Play, character: Svalker, order: StandingOrder) -> None:
    """Runs an order, or logs that it was skipped. It is rehearsed first, so that a refusal leaves nothing half done."""
    command = command_for(character, order)
    try:
        command.apply(Play.rehearsal(play.game.fork(), play.actor))
    except Refusal as refusal:
        why = {"code": refusal.code, "case": refusal.case, "params": refusal.params}
        play.tell(character.readers, "order_skipped", character, order=order.dump(), why=why)
    else:
        command.apply(play)


def carry_out(play: Play, character: Svalker) -> None:
    """Runs a character's standing orders. The player is away, so the server rolls and no Luck is spent."""
    play.tell(character.readers, "orders_run", character)
    first = len(play.events)
    play.unattended = True
    for order in character.orders:
        if character.actions_left:
            try_order(play, character, order)
            for roll in play.game.open_rolls(character):
                rolling.close(play, roll)
    play.unattended = False
    play.events[first:] = [event for event in play.events[first:] if event.code != "roll_waits"]
