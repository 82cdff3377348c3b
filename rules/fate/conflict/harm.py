"""Damage (F12), absorbing it (F16), and being taken out (F17)."""

from itertools import combinations
from typing import Annotated, Literal

from pydantic import Field

from rules.core.events import Audience
from rules.core.play import GameCommand, GmCommand
from rules.core.refusals import Invalid, Missing, Refusal, Stale
from rules.core.schema import Id, Model, Text
from rules.core.state import DiceMode
from rules.fate.characters.character import Consequence, Hero, Phrase, Severity, Stress
from rules.fate.conflict import turns, wounds
from rules.fate.play import Play
from rules.fate.rolls import threats
from rules.fate.state import Purpose, Threat


class Absorption(Model):
    """One way to absorb some damage."""

    stress: int
    consequences: list[Severity]


def ways_to_absorb(hero: Hero, harm: str, damage: int) -> list[Absorption]:
    """The ways to absorb the damage without spending more stress or consequences than needed."""
    free, ways = hero.free_slots(harm), []
    for slots in (slots for count in range(len(free) + 1) for slots in combinations(free, count)):
        covered = sum(slot.absorbs for slot in slots)
        needless = any(covered - slot.absorbs >= damage for slot in slots)
        if damage - covered <= hero.tracks[harm].stress and not needless:
            ways.append(Absorption(stress=max(damage - covered, 0), consequences=list(slots)))
    return sorted(ways, key=lambda way: sum(slot.absorbs for slot in way.consequences))


@threats.outcome_of(Purpose.ATTACK)
def hit(play: Play, threat: Threat, margin: int) -> None:
    threat.damage = max(margin, 0)
    threats.tell_of(play, threat, "blow", damage=threat.damage, harm=threat.harm)
    if threat.damage:
        play.game.threats.put(threat)
        settle_if_forced(play, threat)


def settle_if_forced(play: Play, threat: Threat) -> None:
    """Settles a hit that leaves no choice: too much damage takes the victim out, and a mob absorbs with stress."""
    victim = play.game.characters[threat.defender]
    if threat.damage > victim.capacity(threat.harm):
        take_out(play, victim, threat)
    elif victim.mob:
        absorb(play, victim, threat, threat.damage, {})


def recheck_after_edit(play: Play, victim: Hero) -> None:
    """Call after editing a sheet: a pending hit may now leave no choice, or the turn may have to pass."""
    for threat in play.game.threats:
        if threat.defender == victim.id and threat.damage:
            settle_if_forced(play, threat)
    if victim.fighting:
        turns.go_on(play, victim.room)


def absorb(play: Play, victim: Hero, threat: Threat, stress: int, consequences: dict[Severity, str]) -> None:
    track, taken = victim.tracks[threat.harm], [slot for slot in Severity if slot in consequences]
    track.stress -= stress
    track.consequences |= {slot: Consequence(text=consequences[slot]) for slot in taken}
    wounds.note(play.game, victim, [track.consequences[slot] for slot in taken])
    play.game.threats.remove(threat)
    how = {"stress": stress, "consequences": [[slot, consequences[slot]] for slot in taken]}
    play.tell_in_part(
        Audience.EVERYONE, "absorb", victim, how, readers=victim.readers, harm=threat.harm, stress=0, consequences=[]
    )


def take_out(play: Play, victim: Hero, threat: Threat) -> None:
    play.game.threats.remove(threat)
    victim.taken_out, victim.felled_by = True, threat.attacker
    striker = play.game.characters[threat.attacker]
    play.tell(Audience.EVERYONE, "taken_out", victim, striker, striker=striker.name)
    threats.stand_down(play, victim)


def mark_dead(play: Play, hero: Hero) -> None:
    hero.dead, hero.taken_out, hero.felled_by = True, False, None
    play.tell(hero.witnesses, "dies", hero)
    threats.stand_down(play, hero)
    for compel in play.game.compels:
        if compel.character == hero.id:
            play.game.compels.remove(compel)
    if hero.fighting:
        threats.leave(play, hero)


class AnswerBlow(GameCommand):
    character: Id
    threat: Id | None = Field(default=None, description="The blow that the sender saw. For another, this is refused.")

    def blow_to(self, play: Play, victim: Hero) -> Threat:
        blow = next((threat for threat in play.game.threats if threat.defender == victim.id and threat.damage), None)
        if blow is None:
            raise Refusal("nothing_to_absorb", name=victim.name)
        if self.threat not in (None, blow.id):
            raise Stale("stale", case="blow", field="threat")
        return blow


class Absorb(AnswerBlow):
    """F16: takes damage as stress and as consequences, which the victim words."""

    type: Literal["absorb"] = "absorb"
    stress: Stress = 0
    consequences: dict[Severity, Phrase] = {}

    def apply(self, play: Play) -> None:
        threat = self.blow_to(play, victim := play.character(self.character))
        left = victim.tracks[threat.harm].stress
        for slot in self.consequences:
            if slot not in victim.free_slots(threat.harm):
                raise Refusal("slot_taken", field="consequences", severity=slot)
        if self.stress > left:
            raise Refusal("not_enough", case="stress", field="stress", left=left)
        if (covered := self.stress + sum(slot.absorbs for slot in self.consequences)) < threat.damage:
            raise Refusal("not_enough", covered=covered, damage=threat.damage)
        absorb(play, victim, threat, self.stress, self.consequences)
        turns.go_on(play, victim.room)


class GiveUp(AnswerBlow):
    """F17: declines to absorb the damage, and is taken out."""

    type: Literal["give_up"] = "give_up"

    def apply(self, play: Play) -> None:
        victim = play.character(self.character)
        take_out(play, victim, self.blow_to(play, victim))
        turns.go_on(play, victim.room)


def fallen(play: Play, key: str) -> Hero:
    victim = play.game.characters.get(key)
    winner = play.game.characters.peek(victim.felled_by or "") if victim else None
    # A verdict follows its winner, even out of the victim's room.
    if victim is None or not (play.may_name(victim) and (play.reads(victim.room) or (winner and play.runs(winner)))):
        raise Missing("character", field="target")
    if victim.felled_by is None:
        raise Refusal("no_verdict", field="target", name=victim.name)
    return victim


class GiveVerdict(GameCommand):
    """F17: the winner says what becomes of `target`. It stays taken out, unless it `dies` or `recovers`."""

    type: Literal["give_verdict"] = "give_verdict"
    character: Id
    target: Id
    text: Text = ""
    dies: bool = False
    recovers: bool = False

    def apply(self, play: Play) -> None:
        winner, victim = play.character(self.character), fallen(play, self.target)
        if self.dies and self.recovers:
            raise Invalid("dies_and_recovers", field="recovers")
        if victim.felled_by != winner.id:
            raise Refusal("no_verdict", case="not_theirs", name=play.game.characters[victim.felled_by or ""].name)
        victim.felled_by, victim.taken_out = None, not self.recovers
        if winner.room == victim.room:
            play.tell(Audience.EVERYONE, "verdict", winner, victim, target=victim.name, text=self.text)
        else:  # the winner's new room may not know of the victim
            play.tell(Audience.EVERYONE, "verdict", winner)
            play.tell_in(
                victim.room, Audience.EVERYONE, "verdict", name=winner.name, target=victim.name, text=self.text
            )
        if self.dies:
            mark_dead(play, victim)
        elif self.recovers:
            play.tell(victim.witnesses, "gets_up", victim)
        else:
            play.tell(victim.witnesses, "stays_out", victim)


class RollFateDie(GmCommand):
    """F17: a plain d6, for the GM to read the lot of one whom a GM character took out."""

    type: Literal["roll_fate_die"] = "roll_fate_die"
    target: Id
    face: Annotated[int, Field(ge=1, le=6)] | None = Field(
        default=None, description="Of a real die, where the table rolls its own. Otherwise the server rolls."
    )

    def apply(self, play: Play) -> None:
        victim = fallen(play, self.target)
        if self.face and play.game.house_rules.dice is DiceMode.SERVER:
            raise Invalid("server_rolls", field="face")
        play.tell(victim.witnesses, "fate_die", victim, face=self.face or play.dice.roll(), by_hand=bool(self.face))
