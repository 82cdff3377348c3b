"""What a character can do now. Each offer is the real command, rehearsed, so that it cannot disagree with the rules."""

from collections.abc import Hashable, Iterable, Iterator

from pydantic import Field

from rules.core.dice import BlankDice
from rules.core.play import GameCommand
from rules.core.refusals import Refusal
from rules.core.seats import Seat
from rules.core.system import Wanted
from rules.core.views import Offer
from rules.svalker.characters.character import Svalker
from rules.svalker.day.action import Action, every_action, keep_before_acting
from rules.svalker.day.explore import Identify
from rules.svalker.day.surroundings import Surroundings
from rules.svalker.fight.battlefield import Battlefield
from rules.svalker.fight.line import Move
from rules.svalker.fight.odds import defences, tactics
from rules.svalker.fight.offers import legal_orders
from rules.svalker.fight.orders import Declare
from rules.svalker.items.alike import Likeness
from rules.svalker.items.handling import Eat, Equip, ItemCommand, PickUp, Unequip, Use
from rules.svalker.map import grid
from rules.svalker.map.travel import Scout, Travel, distances
from rules.svalker.play import Play
from rules.svalker.rolls.checks import Check
from rules.svalker.rolls.view import Prospect, prospect
from rules.svalker.state import Game
from rules.svalker.terms import Stat


class SvalkerOffer(Offer):
    roll: Prospect | None = None
    fatigue: int | None = Field(default=None, description="What an action leaves the character with.")
    tires: bool = Field(default=False, description="It brings fatigue up to Strength.")
    collapses: bool = Field(default=False, description="It brings fatigue up to twice Strength.")
    goal: int | None = Field(default=None, description="In a fight: where on the line the move ends, if unhindered.")
    breaks_through: bool = False
    reaches: bool = Field(default=False, description="In a fight: its attack needs the target to come no nearer.")
    defences: list[Prospect] = Field(default=[], description="In a fight: by each reach, with each stat allowed.")
    heals: int = Field(default=0, description="HP that the character regains without a roll.")


def candidates(around: Surroundings) -> Iterator[GameCommand]:
    """The commands that are worth showing, whether or not they can be sent."""
    who = around.who
    for action in every_action():
        yield from action.candidates(around)
    yield from (Check(character=who, stat=stat) for stat in Stat)

    for item in around.character.items:
        if item.wearable:
            yield (Unequip if item.equipped else Equip)(character=who, item=item.id)
        if item.edible:
            yield Eat(character=who, item=item.id)
        if item.usable:
            needy = (around.hurt if item.heals else []) + (around.ill if item.cures else [])
            patients = [other for other in (around.character, *around.others) if other in needy]
            yield from (Use(character=who, item=item.id, target=patient.id) for patient in patients)
    if around.knows_the_place:
        yield from (PickUp(character=who, item=item.id) for item in around.place.items)


def journeys(game: Game, viewer: Seat, character: Svalker) -> Iterator[SvalkerOffer]:
    """Every square in reach costs the same, so one rehearsal of each kind serves them all."""
    if (start := character.square) is None:
        return
    reach = [point for point in distances(game, character.room, start, character.speed) if point != start]
    beside = filter(None, map(game.square, grid.sides(start)))
    unknown = [square.point for square in beside if not square.is_known_in(character.room)]
    for command, goals in ((Travel, reach), (Scout, unknown)):
        if goals:
            offer = rehearse(game, viewer, character, command(character=character.id, square=goals[0]))
            yield from (offer.model_copy(update={"command": offer.command | {"square": list(goal)}}) for goal in goals)


def orders(game: Game, viewer: Seat, character: Svalker) -> Iterator[SvalkerOffer]:
    field, gm = Battlefield(game, character.room), viewer.is_gm
    fighter = field.fighter(character)
    guards = {move: defences(field, fighter, move, gm=gm) for move in Move}
    for order in legal_orders(field, fighter):
        command = {"type": "declare", "character": character.id} | order.model_dump(mode="json", exclude_defaults=True)
        yield SvalkerOffer(command=command, defences=guards[order.move], **dict(tactics(field, fighter, order, gm=gm)))


def rehearse(game: Game, viewer: Seat, character: Svalker, command: GameCommand) -> SvalkerOffer:
    offer = SvalkerOffer.of(command)
    play = Play.rehearsal(game, viewer)
    after = play.game.characters[character.id]
    try:
        if isinstance(command, Action):
            keep_before_acting(play, after)  # so that a waiting roll's effects are not credited to this offer
        before = after.model_copy()
        command.apply(play)
    except Refusal as refusal:
        offer.bar(refusal)
        return offer
    if play.rolls:
        roll = play.rolls[0]
        offer.roll = prospect(
            play.game, roll, roll.pool if viewer.is_gm else roll.pool.without_secrets(), gm=viewer.is_gm
        )
    offer.heals = max(after.hp - before.hp, 0)
    if isinstance(command, Action):
        offer.fatigue = after.fatigue
        offer.tires, offer.collapses = after.tired and not before.tired, after.exhausted
    return offer


def rehearse_all(
    game: Game, viewer: Seat, character: Svalker, commands: Iterable[GameCommand]
) -> Iterator[SvalkerOffer]:
    """Rehearses each command. A rehearsal loads the whole pack, so items that the rules treat alike share one."""
    likeness = Likeness(character, game.place_of(character))
    rehearsed: dict[Hashable, SvalkerOffer] = {}
    for command in commands:
        if not isinstance(command, ItemCommand | Identify):
            yield rehearse(game, viewer, character, command)
            continue
        if (key := likeness.of(command)) not in rehearsed:
            rehearsed[key] = rehearse(game, viewer, character, command)
        offer = rehearsed[key].model_copy(update={"command": SvalkerOffer.of(command).command})
        if offer.roll and isinstance(command, Identify):
            offer.roll = offer.roll.model_copy(update={"label": likeness.items[command.item].known_name})
        yield offer


def offers(game: Game, viewer: Seat, key: str, wanted: Wanted) -> list[SvalkerOffer]:
    character = Play(game, viewer, BlankDice()).character(key)
    found = list(
        rehearse_all(game, viewer, character, filter(wanted, candidates(Surroundings(game, character, viewer))))
    )
    if character.square and wanted(Travel(character=key, square=character.square)):
        found += journeys(game, viewer, character)
    if character.fighting and wanted(Declare(character=key, move=Move.FULL_DEFENCE)):
        found += orders(game, viewer, character)
    return found
