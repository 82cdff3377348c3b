"""Leaving a fight, and its end (S37)."""

from rules.core.events import Audience
from rules.svalker.characters.character import Svalker
from rules.svalker.fight.battlefield import Battlefield
from rules.svalker.play import Play
from rules.svalker.rolls import rolling


def withdraw(play: Play, character: Svalker) -> None:
    """Removes a character from the fight. In a round being rolled, closes the rolls that no longer matter."""
    field = Battlefield(play.game, character.room)
    field.fight.fighters.remove(field.fighter(character))
    character.fighting = False
    if (planned := field.fight.rolling) is None:
        return
    planned.leave_out(character.id)
    for roll in play.game.round_rolls(field.room):
        if not (roll.kept or planned.counts(roll.id)):
            rolling.close(play, roll)


def end(play: Play, field: Battlefield, *, by_gm: bool = False) -> None:
    for roll in play.game.round_rolls(field.room):
        rolling.report(play, roll, "roll_dropped")
        play.game.rolls.remove(roll)
    standing = [] if by_gm else [sheet.name for sheet in map(field.sheet, field.fight.fighters) if sheet.can_fight]
    play.tell_in(field.room, Audience.EVERYONE, "fight_ends", standing=standing[:12])
    for fighter in field.fight.fighters:
        field.sheet(fighter).fighting = False
    play.game.fights.remove(field.fight)


def end_if_decided(play: Play, room: str) -> None:
    fight = play.game.fight_in(room)
    if fight and not fight.rolling and len((field := Battlefield(play.game, room)).sides_standing) < 2:
        end(play, field)
