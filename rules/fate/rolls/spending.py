"""Commands on a waiting roll: enter real dice, spend a token or an advantage (F3), keep it, or amend it."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.rolling import BaseRollCommand, claim, enter_faces, require_dice
from rules.core.limits import MOST_FIGHTERS
from rules.core.play import GmCommand
from rules.core.refusals import Refusal, Stale
from rules.core.schema import Id
from rules.fate.advantages import advantage_of, require_holder
from rules.fate.characters.character import Ruling
from rules.fate.play import Play
from rules.fate.rolls import rolling
from rules.fate.rolls.ladder import DICE, FACES
from rules.fate.rolls.view import is_public
from rules.fate.state import Modifier, MultiTarget, Purpose, Roll
from rules.fate.tokens import pay

BOOST = 2


class RollCommand(BaseRollCommand):
    spent: Annotated[int, Field(ge=0, le=9999)] | None = Field(
        default=None, description="The roll's, as the sender saw it. If more has been spent since, this is refused."
    )

    def waiting_roll(self, play: Play) -> Roll:
        roll = claim(play, play.game.rolls.get(self.roll), is_public)
        if self.spent not in (None, roll.spent):
            raise Stale("stale", case="roll", field="spent")
        self.require_as_seen(roll)
        return roll


class EnterDice(RollCommand):
    """Gives a roll the faces that came up on real dice: four of −1, 0 and 1."""

    type: Literal["enter_dice"] = "enter_dice"
    faces: Annotated[list[Annotated[int, Field(ge=FACES[0], le=FACES[-1])]], Field(max_length=100)]

    def apply(self, play: Play) -> None:
        roll = self.waiting_roll(play)
        enter_faces(roll, self.faces, DICE)
        rolling.review(play, roll)


class Spend(RollCommand):
    effect: Literal["bonus", "reroll"]

    def spend_on(self, play: Play, roll: Roll, boost: Modifier) -> None:
        require_dice(play.game, roll)
        roll.spent += 1
        rolling.report(play, roll, "spends", effect=self.effect, advantage=boost.name)
        if self.effect == "reroll":
            rolling.throw(play, roll)
        else:
            roll.modifiers.append(boost)
            rolling.review(play, roll)


class SpendToken(Spend):
    """F3: a fate token buys +2, or a reroll."""

    type: Literal["spend_token"] = "spend_token"

    def apply(self, play: Play) -> None:
        roll = self.waiting_roll(play)
        pay(play.game.characters[roll.character])
        self.spend_on(play, roll, Modifier(reason="token", bonus=BOOST))


class UseAdvantage(Spend):
    """F3: an advantage gives +2, or a reroll, once."""

    type: Literal["use_advantage"] = "use_advantage"
    advantage: Id

    def apply(self, play: Play) -> None:
        roll, advantage = self.waiting_roll(play), advantage_of(play, self.advantage)
        require_holder(play.game.characters[roll.character], advantage)
        play.game.advantages.remove(advantage)
        self.spend_on(play, roll, Modifier(reason="advantage", bonus=BOOST, name=advantage.name))


class Keep(RollCommand):
    """Closes a waiting roll as it stands."""

    type: Literal["keep"] = "keep"
    shares: Annotated[dict[Id, Annotated[int, Field(ge=-9999, le=9999)]], Field(max_length=MOST_FIGHTERS)] = Field(
        default={}, description="F13: what each target of an attack faces. Even shares by default."
    )

    def apply(self, play: Play) -> None:
        roll = self.waiting_roll(play)
        require_dice(play.game, roll)
        if self.shares:
            splits = roll.purpose is Purpose.ATTACK and play.game.house_rules.multi_target is MultiTarget.SPLIT
            if not splits or roll.total < 0:
                raise Refusal("bad_shares", case="not_shared", field="shares")
            if not self.shares.keys() <= set(roll.targets):
                raise Refusal("bad_shares", case="stranger", field="shares")
            if min(self.shares.values()) < 0 or sum(self.shares.values()) != roll.total:
                raise Refusal("bad_shares", field="shares", total=roll.total)
            roll.shares = dict(self.shares)
        rolling.close(play, roll)


class AmendRoll(Ruling, RollCommand, GmCommand):
    """Gives a waiting roll a `bonus`. Its dice stand."""

    type: Literal["amend_roll"] = "amend_roll"

    def apply(self, play: Play) -> None:
        roll = self.waiting_roll(play)
        self.note_amendment(play, roll, self.pick(Ruling), public=is_public(play.game, roll))
        rolling.review(play, roll.rule(self))
