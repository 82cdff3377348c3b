"""What a fighter does with its turn (F9): attack (F11, F13), move (F10), flee (F19) or pass."""

from typing import Annotated, Literal

from pydantic import Field, StringConstraints

from rules.core.events import Audience
from rules.core.limits import MOST_FIGHTERS
from rules.core.play import GameCommand
from rules.core.refusals import Refusal
from rules.core.schema import Id, Name, Text
from rules.fate.characters.character import PHYSICAL, Hero, require_standing
from rules.fate.conflict import turns, wounds
from rules.fate.conflict.zones import Conflict
from rules.fate.play import Play
from rules.fate.rolls import rolling, threats
from rules.fate.state import Game, Purpose, Roll

Reach = Literal["melee", "ranged"]


def reaches(conflict: Conflict, start: str, to: str, reach: Reach) -> bool:
    """F8: any attack reaches its own zone; a ranged one also follows a link that allows shooting."""
    link = conflict.link(start, to)
    return start == to or (reach == "ranged" and link is not None and link.shoot)


class Attack(GameCommand):
    """F11: when its roll closes, each target has to `defend`."""

    type: Literal["attack"] = "attack"
    character: Id
    skill: Name
    targets: Annotated[list[Id], Field(min_length=1, max_length=MOST_FIGHTERS)]
    reach: Reach = "melee"
    harm: Name = Field(default=PHYSICAL, description="`physical`, `mental`, or the name of a track of the GM's.")

    def apply(self, play: Play) -> None:
        game, hero = play.game, play.active_hero(self.character)
        zone, harm = turns.take_turn(game, hero, even_if_prepared=True).zone, game.track_named(self.harm)
        targets = [play.another(hero, key, "targets") for key in dict.fromkeys(self.targets)]
        for target in targets:
            there = turns.fighter_of(game, target, "targets").zone
            require_standing(target, "targets")
            if harm == PHYSICAL and not reaches(turns.conflict_of(game, hero.room), zone, there, self.reach):
                if self.reach == "melee":
                    raise Refusal("out_of_reach", case="melee", field="targets", name=target.name, zone=there)
                raise Refusal("out_of_reach", case="ranged", field="targets", name=target.name, start=zone, zone=there)
        terms = {"targets": [target.id for target in targets], "harm": harm, "in_conflict": True}
        rolling.throw(play, rolling.new_roll(play, hero, Purpose.ATTACK, self.skill, **terms))


def shares_of(game: Game, roll: Roll) -> dict[str, int]:
    """F13: the attack total that each target must defend against."""
    if roll.shares:
        return {target: roll.shares.get(target, 0) for target in roll.targets}
    if not rolling.needs_shares(game, roll):
        return dict.fromkeys(roll.targets, roll.total)
    each, spare = divmod(roll.total, len(roll.targets))
    return {target: each + (place < spare) for place, target in enumerate(roll.targets)}


@rolling.lands(Purpose.ATTACK)
def strike(play: Play, roll: Roll) -> None:
    shares = shares_of(play.game, roll)
    rolling.report(play, roll, shares=[[play.game.characters[key].name, share] for key, share in shares.items()])
    for target, share in shares.items():
        threats.threaten(play, roll, target, share)


class Move(GameCommand):
    """F10: goes along a link, by the check that it names."""

    type: Literal["move"] = "move"
    character: Id
    zone: Name

    def apply(self, play: Play) -> None:
        hero = play.active_hero(self.character)
        start, conflict = turns.take_turn(play.game, hero).zone, turns.conflict_of(play.game, hero.room)
        if (zone := conflict.zone_named(self.zone)) is None:
            raise Refusal("no_way", case="no_zone", field="zone", zone=self.zone)
        if zone == start:
            raise Refusal("no_way", case="there", field="zone", name=hero.name)
        if (link := conflict.link(start, zone)) is None or link.move is None:
            raise Refusal("no_way", field="zone", start=start, zone=zone)
        if link.move.skill is None:
            arrive(play, hero, zone)
            play.tell(Audience.EVERYONE, "walks", hero, zone=zone)
            turns.go_on(play, hero.room)
        else:
            terms = {"difficulty": link.move.difficulty, "label": zone, "in_conflict": True}
            rolling.throw(play, rolling.new_roll(play, hero, Purpose.MOVE, link.move.skill, **terms))


def arrive(play: Play, hero: Hero, zone: str) -> None:
    turns.fighter_of(play.game, hero).zone = zone


@rolling.lands(Purpose.MOVE)
def apply_move(play: Play, roll: Roll) -> None:
    # The GM may have redrawn the zones while the roll waited.
    hero = play.game.characters[roll.character]
    zone = turns.conflict_of(play.game, hero.room).zone_named(roll.label) if roll.passed else None
    if zone:
        arrive(play, hero, zone)
    rolling.report(play, roll, arrives=bool(zone))


class SmallAction(GameCommand):
    """F9: a lever pulled, a word shouted. It does not take the turn."""

    type: Literal["small_action"] = "small_action"
    character: Id
    text: Annotated[Text, StringConstraints(min_length=1)]

    def apply(self, play: Play) -> None:
        turns.require_turn(play.game, hero := play.active_hero(self.character))
        play.tell(Audience.EVERYONE, "small_action", hero, text=self.text)


class Pass(GameCommand):
    """F9: lets the turn go by."""

    type: Literal["pass"] = "pass"
    character: Id

    def apply(self, play: Play) -> None:
        turns.take_turn(play.game, hero := play.active_hero(self.character), even_if_prepared=True)
        play.tell(Audience.EVERYONE, "pass", hero)
        turns.go_on(play, hero.room)


class Flee(GameCommand):
    """F19: leaves the conflict, with a token for each consequence taken in it that is still on the sheet."""

    type: Literal["flee"] = "flee"
    character: Id

    def apply(self, play: Play) -> None:
        hero = play.active_hero(self.character)
        fighter = turns.take_turn(play.game, hero)
        tokens, fighter.wounds = len(wounds.remaining(hero, fighter)), []
        hero.tokens += tokens
        play.tell_in_part(Audience.EVERYONE, "flee", hero, {"tokens": tokens}, readers=hero.readers, tokens=0)
        threats.leave(play, hero)
