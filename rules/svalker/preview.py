"""What a GM's command would lead to: the odds of its rolls and, for the day's end, every step."""

from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from rules.core.play import GameCommand
from rules.core.schema import Json
from rules.core.seats import Seat
from rules.core.state import DiceMode
from rules.core.views import Foreseen
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.fatigue import collapse
from rules.svalker.characters.order import StandingOrder
from rules.svalker.day import standing_orders
from rules.svalker.day.end_of_day import STEPS, EndTurn, keep_every_roll, reset_for_new_day
from rules.svalker.fight.orders import Declare
from rules.svalker.fight.view import fight_view
from rules.svalker.play import Play
from rules.svalker.rolls.view import Prospect, prospect
from rules.svalker.state import Game, Roll
from rules.svalker.terms import Step

# Left out of a preview: these events depend on dice that are rolled only when the day really ends.
UNFORESEEABLE = {"clock_starts"}


class PreviewLine(Foreseen):
    step: Step | None = Field(default=None, description="Null for a standing order, and for the morning's collapse.")
    waived: bool = False
    by_order: bool = Field(default=False, description="Standing orders do it, before the night.")
    order: StandingOrder | None = Field(default=None, description="The action among them that this line is about.")
    roll: Prospect | None = None
    unless_resisted: bool = Field(default=False, description="Happens only if the resistance roll above fails.")
    grave: bool = Field(default=False, description="The character falls, or its time runs out.")
    for_want_of: Literal["eating", "hunting"] | None = Field(
        default=None, description="It goes hungry, and an order to eat bad food, or to hunt, might have fed it."
    )
    held: bool = Field(default=False, description="Comes only when a roll above, which may wait, is closed.")


def odds_of(play: Play, roll: Roll) -> Prospect:
    return prospect(play.game, roll, roll.pool, gm=True)


def preview_orders(play: Play, command: EndTurn, character: Svalker) -> Iterator[PreviewLine]:
    """Previews a character's standing orders. Their rolls are dropped, so later steps assume no gain from them."""
    play.events.clear()
    for order in standing_orders.deeds(play, character, must_eat=command.must_eat(character)):
        roll = next(iter(play.game.open_rolls(character)), None)
        what: Json = {"order": order, "events": play.events[:], "roll": odds_of(play, roll) if roll else None}
        if order or play.events:
            yield PreviewLine(character=character.id, name=character.name, by_order=True, **what)
        if roll:
            play.game.rolls.remove(roll)
            collapse(play, character)
        play.events.clear()


def missing_order(command: EndTurn, character: Svalker) -> Literal["eating", "hunting"] | None:
    """What might have fed one who has gone hungry."""
    is_run = character.id in command.orders
    hunts = is_run and any(order.type == "hunt" for order in character.orders)
    if character.bad_food or hunts:
        return None if is_run and character.conduct.eat_bad_food else "eating"
    return "hunting" if character.actions_left else None


def preview_night(play: Play, command: EndTurn, character: Svalker) -> Iterator[PreviewLine]:
    night = command.night_of(play, character)
    resists = held = False
    can_wait = character.luck > 0 or play.game.house_rules.dice is DiceMode.TABLE
    for step, take_step in STEPS.items():
        before = character.model_copy(deep=True)
        play.events.clear()
        roll = take_step(play, character, night)
        events = [event for event in play.events if event.code not in UNFORESEEABLE]
        falls = before.hp > 0 and not character.hp
        if events or roll:
            yield PreviewLine(
                character=character.id,
                name=character.name,
                step=step,
                waived=step in night.waived,
                events=events,
                roll=odds_of(play, roll) if roll else None,
                unless_resisted=resists and step is Step.WASTING,
                grave=falls or (step is Step.CLOCK and character.dying_days == 0),
                for_want_of=missing_order(command, character)
                if step is Step.FOOD and character.hp < before.hp
                else None,
                held=held,
            )
        if step in night.waived:
            character = play.game.characters.put(before)
        else:
            resists |= step is Step.RESISTANCE and roll is not None
            held |= can_wait and roll is not None

    play.events.clear()
    reset_for_new_day(character)
    collapse(play, character)
    if play.events:
        yield PreviewLine(character=character.id, name=character.name, events=play.events[:], held=held)


def skip_unforeseeable_rolls(game: Game) -> None:
    """Skips last night's pending resistance step, which the server has yet to roll. The disease is left as it is."""
    if game.house_rules.dice is DiceMode.SERVER:
        for roll in game.open_rolls():
            if roll.night:
                roll.night.waived.append(Step.RESISTANCE)


def preview(game: Game, viewer: Seat, command: GameCommand) -> list[PreviewLine]:
    play = Play.rehearsal(game, viewer)
    if isinstance(command, EndTurn):
        command.require_no_fight(play.game)
        play.game.fetch_places()
        skip_unforeseeable_rolls(play.game)
        keep_every_roll(play)
        days = [line for character in command.away(play) for line in preview_orders(play, command, character)]
        sleepers = [character for character in play.game.party if not character.fighting]
        return days + [line for character in sleepers for line in preview_night(play, command, character)]
    command.apply(play)
    if isinstance(command, Declare):
        fight = fight_view(play.game, viewer, play.game.characters[command.everyone[0]].room)
        fighters = [each for each in fight.fighters if each.character in command.everyone]
        return [PreviewLine(character=each.character, name=each.name, roll=each.odds) for each in fighters]
    return [
        PreviewLine(character=roll.character, name=play.game.characters[roll.character].name, roll=odds_of(play, roll))
        for roll in play.rolls
        if play.game.rolls.get(roll.id)
    ]
