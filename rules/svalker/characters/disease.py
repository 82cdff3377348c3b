"""Catching a disease and fighting it off (S32 to S34)."""

from rules.svalker.characters.character import Disease, Svalker
from rules.svalker.characters.health import shift_stage
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.rolls.modifiers import base_pool
from rules.svalker.rolls.pool import Reason
from rules.svalker.rolls.terms import Ruling
from rules.svalker.state import FoulWorld, Night, Roll, Worsening
from rules.svalker.terms import Purpose, Stat


def can_catch(character: Svalker, strength: int) -> bool:
    return character.disease is None or strength > character.disease.strength


def infection_test(play: Play, character: Svalker, *, difficulty: int, illness: int) -> Roll:
    pool = base_pool(play.game, character, Stat.STRENGTH, Purpose.INFECTION, incidental=True)
    if play.game.house_rules.foul_world is FoulWorld.ALL:
        pool = pool.plus(Reason.FOUL_WORLD, pip=-1)
    return rolling.new_roll(
        play, character, Purpose.INFECTION, pool, difficulty=difficulty, illness=illness, secret=character.npc
    )


def expose(play: Play, character: Svalker, strength: int, ruling: Ruling | None = None) -> None:
    if can_catch(character, strength):
        roll = infection_test(play, character, difficulty=strength, illness=strength)
        roll.pool = roll.pool.ruled(ruling or Ruling())
        rolling.throw(play, roll)
    else:
        play.tell(character.readers, "already_ill", character)


def infect(play: Play, roll: Roll) -> None:
    character = play.game.characters[roll.character]
    if roll.passed or not can_catch(character, roll.illness):
        rolling.report(play, roll, result="unharmed")
    elif character.disease:
        character.disease.strength = roll.illness
        rolling.report(play, roll, result="stronger", strength=roll.illness)
    else:
        character.disease, character.fell_ill_on = Disease(strength=roll.illness), roll.turn
        rolling.report(play, roll, result="ill", strength=roll.illness)


def resistance_test(play: Play, character: Svalker, disease: Disease, night: Night) -> Roll:
    pool = base_pool(play.game, character, Stat.STRENGTH, Purpose.RESISTANCE, incidental=True)
    if night.rested:
        pool = pool.plus(Reason.RESTED, pip=1)
    if play.game.house_rules.foul_world is not FoulWorld.OFF:
        pool = pool.plus(Reason.FOUL_WORLD, pip=-1)
    return rolling.new_roll(
        play, character, Purpose.RESISTANCE, pool, difficulty=disease.strength, treatment=night.treatment
    )


def resist(play: Play, roll: Roll) -> None:
    character = play.game.characters[roll.character]
    worsens = {
        Worsening.ON_ZERO: roll.successes + roll.treatment == 0,
        Worsening.ON_FAILURE: True,
        Worsening.NEVER: False,
    }[play.game.house_rules.disease_worsens]
    before = character.stage
    shift_stage(character, -1 if roll.passed else int(worsens))
    rolling.report(play, roll, before=before, stage=character.stage)
