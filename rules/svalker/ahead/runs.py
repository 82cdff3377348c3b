"""The copies that a look ahead is played on."""

from collections.abc import Callable, Iterator
from math import sqrt

from pydantic import Field

from rules.core.dice import Dice
from rules.core.schema import Model
from rules.core.seats import Seat
from rules.core.state import DiceMode
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.state import Game

MOST_RUNS = 1000


class Outlook(Model):
    runs: int
    margin: float = Field(description="In 19 forecasts of 20, a share is no further than this from the true chance.")


def margin_of(runs: int) -> float:
    """That of a share of one half, which has the widest."""
    return min(1.96 * sqrt(0.25 / runs), 1)


def copies_of(game: Game, gm: Seat, dice: Dice, has_time: Callable[[], bool]) -> Iterator[Play]:
    """In each, the server rolls every die and nobody has Luck, so no roll waits."""
    for _ in range(MOST_RUNS):
        play = Play(game.fresh_draft(), gm, dice)
        play.game.house_rules.dice, play.logs_rolls = DiceMode.SERVER, False
        for character in play.game.characters:
            character.luck = 0
        yield play
        if not has_time():
            return


def throw_missing_dice(play: Play) -> None:
    """For the rolls that wait for real dice, which may fall differently in each run."""
    missing = [roll for roll in play.game.open_rolls() if roll.faces is None]
    for roll in missing:
        rolling.fill_up(play, roll, roll.standing)
    rolling.review(play, *missing)
