"""Commands on a waiting roll: enter real dice, spend Luck, keep it (S7), or amend it."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.rolling import BaseRollCommand, claim, enter_faces, require_dice
from rules.core.play import GmCommand
from rules.core.refusals import Refusal, Stale
from rules.svalker.fight.pools import takes_only_six
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.rolls.pool import FACES, Reason
from rules.svalker.rolls.terms import Ruling
from rules.svalker.rolls.view import is_public
from rules.svalker.state import Roll
from rules.svalker.terms import Count


class RollCommand(BaseRollCommand):
    luck_spent: Count | None = Field(
        default=None, description="The roll's, as the sender saw it. If more has been spent since, this is refused."
    )

    def waiting_roll(self, play: Play) -> Roll:
        roll = play.game.rolls.get(self.roll)
        roll = claim(play, None if roll and roll.kept else roll, is_public)
        if self.luck_spent not in (None, roll.luck_spent):
            raise Stale("stale", case="roll", field="luck_spent")
        self.require_as_seen(roll)
        return roll


class EnterDice(RollCommand):
    """Gives a roll the faces that came up on real dice."""

    type: Literal["enter_dice"] = "enter_dice"
    faces: Annotated[list[Annotated[int, Field(ge=FACES[0], le=FACES[-1])]], Field(max_length=100)]

    def apply(self, play: Play) -> None:
        roll = self.waiting_roll(play)
        enter_faces(roll, self.faces, roll.pool.size - len(roll.standing))
        roll.faces, roll.standing = [*roll.standing, *self.faces], []
        roll.by_order &= play.actor.id != play.game.characters[roll.character].seat  # its player is here after all
        rolling.review(play, roll)


class SpendLuck(RollCommand):
    """Burns one Luck point to reroll the whole roll, or to add one success."""

    type: Literal["spend_luck"] = "spend_luck"
    effect: Literal["reroll", "success"]

    def apply(self, play: Play) -> None:
        roll = self.waiting_roll(play)
        owner = play.game.characters[roll.character]
        if not owner.luck:
            raise Refusal("no_luck", name=owner.name)
        require_dice(play.game, roll)
        owner.luck -= 1
        roll.luck_spent += 1
        rolling.report(play, roll, "luck_spent", effect=self.effect)
        if self.effect == "reroll":
            rolling.throw(play, roll)
        else:
            roll.bought += 1
            rolling.review(play, roll)
        # If that was the last Luck point, the character's other rolls have nothing to wait for.
        rolling.settle(play, *play.game.open_rolls(owner))


class Keep(RollCommand):
    """Closes a waiting roll as it stands."""

    type: Literal["keep"] = "keep"

    def apply(self, play: Play) -> None:
        roll = self.waiting_roll(play)
        require_dice(play.game, roll)
        rolling.close(play, roll)
        if play.game.rolls.get(roll.id):
            rolling.report(play, roll, "roll_waits")


class AmendRoll(Ruling, RollCommand, GmCommand):
    """Gives a waiting roll a modifier. An added die is rolled and the rest stand; a die that is taken is the last."""

    type: Literal["amend_roll"] = "amend_roll"

    def apply(self, play: Play) -> None:
        roll = self.waiting_roll(play)
        with play.during(roll.turn):
            self.note_amendment(play, roll, self.pick(Ruling), public=is_public(play.game, roll))
        roll.pool = roll.pool.ruled(self)
        if self.pip > 0 and takes_only_six(play.game, roll.pool):
            roll.pool = roll.pool.plus(Reason.ONLY_SIX, pip=-self.pip)
        if roll.faces is not None or roll.standing:
            rolling.fill_up(play, roll, roll.faces or roll.standing)
        rolling.review(play, roll)
