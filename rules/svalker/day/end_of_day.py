"""The day's end (S29 to S36): the same steps for each player character, any of which the GM can waive."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

from pydantic import Field

from rules.common.conditions import wear_off
from rules.common.rolling import require_dice
from rules.common.rooms import note_health
from rules.core.events import Audience
from rules.core.limits import MOST_CHARACTERS
from rules.core.play import GmCommand
from rules.core.refusals import Refusal
from rules.core.schema import Id, Model
from rules.core.state import DiceMode, Health
from rules.svalker.characters import disease
from rules.svalker.characters.character import PutOff, Svalker
from rules.svalker.characters.fatigue import collapse
from rules.svalker.characters.health import hurt
from rules.svalker.day import standing_orders
from rules.svalker.items import pack
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.rolls.modifiers import COLDEST, cold
from rules.svalker.state import Game, Night, Roll
from rules.svalker.terms import ACTIONS_A_DAY, Purpose, Step


def eat_or_starve(play: Play, character: Svalker, night: Night) -> None:
    """S29: eats one good food or loses 1 HP. Food that also heals or cures is eaten last."""
    if not character.hp:
        return
    if night.fed:
        play.tell(character.readers, "has_eaten", character)
    elif meal := min(character.good_food, key=lambda food: food.usable, default=None):
        pack.take(character, meal)
        play.tell(character.readers, "eat", character, item=meal.name)
    else:
        play.tell(character.readers, "starves", character)
        hurt(play, character, 1)


def endure_cold(play: Play, character: Svalker, night: Night) -> Roll | None:
    """S31: counts the days spent in the cold, and returns an infection test if one is due."""
    if not character.hp:
        return None
    felt = cold(play.game, character)
    if not felt:
        character.cold_days = character.cold_tests = 0
        return None
    character.cold_days += 1
    play.tell(knows_of_cold(play, character), "cold_day", character, gm={"days": character.cold_days})
    illness = play.game.house_rules.cold_illness
    if felt > COLDEST and character.cold_days % 2:
        return None
    if not disease.can_catch(character, illness):
        play.tell(Audience.GM, "already_ill", character)
        return None
    character.cold_tests += 1
    return disease.infection_test(play, character, difficulty=character.cold_tests, illness=illness)


def knows_of_cold(play: Play, character: Svalker) -> Audience:
    return Audience.EVERYONE if cold(play.game, character, secrets=False) else Audience.GM


def fight_disease(play: Play, character: Svalker, night: Night) -> Roll | None:
    """S33: returns the resistance roll, if one is due."""
    if character.disease and night.must_resist(character):
        return disease.resistance_test(play, character, character.disease, night)
    return None


def waste_away(play: Play, character: Svalker, night: Night) -> None:
    """S35: stage 4 of a disease takes 1 HP, which cannot heal until the stage drops."""
    if night.wastes(character):
        character.wasted += 1
        play.tell(character.readers, "wastes", character)
        hurt(play, character, 1)


def tick_dying_clock(play: Play, character: Svalker, night: Night) -> None:
    """S36: takes a day off the time that a dying character has left."""
    if character.dying_days is not None and night.ticks(character):
        character.dying_days = max(character.dying_days - 1, 0)
        play.tell(Audience.GM, "clock_ticks", character, days=character.dying_days)


def wear_off_conditions(play: Play, character: Svalker, night: Night) -> None:
    """S6: counts timed conditions down, except any added while the night's roll waited."""
    wear_off(play, character, [condition for condition in character.conditions if condition.id in night.conditions])


STEPS: dict[Step, Callable[[Play, Svalker, Night], Roll | None]] = {
    Step.FOOD: eat_or_starve,
    Step.COLD: endure_cold,
    Step.RESISTANCE: fight_disease,
    Step.WASTING: waste_away,
    Step.CLOCK: tick_dying_clock,
    Step.CONDITIONS: wear_off_conditions,
}


def spend_night(play: Play, character: Svalker, night: Night) -> None:
    """Runs the remaining steps until one needs a roll. The rest run when that roll closes."""
    while night.steps:
        step = night.steps.pop(0)
        if step in night.waived:
            unseen = step in (Step.CLOCK, Step.CONDITIONS)
            audience = knows_of_cold(play, character) if step is Step.COLD else character.readers
            play.tell(Audience.GM if unseen else audience, "waived", character, step=step)
        elif roll := STEPS[step](play, character, night):
            roll.night = night
            rolling.throw(play, roll)
            return


@rolling.lands(Purpose.INFECTION, foreseeable=True)
@rolling.lands(Purpose.RESISTANCE, foreseeable=True)
def apply_disease_roll(play: Play, roll: Roll) -> None:
    (disease.infect if roll.purpose is Purpose.INFECTION else disease.resist)(play, roll)
    if roll.night:
        spend_night(play, play.game.characters[roll.character], roll.night)


def keep_every_roll(play: Play) -> None:
    """S7: closes every waiting roll. It loops, as closing a roll of the previous night can open another."""
    game = play.game
    # A fight's rolls, and its fighters' other rolls, go on waiting.
    while waiting := [
        roll for roll in game.open_rolls() if not (roll.in_round or game.characters[roll.character].fighting)
    ]:
        for roll in waiting:
            require_dice(play.game, roll)
            # The resistance roll would need real dice. Refuse now, before another character's dying clock is rolled.
            if play.game.house_rules.dice is DiceMode.TABLE and rolling.resistance_follows(play.game, roll):
                raise Refusal("roll_open", case="night", name=play.game.characters[roll.character].name)
        rolling.close(play, waiting[0])


def reset_for_new_day(character: Svalker) -> None:
    character.actions_left, character.treatment = ACTIONS_A_DAY, 0
    character.asleep = character.fed = character.worked = False


def night_of(character: Svalker, turn: int, waived: list[Step]) -> Night:
    return Night(
        turn=turn,
        steps=list(Step),
        waived=waived,
        fed=character.fed,
        rested=not character.worked,
        treatment=character.treatment,
        stage=character.stage,
        conditions=[condition.id for condition in character.conditions],
    )


@contextmanager
def in_weather(game: Game, temperature: int) -> Iterator[None]:
    today, game.weather.temperature = game.weather.temperature, temperature
    yield
    game.weather.temperature = today


def catch_up(play: Play) -> None:
    """After each command: whoever has missed a day's end, and is now out of the fight, has that night."""
    for character in play.game.characters:
        if (owed := character.night_owed) is None or character.fighting:
            continue
        night, character.night_owed = night_of(character, owed.turn, owed.waived), None
        night.conditions = owed.conditions
        if character.dead:
            continue
        reset_for_new_day(character)
        if not character.npc:
            with play.during(owed.turn), in_weather(play.game, owed.temperature):
                play.tell(character.readers, "night_comes", character)
                spend_night(play, character, night)
            if not rolling.night_rolls(play.game, character):
                collapse(play, character)


class Waiver(Model):
    character: Id
    step: Step


class EndTurn(GmCommand):
    """Ends the day for the whole party, except for the steps in `waive`."""

    type: Literal["end_turn"] = "end_turn"
    waive: Annotated[list[Waiver], Field(max_length=3000)] = []
    orders: Annotated[list[Id], Field(max_length=MOST_CHARACTERS)] = Field(
        default=[],
        description="The characters whose standing orders are run first, with the actions that they have left.",
    )

    despite_fights: bool = Field(
        default=False, description="Goes on without those who are fighting. Their night comes when their fight ends."
    )

    def require_no_fight(self, game: Game) -> None:
        if behind := next((character for character in game.characters if character.night_owed), None):
            raise Refusal("fight_on", case="twice", name=behind.name)
        if game.rounds() and not self.despite_fights:
            raise Refusal("fight_on", case="day")

    def apply(self, play: Play) -> None:
        game = play.game
        for waiver in self.waive:
            play.character(waiver.character, "waive")
        self.away(play)  # so that an unknown character is refused before any die
        self.require_no_fight(game)
        game.fetch_places()
        keep_every_roll(play)
        for character in self.away(play):
            standing_orders.carry_out(play, character, must_eat=self.must_eat(character))
        play.mark_events_in_passing()

        health: dict[str, Health] = {}  # filled in below, after the night's steps
        play.tell(Audience.EVERYONE, "day_ends", day=game.turn, health=health)
        nights = [(character, self.night_of(play, character)) for character in game.party if not character.fighting]
        # Enemies skip the night (S11), but the new day brings them their actions too.
        for character in game.characters:
            if character.fighting:
                self.put_off(play, character)
            elif not character.dead:
                reset_for_new_day(character)
        for character, night in nights:
            spend_night(play, character, night)

        health |= note_health(play)
        game.clock.turn += 1
        for character in game.party:
            if not (character.fighting or rolling.night_rolls(game, character)):
                collapse(play, character)

    def away(self, play: Play) -> list[Svalker]:
        characters = [play.character(key, "orders") for key in dict.fromkeys(self.orders)]
        return standing_orders.leaders_first([each for each in characters if each.has_orders])

    def must_eat(self, character: Svalker) -> bool:
        return not character.npc and Step.FOOD not in self.waived(character)

    def waived(self, character: Svalker) -> list[Step]:
        return [waiver.step for waiver in self.waive if waiver.character == character.id]

    def night_of(self, play: Play, character: Svalker) -> Night:
        # Read by id, so that undo knows that the day's end depends on this character.
        return night_of(play.game.characters[character.id], play.game.turn, self.waived(character))

    def put_off(self, play: Play, character: Svalker) -> None:
        night = self.night_of(play, character)
        character.night_owed = PutOff(
            turn=night.turn, waived=night.waived, conditions=night.conditions, temperature=play.game.weather.temperature
        )
        if not character.npc:
            play.tell(character.readers, "night_put_off", character)
