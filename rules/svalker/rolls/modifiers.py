"""The modifiers of every pool: the character's state (S5), conditions (S6), gear (S12) and the cold (S31)."""

from rules.svalker.characters.character import Svalker
from rules.svalker.rolls.pool import Pool, Reason
from rules.svalker.state import Game
from rules.svalker.terms import Purpose, Stat

COLDEST = -2
# Dice and pips, by cold and by stage of disease.
COLD_PENALTY = {0: (0, 0), -1: (-1, 0), -2: (-1, -1)}
DISEASE_PENALTY = {0: (0, 0), 1: (0, 0), 2: (-1, 0), 3: (-1, -1), 4: (-1, -1)}


def cold(game: Game, character: Svalker, *, secrets: bool = True) -> int:
    """The cold that a character feels, from 0 to `COLDEST`. Without `secrets`, only what its player knows of."""
    place = game.place_of(character)
    temperature = (
        game.weather.temperature
        + (place.warmth if secrets or place.is_known_in(character.room) else 0)
        + sum(condition.temperature for condition in character.conditions if secrets or not condition.secret)
        + sum(item.warmth for item in character.gear)
    )
    return min(max(temperature, COLDEST), 0)


def base_pool(game: Game, character: Svalker, stat: Stat, purpose: Purpose, *, incidental: bool = False) -> Pool:
    """An `incidental` roll takes a modifier for the next roll only if that names its purpose."""
    rules = game.house_rules
    pool = Pool(stat=stat, base=character.score(stat), min_pool=rules.min_pool, natural_six=rules.natural_six)
    if character.tired:
        pool = pool.plus(Reason.TIRED, dice=-1)

    known_dice, known_pip = COLD_PENALTY[cold(game, character, secrets=False)]
    dice, pip = COLD_PENALTY[cold(game, character)]
    pool = pool.plus(Reason.COLD, dice=known_dice, pip=known_pip)
    pool = pool.plus(Reason.COLD, dice=dice - known_dice, pip=pip - known_pip, secret=True)

    dice, pip = DISEASE_PENALTY[character.stage]
    pool = pool.plus(Reason.DISEASE, dice=dice, pip=pip)

    for condition in character.conditions:
        if purpose in condition.on or not (condition.on or (condition.once and incidental)):
            reason = Reason.GRANT if condition.once else Reason.CONDITION
            pool = pool.plus(reason, condition.name, dice=condition.dice, pip=condition.pip, secret=condition.secret)
    for item in character.gear:
        for effect in item.effects:
            if effect.on is purpose:
                pool = pool.plus(Reason.ITEM, item.name, dice=effect.dice, pip=effect.pip)
    return pool
