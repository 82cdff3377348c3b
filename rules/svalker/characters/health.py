"""Wounds, the stages of disease, and dying (S35, S36)."""

from rules.core.events import Audience
from rules.svalker.characters.character import Svalker
from rules.svalker.play import Play
from rules.svalker.terms import DEATHS_DOOR

LONGEST_DYING = 3


def hurt(play: Play, character: Svalker, damage: int) -> None:
    character.wounds = min(character.wounds + damage, character.max_hp)
    fall_or_rise(play, character)


def heal(play: Play, character: Svalker, amount: int) -> None:
    character.wounds -= min(amount, character.healable)
    fall_or_rise(play, character)


def fall_or_rise(play: Play, character: Svalker) -> None:
    """Starts the character dying at 0 HP, or gets it up again once it has HP."""
    if character.dead:
        return
    if not character.hp and character.fell_on is None:
        character.fell_on, character.asleep = play.turn, False
        play.tell(character.witnesses, "falls", character)
        if not character.npc and character.dying_days is None:
            character.dying_days = play.dice.roll(LONGEST_DYING)
            play.tell(Audience.GM, "clock_starts", character, days=character.dying_days)
    elif character.hp and character.fell_on is not None:
        character.fell_on = character.dying_days = None
        play.tell(character.witnesses, "gets_up", character)


def shift_stage(character: Svalker, by: int) -> None:
    if character.disease is None:
        return
    stage = min(character.stage + by, DEATHS_DOOR)
    if stage > 0:
        character.disease.stage = stage
    else:
        character.disease = character.fell_ill_on = None
    if stage < DEATHS_DOOR:
        character.wasted = 0
