"""How a fight would go if everybody made a plain attack on the nearest enemy, or approached it."""

from collections import Counter
from collections.abc import Iterator

from pydantic import Field

from rules.core.schema import Model
from rules.svalker.ahead.runs import Outlook, margin_of, throw_missing_dice
from rules.svalker.characters.order import FightOrder
from rules.svalker.fight.battlefield import Battlefield
from rules.svalker.fight.rounds import ResolveRound
from rules.svalker.fight.setup import StartFight
from rules.svalker.fight.standing_orders import order_for
from rules.svalker.play import Play

MOST_ROUNDS = 50
POLICY = FightOrder(move="attack", target="nearest")


class Contender(Model):
    character: str = Field(description="One from the bestiary has an id only within this reply.")
    name: str
    side: str


class FightOutlook(Outlook):
    fighters: list[Contender]
    wins: dict[str, float] = Field(description="By side: the share of the runs in which it alone was left standing.")
    undecided: float = Field(description=f"The share in which all fell, or that lasted over {MOST_ROUNDS} rounds.")
    falls: dict[str, float] = Field(description="By character: the share of the runs that it ended at 0 HP.")
    rounds: float = Field(description="The mean.")
    lengths: list[float] = Field(description="The share of the runs that took 1, 2, 3… rounds.")


def fight_it_out(play: Play, command: StartFight) -> Battlefield:
    throw_missing_dice(play)
    command.apply(play)
    field = Battlefield(play.game, room := command.room_of_fighters(play))
    while play.game.fight_in(room) and field.fight.round <= MOST_ROUNDS:
        for fighter in filter(field.acts, field.fight.fighters):
            fighter.order = order_for(field, fighter, POLICY)
        ResolveRound(room=room).apply(play)
        play.events.clear()
    return field


def outlook(copies: Iterator[Play], command: StartFight) -> FightOutlook:
    # Falls are counted by place in the list, as one from the bestiary has a new id in each run.
    wins, falls, lengths = Counter[str](), Counter[int](), Counter[int]()
    for play in copies:
        field = fight_it_out(play, command)
        if len(standing := field.sides_standing) == 1:
            wins.update(standing)
        falls.update(place for place, each in enumerate(field.fight.fighters) if not field.sheet(each).hp)
        lengths[field.fight.round - 1] += 1

    fighters = [
        Contender(character=each.character, name=field.sheet(each).name, side=each.side)
        for each in field.fight.fighters
    ]
    runs = lengths.total()
    return FightOutlook(
        runs=runs,
        margin=margin_of(runs),
        fighters=fighters,
        wins={each.side: wins[each.side] / runs for each in fighters},
        undecided=(runs - wins.total()) / runs,
        falls={each.character: falls[place] / runs for place, each in enumerate(fighters)},
        rounds=sum(lengths.elements()) / runs,
        lengths=[lengths[rounds] / runs for rounds in range(1, max(lengths) + 1)],
    )
