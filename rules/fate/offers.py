"""What a character can do now. Each offer is the real command, rehearsed, so that it cannot disagree with the rules."""

from collections.abc import Iterator

from rules.core.play import GameCommand
from rules.core.refusals import Refusal
from rules.core.seats import Seat
from rules.core.system import Wanted
from rules.core.views import Foreseen, Offer
from rules.fate.characters.character import PHYSICAL, Hero, Severity
from rules.fate.characters.recovery import Treat
from rules.fate.conflict.actions import Attack, Flee, Move, Pass, Reach
from rules.fate.play import Play
from rules.fate.rolls.checks import Check
from rules.fate.rolls.threats import Defend
from rules.fate.rolls.view import Prospect, prospect
from rules.fate.state import Game
from rules.fate.tokens import UseStunt

USUAL_SKILLS: dict[Reach, str] = {"melee": "melee", "ranged": "shooting"}


class FateOffer(Offer):
    roll: Prospect | None = None


class PreviewLine(Foreseen):
    roll: Prospect


def candidates(game: Game, hero: Hero, viewer: Seat) -> Iterator[GameCommand]:
    """The commands that are worth showing, whether or not they can be sent."""
    who = hero.id
    yield from (Check(character=who, skill=skill) for skill in game.skills_of(hero))
    yield from (UseStunt(character=who, stunt=stunt) for stunt in hero.stunts)
    for threat in game.threats:
        if threat.defender == who and not (threat.defence or threat.damage):
            yield from (Defend(character=who, skill=skill, threat=threat.id) for skill in game.skills_of(hero))
    for patient in game.characters:
        if patient.room != hero.room:
            continue
        if not patient.dead and (not patient.npc or patient is hero or (viewer.is_gm and patient.met and hero.npc)):
            for harm, track in sorted(patient.tracks.items(), key=lambda pair: (pair[0] != PHYSICAL, pair[0])):
                for slot in Severity:
                    wound = track.consequences.get(slot)
                    if wound and wound.rests_left is None and slot is not Severity.EXTREME:
                        yield Treat(character=who, target=patient.id, harm=harm, severity=slot)
    if (conflict := game.conflict_in(hero.room)) and (fighter := conflict.fighter(who)):
        for other in conflict.fighters:
            if other is not fighter and game.characters[other.character].standing:
                for reach, skill in USUAL_SKILLS.items():
                    yield Attack(character=who, skill=skill, targets=[other.character], reach=reach)
        yield from (Move(character=who, zone=to.to) for to in conflict.links if to.start == fighter.zone and to.move)
        yield from (Pass(character=who), Flee(character=who))


def odds_of(game: Game, viewer: Seat, command: GameCommand) -> list[Prospect]:
    command.apply(play := Play.rehearsal(game, viewer))
    return [prospect(play.game, roll, gm=viewer.is_gm) for roll in play.rolls if roll.faces is None]


def offers(game: Game, viewer: Seat, key: str, wanted: Wanted) -> Iterator[FateOffer]:
    Play.rehearsal(game, viewer).character(key)
    for command in filter(wanted, candidates(game, game.characters[key], viewer)):
        offer = FateOffer.of(command)
        try:
            offer.roll = next(iter(odds_of(game, viewer, command)), None)
        except Refusal as refusal:
            offer.bar(refusal)
        yield offer


def preview(game: Game, viewer: Seat, command: GameCommand) -> list[PreviewLine]:
    return [PreviewLine(character=roll.character, name=roll.name, roll=roll) for roll in odds_of(game, viewer, command)]
