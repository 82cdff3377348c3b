"""Creating advantages (F14), and handing them on (F15)."""

from typing import Literal, Self

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from rules.core.character import require_in, witnesses_of
from rules.core.events import Audience
from rules.core.play import GameCommand, GmCommand
from rules.core.refusals import Forbidden, Missing, Refusal
from rules.core.schema import Id, Name
from rules.fate.characters.character import Difficulty, Hero, require_standing
from rules.fate.conflict import turns
from rules.fate.play import Play
from rules.fate.rolls import rolling, threats
from rules.fate.state import Advantage, Game, Purpose, Roll, Threat


def knows_of(game: Game, advantage: Advantage) -> Audience:
    return game.characters[advantage.holder].witnesses if advantage.holder else Audience.EVERYONE


def advantage_of(play: Play, key: str) -> Advantage:
    advantage = play.game.advantages.get(key)
    if advantage is None or not (play.actor.is_gm or knows_of(play.game, advantage) is Audience.EVERYONE):
        raise Missing("advantage", field="advantage")
    if not play.reads(advantage.room):
        raise Missing("advantage", field="advantage")
    return advantage


def require_holder(hero: Hero, advantage: Advantage) -> None:
    if advantage.holder != hero.id:
        raise Refusal("not_holder", field="advantage", name=hero.name, advantage=advantage.name)


def grant(play: Play, name: str, holder: Hero | None, room: str) -> None:
    advantage = Advantage(id=play.dice.new_id(), name=name, holder=holder and holder.id, room=room)
    play.created = play.game.advantages.put(advantage).id
    if holder:
        play.tell(holder.witnesses, "advantage_held", holder, advantage=name)
    else:
        play.tell_in(room, Audience.EVERYONE, "advantage_loose", advantage=name)


class CreateAdvantage(GameCommand):
    """F14: rolled against a `target`, who defends, or else a `difficulty`. In a conflict, see F9."""

    type: Literal["create_advantage"] = "create_advantage"
    character: Id
    skill: Name
    name: Name
    target: Id | None = None
    difficulty: Difficulty | None = None

    @model_validator(mode="after")
    def _has_one_opponent(self) -> Self:
        if (self.target is None) == (self.difficulty is None):
            raise PydanticCustomError("one_of_two", "One of two", {"field": "difficulty", "other": "target"})
        return self

    def apply(self, play: Play) -> None:
        hero = play.active_hero(self.character)
        target = play.another(hero, self.target, "target") if self.target is not None else None
        if hero.fighting:
            turns.try_for_advantage(play.game, hero)
        if target:
            require_standing(target, "target")
            if hero.fighting:
                turns.fighter_of(play.game, target, "target")
        terms = {"label": self.name, "difficulty": self.difficulty, "targets": [target.id] if target else []}
        rolling.throw(
            play, rolling.new_roll(play, hero, Purpose.ADVANTAGE, self.skill, in_conflict=hero.fighting, **terms)
        )


@rolling.lands(Purpose.ADVANTAGE)
def attempt(play: Play, roll: Roll) -> None:
    rolling.report(play, roll)
    if roll.difficulty is None:
        threats.threaten(play, roll, roll.targets[0], roll.total)
    else:
        award(play, roll.label, roll.total - roll.difficulty, play.game.characters[roll.character], None)


@threats.outcome_of(Purpose.ADVANTAGE)
def apply_contested_advantage(play: Play, threat: Threat, margin: int) -> None:
    award(play, threat.label, margin, play.game.characters[threat.attacker], play.game.characters[threat.defender])


def award(play: Play, name: str, margin: int, roller: Hero, opponent: Hero | None) -> None:
    if margin == 0:
        play.tell(roller.witnesses, "advantage_tied", roller, advantage=name)
    elif margin > 0 or opponent or roller.in_sight:
        grant(play, name, roller if margin > 0 else opponent, roller.room)


class GiveAdvantage(GameCommand):
    """F15: the holder passes an advantage on, at any time. The GM hands out one that nobody holds."""

    type: Literal["give_advantage"] = "give_advantage"
    character: Id | None = Field(default=None, description="The giver; the holder by default.")
    advantage: Id
    to: Id

    def apply(self, play: Play) -> None:
        named = play.character(self.character) if self.character is not None else None
        advantage = advantage_of(play, self.advantage)
        if advantage.holder is None and (play.actor.is_gm or named is None):
            self.hand_out(play, advantage)
            return
        giver = named or play.character(advantage.holder or "")
        require_holder(giver, advantage)
        taker = play.another(giver, self.to, "to")
        advantage.holder = taker.id
        play.tell(witnesses_of(giver, taker), "give_advantage", giver, taker, advantage=advantage.name, to=taker.name)

    def hand_out(self, play: Play, advantage: Advantage) -> None:
        if not play.actor.is_gm:
            raise Forbidden("gm_only")
        require_standing(taker := play.character(self.to, "to"), "to")
        require_in(advantage.room, taker, "to")
        advantage.holder = taker.id
        play.tell(taker.witnesses, "advantage_held", taker, advantage=advantage.name)


class AddAdvantage(GmCommand):
    """Gives a character an advantage with no roll."""

    type: Literal["add_advantage"] = "add_advantage"
    character: Id
    name: Name

    def apply(self, play: Play) -> None:
        hero = play.active_hero(self.character)
        grant(play, self.name, hero, hero.room)


class RemoveAdvantage(GmCommand):
    """An advantage is gone unused."""

    type: Literal["remove_advantage"] = "remove_advantage"
    advantage: Id

    def apply(self, play: Play) -> None:
        advantage = advantage_of(play, self.advantage)
        play.game.advantages.remove(advantage)
        play.tell_in(advantage.room, knows_of(play.game, advantage), "advantage_ends", advantage=advantage.name)
