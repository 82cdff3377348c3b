"""The game as one seat may see it. A field is hidden from everybody unless it is listed here."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from pydantic import Field

from rules.common.barter import barters_seen_by, owes_an_answer
from rules.common.players import at_the_table, is_done, is_responsible_for, player_of
from rules.common.room_views import room_of_main_fight, rooms_and_absent
from rules.core.character import Attitude
from rules.core.commands import Role
from rules.core.records import by_name
from rules.core.schema import Json, Model
from rules.core.seats import Seat
from rules.core.views import AskedView, CharacterView, GameView, Wait
from rules.svalker.characters.character import Condition, Disease, Svalker
from rules.svalker.characters.creation import free_archetypes, has_room
from rules.svalker.characters.order import Conduct, StandingOrder
from rules.svalker.fight.battlefield import Battlefield
from rules.svalker.fight.beast import Beast
from rules.svalker.fight.view import FightView, fight_view
from rules.svalker.items.item import CatalogueItem, Kind
from rules.svalker.map.grid import Point
from rules.svalker.map.place import Terrain, Yield
from rules.svalker.map.view import (
    ItemView,
    PlaceView,
    RecipeView,
    SquareView,
    contents,
    item_view,
    place_view,
    recipe_view,
    square_view,
)
from rules.svalker.play import Play
from rules.svalker.rolls.checks import check_pool
from rules.svalker.rolls.modifiers import cold
from rules.svalker.rolls.rolling import LANDINGS, close, held_steps
from rules.svalker.rolls.view import Prospect, RollView, is_public, prospect, roll_view
from rules.svalker.state import Game, OwnAction, Roll
from rules.svalker.terms import Archetype, Purpose, Status, Step

Prompt = Literal["decision", "check", "post", "barter", "declare", "resolve_round", "actions", "character", "end_turn"]


class Appearance(Model):
    id: str
    name: str
    npc: bool
    status: Status
    room: str
    portrait: str | None
    attitude: Attitude
    looks: str


class Values(Model):
    archetype: Archetype | None
    personality: str
    history: str
    strength: int
    agility: int
    instinct: int
    hp: int
    max_hp: int
    wasted: int = Field(description="HP that stage 4 took, which cannot be healed until the stage drops.")
    fatigue: int
    tired: bool
    actions_left: int
    luck: int
    xp: int
    level: int
    speed: int
    disease: Disease | None
    treatment: int
    fed: bool
    worked: bool
    asleep: bool
    hidden: bool
    fighting: bool
    capacity: int
    square: Point | None
    orders: list[StandingOrder]
    conduct: Conduct
    has_orders: bool = Field(description="The GM has some to run at this day's end.")


class Secrets(Model):
    gm_notes: str
    dying_days: int | None
    flee_difficulty: int | None
    met: bool
    wares: list[str] = Field(description="The items that the players see of a GM character.")
    got_away: bool = Field(description="An enemy that has fled, until it is placed or fights again.")
    cold_days: int
    cold_tests: int


class OnTheMap(CharacterView):
    square: Point | None

    def is_near(self, other: CharacterView) -> bool:
        return super().is_near(other) and isinstance(other, OnTheMap) and self.square == other.square


class Stranger(Appearance, OnTheMap):
    """A GM character, as players see it."""

    conditions: list[Condition] = []
    items: list[ItemView] = Field(description="The wares that it shows.")
    square: Point | None = Field(description="Null while it is on no square that the players know.")


class Sheet(Values, Appearance, OnTheMap):
    cold: int
    load: int
    meals: int = Field(description="Units of good food in the pack.")
    conditions: list[Condition]
    items: list[ItemView]
    place: SquareView | PlaceView = Field(exclude=True)  # the API has it among the squares


class GmSheet(Secrets, Sheet):
    pass


class Asked(AskedView):
    odds: Prospect


class OpenRoll(RollView):
    amended: str = Field(description="`never`, or the id of the GM's last amendment.")
    standing: list[int] = Field(
        description="The faces that stand. Only the dice that were added are yet to be entered."
    )
    odds: Prospect = Field(description="Of its dice, if they are yet to be rolled or were rerolled.")
    if_kept: Json | None = Field(description="The parameters of the event that would tell of it, if no secret.")
    with_one_more: Json | None
    of_the_night: bool = Field(description="Its character makes no roll of the new day until it is closed.")
    holds: list[Step] = Field(description="The steps of the day's end that wait for it.")
    holds_collapse: bool = Field(description="The morning's collapse waits for it too.")


class SvalkerView(GameView):
    characters: Sequence[GmSheet | Sheet | Stranger]
    your_move: Prompt | None
    open_rolls: list[OpenRoll]
    asked_checks: list[Asked]
    fight: FightView | None = Field(description="The one that the caller's character is in, or else the first.")
    weather: int
    has_map: bool
    free_archetypes: list[Archetype]
    has_room: bool = Field(description="A player can make a character now.")
    recipes: list[RecipeView]
    own_actions: list[OwnAction]
    catalogue: list[CatalogueItem] = Field(description="Empty for all but the GM.")
    bestiary: list[Beast] = Field(description="Empty for all but the GM.")
    terrain_yields: dict[Terrain, list[Yield]] = Field(description="Empty for all but the GM.")


class WholeView(SvalkerView):
    """Adds the map, which is too large to read for every page."""

    fights: list[FightView] = Field(description="All that the caller may see.")
    squares: list[SquareView]
    camp: PlaceView = Field(description="What lies and stands with those who are on no square.")


def character_view(
    game: Game, character: Svalker, viewer: Seat, places: dict[tuple[str, str], SquareView | PlaceView]
) -> GmSheet | Sheet | Stranger:
    place = game.place_of(character)
    if character.npc and not viewer.is_gm:
        square = character.square if place.is_known_in(character.room) else None
        wares = [item_view(item, gm=False) for item in character.items if item.id in character.wares]
        laid_out = [ware.model_copy(update={"equipped": False}) for ware in wares]
        return Stranger(**character.pick(Appearance), square=square, items=laid_out)
    if (spot := (place.id, character.room)) not in places:
        places[spot] = place_view(game, place, character.room, gm=viewer.is_gm)
    fields = character.pick(Appearance) | character.pick(Values)
    fields |= {
        "player": player.name if (player := player_of(game, character)) else None,
        "mine": character.seat == viewer.id and viewer.role is not Role.SPECTATOR,
        "cold": cold(game, character, secrets=viewer.is_gm),
        "items": [item_view(item, gm=viewer.is_gm) for item in character.items],
        "load": character.load(game.house_rules.load),
        "place": places[spot],
        "meals": sum(food.quantity for food in character.good_food),
        "conditions": [condition for condition in character.conditions if viewer.is_gm or not condition.secret],
    }
    if not (viewer.is_gm or fields["mine"]):  # it would tell its move before the dice
        fields["conduct"] = character.conduct.model_copy(update={"fight": None})
    return GmSheet(**fields, **character.pick(Secrets)) if viewer.is_gm else Sheet(**fields)


def visible_rolls(game: Game, viewer: Seat, rooms: set[str]) -> list[Roll]:
    """The waiting rolls that the viewer may see. Sorted, because an undo can change their stored order."""
    places = {character.id: place for place, character in enumerate(game.characters)}
    rolls = [roll for roll in game.open_rolls() if viewer.is_gm or is_public(game, roll)]
    rolls = [roll for roll in rolls if game.room_of(roll) in rooms]
    return sorted(rolls, key=lambda roll: (places[roll.character], list(Purpose).index(roll.purpose), roll.id))


def foresee(game: Game, viewer: Seat, roll: Roll, extra: int) -> Json | None:
    """The result of closing a roll with `extra` more successes; None if it depends on a secret or on a rival."""
    if roll.faces is None or roll.purpose not in LANDINGS.foreseeable or roll.secret_difficulty:
        return None
    play = Play.rehearsal(game, viewer)
    rehearsed = play.game.rolls[roll.id]
    rehearsed.bought += extra
    close(play, rehearsed)
    return play.events[0].params


def open_roll(game: Game, viewer: Seat, roll: Roll) -> OpenRoll:
    gm = viewer.is_gm
    odds = prospect(game, roll, roll.pool if gm else roll.pool.masked(), gm=gm)
    owner = game.characters[roll.character]
    return OpenRoll(
        **dict(roll_view(game, roll, gm=gm)),
        amended=roll.amended,
        standing=roll.standing,
        odds=odds,
        if_kept=foresee(game, viewer, roll, 0),
        with_one_more=foresee(game, viewer, roll, 1),
        of_the_night=roll.night is not None,
        holds=held_steps(game, roll, gm=gm),
        holds_collapse=roll.night is not None and owner.hp > 0 and owner.exhausted,
    )


def asked_checks(game: Game, viewer: Seat, rooms: set[str]) -> Iterator[Asked]:
    for character in game.party:
        for check in character.asked if character.room in rooms else ():
            pool, whose = check_pool(game, character, check), {"id": check.id, "character": character.id}
            roll = Roll(**whose, purpose=Purpose.CHECK, pool=pool, turn=game.turn, **check.for_the_roll())
            odds = prospect(game, roll, pool if viewer.is_gm else pool.without_secrets(), gm=viewer.is_gm)
            yield Asked(**whose, odds=odds)


def fought_in(game: Game, rooms: set[str]) -> list[str]:
    """Those of these rooms that have a fight, in their order."""
    rounds = game.rounds()
    return [room.id for room in game.rooms if room.id in rounds and room.id in rooms]


def undeclared(game: Game, room: str) -> list[Svalker]:
    field = Battlefield(game, room)
    fighters = [] if field.fight.rolling else field.fight.fighters
    return [field.sheet(each) for each in fighters if field.acts(each) and not field.declared(each)]


def waits(game: Game, rolls: list[Roll], viewer: Seat, rooms: set[str]) -> Iterator[Wait]:
    for roll in rolls:
        yield Wait(character=roll.character, owed="dice" if roll.faces is None else "luck", roll=roll.id)
    yield from (Wait(character=each.id, owed="check") for each in game.party if each.asked and each.room in rooms)
    yield from (
        Wait(character=sheet.id, owed="declaration")
        for room in fought_in(game, rooms)
        for sheet in undeclared(game, room)
    )
    if viewer.is_gm:
        yield from (Wait(character=dying.id, owed="death", by_gm=True) for dying in game.party if dying.dying_days == 0)


def yet_to_act(game: Game, rooms: set[str]) -> list[Svalker]:
    able = (character for character in game.party if character.hp and character.actions_left and not character.fighting)
    return [character for character in able if character.room in rooms and not is_done(game, character)]


def your_move(game: Game, viewer: Seat) -> Prompt | None:
    if (seat := at_the_table(game, viewer)).away_until:
        return None
    if not viewer.plays:
        return "post" if seat.owes_post else None
    mine = partial(is_responsible_for, game, viewer)
    rooms = game.rooms.read_by(viewer)
    party, busy, rolls = game.party, yet_to_act(game, rooms), visible_rolls(game, viewer, rooms)
    owing = {room: undeclared(game, room) for room in fought_in(game, rooms)}
    if any(roll.secret or mine(game.characters[roll.character]) for roll in rolls):
        return "decision"
    if viewer.is_gm and any(character.dying_days == 0 for character in party):
        return "decision"
    if any(character.asked and mine(character) for character in party):
        return "check"
    if any(mine(fighter) for fighters in owing.values() for fighter in fighters):
        return "declare"
    if seat.owes_post:
        return "post"
    if owes_an_answer(game, viewer):
        return "barter"
    if any(map(mine, busy)):
        return "actions"
    if viewer.is_gm:
        if owing:
            return "resolve_round" if any(not (owing[fight.room] or fight.rolling) for fight in game.fights) else None
        return "end_turn" if party and not busy else None
    return "character" if has_room(game) and not any(map(mine, party)) else None


def view(game: Game, viewer: Seat, room: str | None) -> SvalkerView:
    rooms, gm = game.rooms.read_by(viewer), viewer.is_gm
    rolls, characters = visible_rolls(game, viewer, rooms), game.seen_by(viewer)
    room = room or room_of_main_fight(game, viewer)
    barters = barters_seen_by(game, viewer)
    game.fetch_places()
    places: dict[tuple[str, str], SquareView | PlaceView] = {}  # a cache, as the party usually shares one square
    return SvalkerView(
        **rooms_and_absent(game, viewer),
        turn=game.turn,
        barters=barters,
        characters=[character_view(game, character, viewer, places) for character in characters],
        open_rolls=[open_roll(game, viewer, roll) for roll in rolls],
        asked_checks=list(asked_checks(game, viewer, rooms)),
        waiting=[*waits(game, rolls, viewer, rooms), *(Wait(character=each.to, owed="barter") for each in barters)],
        expected=[Wait(character=character.id, owed="actions") for character in yet_to_act(game, rooms)],
        your_move=your_move(game, viewer),
        fight=fight_view(game, viewer, room) if room in game.rounds() else None,
        weather=game.weather.temperature,
        has_map=game.has_map,
        free_archetypes=free_archetypes(game),
        has_room=has_room(game),
        recipes=[recipe_view(recipe, gm=viewer.is_gm) for recipe in by_name(game.recipes)],
        own_actions=by_name(game.own_actions),
        catalogue=sorted(by_name(game.catalogue), key=lambda item: list(Kind).index(item.kind)) if gm else [],
        bestiary=by_name(game.bestiary) if gm else [],
        terrain_yields={kind: usual.yields for kind in Terrain if gm and (usual := game.terrains.get(kind))},
    )


def whole_view(game: Game, viewer: Seat, room: str | None) -> WholeView:
    gm, here = viewer.is_gm, room or game.rooms.home_of(viewer.id)
    squares = sorted(game.squares, key=lambda square: (square.y, square.x))
    return WholeView(
        **dict(view(game, viewer, room)),
        fights=[fight_view(game, viewer, each) for each in fought_in(game, game.rooms.read_by(viewer))],
        squares=[square_view(game, square, here, gm=gm) for square in squares],
        camp=contents(game.camp_of(here), gm=gm),
    )
