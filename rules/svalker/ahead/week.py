"""How the next week would go on standing orders, in today's weather."""

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from pydantic import Field

from rules.core.refusals import Refusal
from rules.core.schema import Model
from rules.svalker.ahead.runs import Outlook, margin_of, throw_missing_dice
from rules.svalker.characters.character import Svalker
from rules.svalker.day.end_of_day import EndTurn
from rules.svalker.play import Play
from rules.svalker.state import Game

DAYS = 7
TROUBLES = ("skips_an_order", "starves", "falls_ill", "worsens", "falls")
BY_EVENT = {
    "order_skipped": "skips_an_order",
    "cannot_follow": "skips_an_order",
    "starves": "starves",
    "falls": "falls",
}


class Fortunes(Model):
    """Each list has the share of the runs in which it has happened by the end of today, of tomorrow, and so on."""

    character: str
    name: str
    skips_an_order: list[float] = Field(description="One of its standing orders could not be carried out.")
    starves: list[float] = Field(description="It has run out of food, and gone hungry.")
    falls_ill: list[float]
    worsens: list[float] = Field(description="Its disease has gone up a stage.")
    falls: list[float]


class WeekOutlook(Outlook):
    first_day: int
    party: list[Fortunes]


def live_it_out(play: Play, day_end: EndTurn) -> dict[tuple[str, str], int]:
    """The first day of each character's each trouble, from 0 for today."""
    first: dict[tuple[str, str], int] = {}
    for day in range(DAYS):
        stages = {each.id: each.stage for each in play.game.party}
        throw_missing_dice(play)
        day_end.apply(play)
        troubles = [(event.character, BY_EVENT[event.code]) for event in play.events if event.code in BY_EVENT]
        sicker = (each.id for each in play.game.party if each.stage > stages[each.id])
        troubles += [(key, "worsens" if stages[key] else "falls_ill") for key in sicker]
        first = dict.fromkeys(troubles, day) | first
        play.events.clear()
    return first


def outlook(game: Game, copies: Iterator[Play], command: EndTurn) -> WeekOutlook:
    """The command ends each of the days. If it names nobody's `orders`, everybody's are run."""
    party = game.party
    if game.rounds():
        raise Refusal("fight_on", case="week")
    if "orders" not in command.model_fields_set:
        command = command.model_copy(update={"orders": [each.id for each in party]})
    weeks = [live_it_out(play, command) for play in copies]
    began = Counter(trouble for week in weeks for trouble in week.items())

    def shares(character: Svalker, trouble: str) -> list[float]:
        return [times / len(weeks) for times in accumulate(began[(character.id, trouble), day] for day in range(DAYS))]

    return WeekOutlook(
        runs=len(weeks),
        margin=margin_of(len(weeks)),
        first_day=game.turn,
        party=[
            Fortunes(character=each.id, name=each.name, **{trouble: shares(each, trouble) for trouble in TROUBLES})
            for each in party
        ],
    )
