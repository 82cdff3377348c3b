"""A fighter's wounds: the consequences that it took in this conflict and still has (F19)."""

from collections import Counter
from collections.abc import Iterable

from rules.core.schema import squeeze
from rules.fate.characters.character import Consequence, Hero
from rules.fate.conflict import turns
from rules.fate.conflict.zones import Fighter
from rules.fate.state import Game


def note(game: Game, hero: Hero, taken: Iterable[Consequence]) -> None:
    if hero.fighting:
        turns.fighter_of(game, hero).wounds += [consequence.text for consequence in taken]


def remaining(hero: Hero, fighter: Fighter) -> list[str]:
    """The fighter's wounds, without those that have since been removed from the sheet."""
    taken, found = Counter(map(squeeze, fighter.wounds)), []
    for consequence in hero.consequences:
        if taken[words := squeeze(consequence.text)]:
            taken[words] -= 1
            found.append(consequence.text)
    return found
