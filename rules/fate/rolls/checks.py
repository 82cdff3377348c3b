"""Rolls that need no conflict and take no turn: checks (F2), opposed rolls, and trade (F6)."""

from typing import Literal

from pydantic import Field

from rules.common.checks import AboutAskedCheck, BaseCheck, ask
from rules.core.commands import ForSeveral
from rules.core.play import GameCommand, GmCommand
from rules.core.schema import Id, Line, Name
from rules.fate.characters import items
from rules.fate.characters.character import AskedCheck, CheckFields, Difficulty, Hero, ItemFields, require_standing
from rules.fate.play import Play
from rules.fate.rolls import rolling, threats
from rules.fate.state import Purpose, Roll, Threat


def check_roll(play: Play, hero: Hero, check: CheckFields, *, secret: bool = False) -> Roll:
    require_standing(hero)
    return rolling.new_roll(play, hero, Purpose.CHECK, check.skill, secret=secret, **check.for_the_roll()).rule(check)


class Check(CheckFields, BaseCheck):
    """Tests a skill. Only the GM may give it a `bonus`, make it `secret`, or keep its difficulty secret."""

    type: Literal["check"] = "check"

    def apply(self, play: Play) -> None:
        self.require_sound(play)
        # Build every roll before throwing any, so that no refusal can come after dice are drawn.
        for roll in [check_roll(play, play.character(key), self, secret=self.secret) for key in self.everyone]:
            rolling.throw(play, roll)


class AskCheck(CheckFields, ForSeveral, GmCommand):
    """Asks for a check, which the character's player then rolls with `answer_check`."""

    type: Literal["ask_check"] = "ask_check"

    def apply(self, play: Play) -> None:
        self.require_sound(play)
        for hero in map(play.active_hero, self.everyone):
            terms = self.pick(CheckFields) | {"skill": rolling.skill_of(play.game, hero, self.skill)}
            ask(play, hero, AskedCheck(id=play.dice.new_id(), **terms))


class AnswerCheck(AboutAskedCheck):
    """Rolls a check that the GM has asked for."""

    type: Literal["answer_check"] = "answer_check"

    def settle(self, play: Play, hero: Hero, check: AskedCheck) -> None:
        rolling.throw(play, check_roll(play, hero, check))


rolling.lands(Purpose.CHECK)(rolling.report)


class Oppose(GameCommand):
    """Rolls against `target`, who answers with `defend`. The one who acts succeeds on a tie."""

    type: Literal["oppose"] = "oppose"
    character: Id
    skill: Name
    target: Id
    label: Line = Field(default="", description="What it is for, to be shown in the log.")

    def apply(self, play: Play) -> None:
        hero = play.active_hero(self.character)
        require_standing(target := play.another(hero, self.target, "target"), "target")
        rolling.throw(
            play, rolling.new_roll(play, hero, Purpose.OPPOSED, self.skill, targets=[target.id], label=self.label)
        )


@rolling.lands(Purpose.OPPOSED)
def challenge(play: Play, roll: Roll) -> None:
    rolling.report(play, roll)
    threats.threaten(play, roll, roll.targets[0], roll.total)


@threats.outcome_of(Purpose.OPPOSED)
def prevail(play: Play, threat: Threat, margin: int) -> None:
    threats.tell_of(play, threat, "contest", margin=margin)


class Buy(ItemFields, GameCommand):
    """F6: a Wealth roll against the `price`. If it passes, the item goes on the sheet."""

    type: Literal["buy"] = "buy"
    character: Id
    price: Difficulty

    def apply(self, play: Play) -> None:
        hero, item = play.active_hero(self.character), ItemFields(**self.pick(ItemFields))
        items.require_room(hero)
        terms = {"difficulty": self.price, "label": self.name, "item": item}
        rolling.throw(play, rolling.new_roll(play, hero, Purpose.BUY, "wealth", **terms))


@rolling.lands(Purpose.BUY)
def apply_purchase(play: Play, roll: Roll) -> None:
    if roll.passed and roll.item:
        items.receive(play, play.game.characters[roll.character], roll.item)
    rolling.report(play, roll, bought=roll.passed)
