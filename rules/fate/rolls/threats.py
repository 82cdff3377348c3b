"""Rolls against another character: the defence (F11), and the outcome (F12, F14)."""

from collections.abc import Callable
from typing import Literal

from pydantic import Field

from rules.common.rolling import Effects
from rules.core.character import witnesses_of
from rules.core.play import GameCommand
from rules.core.refusals import Refusal
from rules.core.schema import Id, Name
from rules.fate.characters.character import Hero
from rules.fate.conflict import turns
from rules.fate.play import Play
from rules.fate.rolls import rolling
from rules.fate.state import Purpose, Roll, Threat

# Each outcome function is passed the margin: the threat's total minus the defence's.
OUTCOMES = Effects()
outcome_of = OUTCOMES.of


def threaten(play: Play, roll: Roll, target: str, total: int) -> None:
    if play.game.characters[target].standing:
        details = roll.model_dump(include={"purpose", "label", "harm", "in_conflict", "story"})
        threat = Threat(id=play.dice.new_id(), attacker=roll.character, defender=target, total=total, **details)
        play.game.threats.put(threat)


class Defend(GameCommand):
    """F11: answers an attack, an attempt at an advantage, or an opposed roll."""

    type: Literal["defend"] = "defend"
    character: Id
    skill: Name
    threat: Id | None = Field(default=None, description="Of several; the oldest by default.")

    def apply(self, play: Play) -> None:
        hero = play.active_hero(self.character)
        owed = [
            threat for threat in play.game.threats if threat.defender == hero.id and self.threat in (None, threat.id)
        ]
        threat = next((threat for threat in owed if not (threat.defence or threat.damage)), None)
        if threat is None:
            raise Refusal("nothing_to_defend", name=hero.name)
        terms = {"threat": threat.id, "difficulty": threat.total, "in_conflict": threat.in_conflict}
        terms |= {"harm": threat.harm, "loses_ties": threat.purpose is Purpose.OPPOSED}
        roll = rolling.new_roll(play, hero, Purpose.DEFENCE, self.skill, targets=[threat.attacker], **terms)
        threat.defence = roll.id
        rolling.throw(play, roll)


@rolling.lands(Purpose.DEFENCE)
def answer(play: Play, roll: Roll) -> None:
    threat = play.game.threats[roll.threat or ""]
    threat.defence = None
    rolling.report(play, roll)
    play.game.threats.remove(threat)
    OUTCOMES[threat.purpose](play, threat, threat.total - roll.total)


def tell_of(play: Play, threat: Threat, code: str, **params: object) -> None:
    attacker, defender = play.game.characters[threat.attacker], play.game.characters[threat.defender]
    play.tell(witnesses_of(attacker, defender), code, attacker, defender, gm=None, target=defender.name, **params)


def drop(play: Play, room: str, roll_goes: Callable[[Roll], bool], threat_goes: Callable[[Threat], bool]) -> None:
    """Cancels the matching rolls and threats of a room. A defence roll is cancelled only along with its threat."""
    game = play.game
    threats = {threat.id: threat for threat in game.threats_in(room) if threat_goes(threat)}
    for roll in game.rolls_in(room):
        if roll.threat in threats if roll.threat else roll_goes(roll):
            rolling.abandon(play, roll)
    for threat in threats.values():
        tell_of(play, threat, "threat_dropped")
        game.threats.remove(threat)


def stand_down(play: Play, hero: Hero, *, only_in_conflict: bool = False) -> None:
    """Cancels the hero's waiting rolls and the threats against it, and removes it as a target of conflict rolls."""
    for roll in play.game.rolls:
        if roll.in_conflict and roll.purpose is not Purpose.DEFENCE and hero.id in roll.targets:
            if roll.targets == [hero.id]:
                rolling.abandon(play, roll)
            roll.targets.remove(hero.id)
    drop(
        play,
        hero.room,
        lambda roll: roll.character == hero.id and (roll.in_conflict or not only_in_conflict),
        lambda threat: threat.defender == hero.id and (threat.in_conflict or not only_in_conflict),
    )


def leave(play: Play, hero: Hero) -> None:
    """Removes the hero from the conflict, then passes the turn or ends the conflict if need be."""
    stand_down(play, hero, only_in_conflict=True)
    turns.withdraw(play, hero)
    turns.go_on(play, hero.room)
