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


def on_a_copy(game: Game, gm: Seat, dice: Dice) -> Play:
    """The server rolls every die, and nobody has Luck, so no roll waits."""
    play = Play(game.fork(), gm, dice)
    play.game.house_rules.dice, play.logs_rolls = DiceMode.SERVER, False
    for character in play.game.characters:
        character.luck = 0
    rolling.throw(play, *(roll for roll in play.game.open_rolls() if roll.faces is None))
    return play


def runs_from(start: Play, has_time: Callable[[], bool]) -> Iterator[Play]:
    """Each is a fresh draft of where `start` has got to."""
    saved = start.game.fork()
    for _ in range(MOST_RUNS):
        play = Play(saved.fresh_draft(), start.actor, start.dice)
        play.game.house_rules, play.logs_rolls = start.game.house_rules, False
        yield play
        if not has_time():
            return
