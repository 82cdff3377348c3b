"""The life of a roll: it opens, gets its dice, may wait for a token or an advantage (F3), and closes."""

from typing import Any

from rules.common.rolling import Effects, require_dice, tell_of_roll
from rules.core.refusals import Refusal
from rules.core.schema import Json
from rules.fate.characters import skills
from rules.fate.characters.character import Hero
from rules.fate.conflict import turns
from rules.fate.play import Play
from rules.fate.rolls.ladder import DICE
from rules.fate.rolls.view import is_public, roll_view
from rules.fate.state import Game, Modifier, MultiTarget, Purpose, Roll

LANDINGS = Effects()
lands = LANDINGS.of


def skill_of(game: Game, hero: Hero, typed: str) -> str:
    """F4, F5: refuses a skill that the hero cannot roll."""
    skill = game.skill_named(typed)
    if skill in skills.MAGIC and not game.house_rules.magic:
        raise Refusal("no_such_skill", case="magic_off", field="skill", skill=skill)
    if skill in skills.MAGIC and skill not in hero.skills:
        raise Refusal("no_such_skill", case="not_learned", field="skill", name=hero.name, skill=skill)
    return skill


def roll_of(hero: Hero, purpose: Purpose, skill: str, **terms: Any) -> Roll:
    """F1, F23. A secret roll passes a modifier for the next roll by, as its owner would notice that it was gone."""
    roll = Roll(character=hero.id, purpose=purpose, skill=skill, base=hero.skills.get(skill, 0), **terms)
    roll.modifiers = [
        Modifier(reason="ruling" if each.once else "condition", bonus=each.bonus, name=each.name, secret=each.secret)
        for each in hero.conditions
        if each.bonus and not (each.once and roll.secret)
    ]
    return roll


def new_roll(play: Play, hero: Hero, purpose: Purpose, typed_skill: str, **terms: Any) -> Roll:
    """Builds a roll, without throwing it."""
    skill = skill_of(play.game, hero, typed_skill)
    roll = roll_of(hero, purpose, skill, id=play.dice.new_id(), story=play.story, **terms)
    hero.conditions = [each for each in hero.conditions if roll.secret or not each.once]
    return roll


def throw(play: Play, roll: Roll) -> None:
    """Opens a roll, or rerolls it. It closes at once if there is nothing to wait for."""
    play.game.rolls.put(roll)
    play.rolls.append(roll)
    roll.faces = play.draw(DICE)
    roll.by_hand = roll.faces is None
    review(play, roll)


def review(play: Play, roll: Roll) -> None:
    if waits(play.game, roll):
        report(play, roll, "roll_waits")
    else:
        close(play, roll)


def settle(play: Play) -> None:
    """Closes the rolls that waited only for a token or an advantage that is now gone."""
    while idle := next((roll for roll in play.game.rolls if not waits(play.game, roll)), None):
        close(play, idle)


def needs_shares(game: Game, roll: Roll) -> bool:
    """F13: whether the attacker has to split the total among several targets."""
    several = roll.purpose is Purpose.ATTACK and len(roll.targets) > 1
    return several and game.house_rules.multi_target is MultiTarget.SPLIT and roll.total > 0


def waits(game: Game, roll: Roll) -> bool:
    """F3: whether the roll stays open: for real dice, a split among targets, or a token or advantage to spend."""
    if roll.faces is None or needs_shares(game, roll):
        return True
    # The owner of a secret roll does not see it, and nobody else may spend their tokens.
    hero = game.characters.peek(roll.character)
    return hero is not None and not roll.secret and bool(hero.tokens or game.held_by(hero))


def close(play: Play, roll: Roll) -> None:
    play.game.rolls.remove(roll)
    LANDINGS[roll.purpose](play, roll)
    if roll.in_conflict:
        turns.go_on(play, play.game.room_of(roll.character))


def abandon(play: Play, roll: Roll) -> None:
    report(play, roll, "roll_dropped")
    play.game.rolls.remove(roll)


def keep_in_passing(play: Play, waiting: list[Roll]) -> None:
    for roll in waiting:
        require_dice(play.game, roll)
    for roll in waiting:
        close(play, play.game.rolls[roll.id])
    play.mark_events_in_passing()


def report(play: Play, roll: Roll, code: str = "", /, gm: Json | None = None, **result: Any) -> None:
    """Logs a roll and its `result`, under its purpose unless another code is given."""
    public, target = is_public(play.game, roll), next(iter(roll.targets), None)
    tell_of_roll(play, code or roll.purpose, roll, view=roll_view, public=public, target=target, result=result, gm=gm)
