"""Leaving a fight, and its end (S37)."""

from rules.core.events import Audience
from rules.svalker.characters.character import Svalker
from rules.svalker.fight.battlefield import Battlefield
from rules.svalker.play import Play
from rules.svalker.rolls import rolling


def withdraw(play: Play, character: Svalker) -> None:
    """Removes a character from the fight. In a round being rolled, closes the rolls that no longer matter."""
    field = Battlefield(play.game)
    field.fight.fighters.remove(field.fighter(character))
    character.fighting = False
    if (planned := field.fight.rolling) is None:
        return
    planned.leave_out(character.id)
    for roll in play.game.open_rolls():
        if roll.in_round and not (roll.kept or planned.counts(roll.id)):
            rolling.close(play, roll)


def end(play: Play, field: Battlefield, *, by_gm: bool = False) -> None:
    for roll in play.game.rolls:
        if roll.in_round:
            rolling.report(play, roll, "roll_dropped")
            play.game.rolls.remove(roll)
    standing = [] if by_gm else [sheet.name for sheet in map(field.sheet, field.fight.fighters) if sheet.can_fight]
    play.tell(Audience.EVERYONE, "fight_ends", standing=standing[:12])
    for fighter in field.fight.fighters:
        field.sheet(fighter).fighting = False
    play.game.fights.remove(field.fight)


def end_if_decided(play: Play) -> None:
    if play.game.fight and not play.game.fight.rolling and len((field := Battlefield(play.game)).sides_standing) < 2:
        end(play, field)
