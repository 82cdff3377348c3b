"""What a svalker does on a day when its player is away."""

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from rules.core.character import require_alive
from rules.core.play import GameCommand
from rules.core.refusals import Invalid, Missing, Refusal
from rules.core.schema import Id, Json
from rules.core.views import Obstacle
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.order import STANDING_ORDERS, Conduct, ConductFields, OrderFields, StandingOrder
from rules.svalker.items.handling import Eat
from rules.svalker.map import grid
from rules.svalker.map.travel import Travel, distances
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.state import Game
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


def companion_named(game: Game, key: str, field: str) -> str:
    if (companion := game.characters.get(key)) is None or companion.npc:
        raise Missing("character", field=field)
    return companion.name


def subject_of(play: Play, order: OrderFields) -> str:
    game = play.game
    if order.target is not None:
        return companion_named(game, order.target, "orders")
    if order.recipe is not None:
        if (recipe := game.recipes.get(order.recipe)) is None:
            raise Missing("recipe", field="orders")
        return recipe.name
    if order.action is not None:
        if (action := game.own_actions.get(order.action)) is None:
            raise Missing("action", field="orders")
        return action.name
    return order.resource or ""


class SetOrders(ConductFields, GameCommand):
    """Replaces all of a character's standing orders. `orders` are the actions that the GM may run at a day's end."""

    type: Literal["set_orders"] = "set_orders"
    character: Id
    orders: Annotated[list[OrderFields], Field(max_length=ACTIONS_A_DAY)] = []

    def apply(self, play: Play) -> None:
        require_alive(character := play.character(self.character))
        for order in self.orders:
            command_for(character, order)
        if self.follow == character.id:
            raise Refusal("same_character", field="follow")
        companion = "" if self.follow is None else companion_named(play.game, self.follow, "follow")
        character.orders = [StandingOrder(**dict(order), subject=subject_of(play, order)) for order in self.orders]
        character.conduct = Conduct(**self.pick(ConductFields), companion=companion)
        orders = [order.dump() for order in character.orders]
        conduct = character.conduct.dump()
        known: Json = {"orders": orders, "conduct": conduct | {"fight": None}, "fights": self.fight is not None}
        play.tell_in_part(character.readers, "set_orders", character, {"conduct": conduct}, **known)


def attempt(play: Play, command: GameCommand) -> Obstacle | None:
    """Returns why the command is refused, if it is. It is rehearsed first, so that nothing is left half done."""
    try:
        command.apply(Play.rehearsal(play.game.fork(), play.actor))
    except Refusal as refusal:
        return Obstacle.of(refusal)
    command.apply(play)
    return None


def next_stop(game: Game, character: Svalker, goal: grid.Point) -> grid.Point:
    """The square in reach that is nearest to the goal. With no way there, the goal itself, which Travel refuses."""
    if character.square is None:
        return goal
    way = distances(game, character.room, goal, None, until=character.square)
    in_reach = distances(game, character.room, character.square, character.speed)
    return min((point for point in in_reach if point in way), key=way.__getitem__, default=goal)


def follow(play: Play, character: Svalker, companion: Svalker) -> None:
    """Of a companion in another room it tells nothing, not even whether it is alive."""
    why = None
    if companion.room != character.room:
        why = Obstacle.of(Refusal("other_room", name=companion.name))
    goal = None if companion.dead else companion.square
    while goal and not why and character.actions_left and character.square != goal:
        # On a fork, or each later rehearsal would copy all the squares that the search has read.
        stop = next_stop(play.game.fork(), character, goal)
        why = attempt(play, Travel(character=character.id, square=stop))
    if why:
        play.tell(character.readers, "cannot_follow", character, companion=companion.name, why=why.dump())


def deeds(play: Play, character: Svalker, *, must_eat: bool) -> Iterator[StandingOrder | None]:
    """Carries out a day's orders, and pauses after each for the caller to settle its roll. Yields the actions."""
    conduct, actions = character.conduct, character.actions_left
    if conduct.follow and (companion := play.game.characters.get(conduct.follow)):
        follow(play, character, companion)
        yield None
    has_walked = character.actions_left < actions
    for order in character.orders:
        if character.actions_left or has_walked:  # the log tells of an order that the walk has left no action for
            if why := attempt(play, command_for(character, order)):
                play.tell(character.readers, "order_skipped", character, order=order.dump(), why=why.dump())
            yield order
    if conduct.eat_bad_food and must_eat and character.bad_food and not (character.fed or character.good_food):
        least_bad = min(character.bad_food, key=lambda food: (food.badness, food.usable))
        Eat(character=character.id, item=least_bad.id).apply(play)
        yield None


def carry_out(play: Play, character: Svalker, *, must_eat: bool) -> None:
    """The player is away, so the server rolls and no Luck is spent."""
    with play.on_orders(character):
        for _deed in deeds(play, character, must_eat=must_eat):
            for roll in play.game.open_rolls(character):
                rolling.close(play, roll)


def leaders_first(characters: list[Svalker]) -> list[Svalker]:
    """One who is followed moves before its follower."""
    leaders = {each.id: each.conduct.follow for each in characters}

    def length_of_file(character: Svalker) -> int:
        file: list[str | None] = [character.id]
        while (leader := leaders.get(file[-1] or "")) in leaders and leader not in file:
            file.append(leader)
        return len(file)

    return sorted(characters, key=length_of_file)
