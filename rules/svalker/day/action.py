"""What every action has in common: it is one of a day's three, and it tires (S14)."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Any, ClassVar, Self

from rules.core.commands import commands_in
from rules.core.play import GameCommand
from rules.core.refusals import Refusal
from rules.core.schema import Id
from rules.svalker.characters.character import Svalker
from rules.svalker.day.surroundings import Surroundings
from rules.svalker.play import Play, require_standing
from rules.svalker.rolls import rolling
from rules.svalker.rolls.pool import Pool
from rules.svalker.state import Roll
from rules.svalker.terms import DEATHS_DOOR, Purpose


class Action(GameCommand):
    restful: ClassVar[bool] = False  # allowed even at the last stage of a disease
    actions: ClassVar[int] = 1  # how many of the day's actions it costs
    rank: ClassVar[int] = 1000  # its place among the sheet's buttons
    everyday: ClassVar[bool] = False  # it comes first in the action bar
    on_the_map: ClassVar[bool] = False  # the map offers it too, on the character's own square

    character: Id

    @classmethod
    def candidates(cls, around: Surroundings) -> Iterator[Self]:
        """Yields one command for each button to show, even if the command would be refused."""
        yield cls.model_validate({"character": around.who})

    def apply(self, play: Play) -> None:
        character = play.character(self.character)
        studies = any(roll.purpose is Purpose.IDENTIFY for roll in play.game.open_rolls(character))
        if studies and not play.rehearsing:
            # Rehearse first: a refusal after the Identify roll is kept would reveal that roll's result for free (S25).
            self.apply(Play.rehearsal(play.game, play.actor))
        keep_before_acting(play, character)
        require_standing(character)
        if character.stage == DEATHS_DOOR and not self.restful:
            raise Refusal("cannot_act", case="deaths_door", name=character.name)
        if not character.actions_left:
            raise Refusal("no_actions_left", name=character.name)
        if character.actions_left < (cost := self.cost(play)):
            raise Refusal(
                "no_actions_left", case="too_few", name=character.name, cost=cost, left=character.actions_left
            )
        self.perform(play, character)

    def cost(self, play: Play) -> int:
        return self.actions

    @abstractmethod
    def perform(self, play: Play, character: Svalker) -> None: ...


def every_action() -> list[type[Action]]:
    return sorted(commands_in("rules.svalker", Action), key=lambda action: action.rank)


def keep_before_acting(play: Play, character: Svalker) -> None:
    if character.fighting:
        raise Refusal("fight_on", name=character.name)
    rolling.keep_in_passing(play, character, [roll for roll in play.game.open_rolls(character) if not roll.secret])


def exert(play: Play, character: Svalker, *, actions: int = 1, fatigue: int = 1) -> None:
    """Pays for an action other than Sleep or Rest."""
    character.actions_left -= actions
    character.fatigue += fatigue
    character.worked, character.asleep, character.hiding = True, False, 0
    for roll in play.game.rolls:
        if roll.character == character.id and roll.purpose is Purpose.HIDE:
            roll.lapsed = True


def action_roll(play: Play, character: Svalker, purpose: Purpose, pool: Pool, **terms: Any) -> Roll:
    """Pays for the action and builds its roll. `pool` is built first, so the new fatigue does not affect it (S14)."""
    exert(play, character)
    return rolling.new_roll(play, character, purpose, pool, action=True, **terms)
