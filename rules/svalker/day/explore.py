"""Searching, identifying and gathering (S24 to S26)."""

from collections.abc import Iterator
from typing import Literal, Self

from rules.core.events import Audience
from rules.core.refusals import Refusal
from rules.core.schema import Id, Json, Name, fold
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.order import standing_order
from rules.svalker.day.action import Action, action_roll
from rules.svalker.day.surroundings import Surroundings
from rules.svalker.items import pack
from rules.svalker.items.item import Item, ItemFields, Kind
from rules.svalker.map import ground, knowledge
from rules.svalker.map.place import Place, Square
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.rolls.modifiers import base_pool
from rules.svalker.state import Roll
from rules.svalker.terms import Purpose, Stat


@standing_order
class Search(Action):
    """S24: adds to the party's successes on this square."""

    rank = 60
    on_the_map = True

    type: Literal["search"] = "search"

    @classmethod
    def candidates(cls, around: Surroundings) -> Iterator[Self]:
        if around.knows_the_place and isinstance(around.place, Square):
            yield cls(character=around.who)

    def perform(self, play: Play, character: Svalker) -> None:
        square = ground.known_square(play.game, character)
        pool = base_pool(play.game, character, Stat.INSTINCT, Purpose.SEARCH)
        rolling.throw(play, action_roll(play, character, Purpose.SEARCH, pool, square=square.point, label=square.label))


@rolling.lands(Purpose.SEARCH)
def apply_search(play: Play, roll: Roll) -> None:
    square, finder = play.game.square(roll.square), play.game.characters[roll.character]
    if square is None or not square.is_known_in(finder.room):
        rolling.report(play, roll, total=None, found=False)
        return
    with knowledge.changing(play.game, square, finder.room):
        square.searched += roll.successes
    found = take_finds(play, square, square.searched, finder.room)
    rolling.report(play, roll, total=square.searched, found=bool(found))
    for item, quantity in found:
        where: Json = {"quantity": quantity, "square": square.label}
        if finder.in_sight:
            pack.tell_of(play, Audience.EVERYONE, "found", finder, item, **where)
        else:
            true_name = {"item": item.name} if item.mystery else None
            play.tell_in(finder.room, Audience.EVERYONE, "found", gm=true_name, item=item.known_name, **where)


def take_finds(play: Play, square: Square, up_to: int, room: str) -> list[tuple[Item, int]]:
    """Puts on the ground the finds that need at most `up_to` successes. Returns each, and how many were found."""
    if not (finds := [find for find in square.finds if find.needs <= up_to]):
        return []
    square.finds = [find for find in square.finds if find.needs > up_to]
    with knowledge.changing(play.game, square, room):
        return [(pack.receive(play, square, find.item), find.item.quantity) for find in finds]


class Identify(Action):
    """S25: studies a mystery that is in the pack, or on the ground here."""

    rank = 70
    on_the_map = True

    type: Literal["identify"] = "identify"
    item: Id

    @classmethod
    def candidates(cls, around: Surroundings) -> Iterator[Self]:
        items = around.character.items + (around.place.items if around.knows_the_place else [])
        return (cls(character=around.who, item=item.id) for item in items if item.mystery)

    def perform(self, play: Play, character: Svalker) -> None:
        place = play.game.place_of(character)
        item = pack.find(character, self.item, *([place] if place.is_known_in(character.room) else []))
        if not item.mystery:
            if any(roll.item == item.id for roll in play.game.fresh_draft().open_rolls(character)):
                return  # its waiting roll, kept just now, identified the item, so no action is spent
            raise Refusal("wrong_item", case="identify", field="item", item=item.name)
        pool = base_pool(play.game, character, Stat.INSTINCT, Purpose.IDENTIFY)
        terms = {"item": item.id, "label": item.known_name, "secret": character.npc}
        rolling.throw(play, action_roll(play, character, Purpose.IDENTIFY, pool, **terms))


@rolling.lands(Purpose.IDENTIFY)
def apply_identify(play: Play, roll: Roll) -> None:
    game = play.game
    # The item may have changed hands while the roll waited.
    student = game.characters[roll.character]
    holders: list[Svalker | Place] = [
        *(each for each in game.characters if each.room == student.room),
        game.place_of(student),
    ]
    item = next((item for holder in holders for item in holder.items if item.id == roll.item), None)
    if item is None or item.identify_needs is None:
        rolling.report(play, roll, total=None, true_name=None)
        return
    with knowledge.changing(game, game.place_of(student), student.room):
        item.studied += roll.successes
        # A rehearsal is shown to the player, and must not tell whether the roll is enough.
        solved = item.studied >= item.identify_needs and not play.rehearsing
        rolling.report(play, roll, total=item.studied, true_name=item.name if solved else None)
        if solved:
            item.identify_needs, item.unknown_name, item.studied = None, "", 0


@standing_order
class Gather(Action):
    """S26: gathers one of the resources that the square yields."""

    rank = 80
    on_the_map = True

    type: Literal["gather"] = "gather"
    resource: Name

    @classmethod
    def candidates(cls, around: Surroundings) -> Iterator[Self]:
        if around.knows_the_place and isinstance(around.place, Square):
            yield from (
                cls(character=around.who, resource=each.resource) for each in around.game.yields_of(around.place)
            )

    def perform(self, play: Play, character: Svalker) -> None:
        square = ground.known_square(play.game, character)
        yields = {fold(offered.resource): offered for offered in play.game.yields_of(square)}
        if (wanted := yields.get(fold(self.resource))) is None:
            raise Refusal("not_here", case="resource", field="resource", resource=self.resource, square=square.label)
        pool = base_pool(play.game, character, wanted.stat, Purpose.GATHER)
        rolling.throw(play, action_roll(play, character, Purpose.GATHER, pool, harvest=wanted, label=wanted.resource))


@rolling.lands(Purpose.GATHER, foreseeable=True)
def apply_gather(play: Play, roll: Roll) -> None:
    assert roll.harvest is not None
    quantity = roll.successes * roll.harvest.per_success
    rolling.report(play, roll, item=roll.harvest.resource, quantity=quantity)
    if quantity:
        kind, badness = Kind(roll.harvest.kind), roll.harvest.badness
        haul = ItemFields(name=roll.harvest.resource, kind=kind, badness=badness)
        pack.receive(play, play.game.characters[roll.character], haul.model_copy(update={"quantity": quantity}))
