"""Everything that a game of Svalker saves."""

from enum import StrEnum
from typing import Annotated

from pydantic import Field

from rules.common.rolling import BaseRoll
from rules.core.limits import LAST_TURN, MOST_LISTED
from rules.core.records import Records
from rules.core.refusals import Refusal
from rules.core.rooms import key_in
from rules.core.schema import Line, Model, Name, Stored
from rules.core.state import Context, Health, HouseRules, State
from rules.svalker.characters.character import Svalker
from rules.svalker.fight.beast import Beast
from rules.svalker.fight.line import Fight
from rules.svalker.items.item import CatalogueItem
from rules.svalker.map import grid
from rules.svalker.map.place import Place, Recipe, Square, TerrainYields, Yield
from rules.svalker.rolls.pool import Pool
from rules.svalker.terms import ACTIONS_A_DAY, DEATHS_DOOR, MAX_POOL, Archetype, Load, Purpose, Score, Stat, Step


class Worsening(StrEnum):
    ON_ZERO = "on_zero"
    ON_FAILURE = "on_failure"
    NEVER = "never"


class FoulWorld(StrEnum):
    ALL = "all"
    RESISTANCE = "resistance"
    OFF = "off"


class Unarmed(StrEnum):
    PENALTY = "penalty"
    ONLY_SIX = "only_six"


class SvalkerHouseRules(HouseRules):
    natural_six: bool = True
    min_pool: Annotated[int, Field(ge=0, le=3)] = 1
    cold_illness: Score = 1
    disease_worsens: Worsening = Worsening.ON_ZERO
    foul_world: FoulWorld = FoulWorld.ALL
    unarmed: Unarmed = Unarmed.PENALTY
    load: Load = Load.PLACES
    extra_characters: Annotated[int, Field(ge=0, le=100)] = 0


class Weather(Stored):
    id: str = "weather"
    temperature: int = 0


class Outline(Stored):
    """Counts the changes to the map's shape, so that each builds on the last and none is undone out of turn."""

    id: str = "outline"
    changes: int = 0
    erased: bool = False  # no square is left


class OwnActionFields(Model):
    name: Name
    description: Line = ""
    actions: Annotated[int, Field(ge=1, le=ACTIONS_A_DAY)] = 1
    fatigue: Annotated[int, Field(ge=0, le=20)] = 1
    stat: Stat | None = None
    difficulty: Score | None = None


class OwnAction(OwnActionFields, Stored):
    pass


class Night(Model):
    """One character's day's end. It rides on a waiting roll, and goes on when that closes."""

    turn: int
    steps: list[Step]  # the steps still to run
    waived: list[Step]
    # The sheet's values when the day ended. The sheet itself has already been reset for the next day.
    fed: bool
    rested: bool
    treatment: int
    stage: int
    conditions: list[str]

    def ahead(self, step: Step) -> bool:
        return step in self.steps and step not in self.waived

    def must_resist(self, character: Svalker) -> bool:
        """S33: a resistance roll is due only for an illness caught before the day that this night ends."""
        return bool(self.stage and character.disease) and (character.fell_ill_on or 0) < self.turn

    def wastes(self, character: Svalker) -> bool:
        """S35: whether the character loses 1 HP: it ended the day at stage 4, and is still at it."""
        return character.hp > 0 and self.stage == character.stage == DEATHS_DOOR

    def ticks(self, character: Svalker) -> bool:
        """S36: whether the dying clock runs tonight. It starts on the day after the character falls."""
        return character.fell_on is not None and character.fell_on < self.turn


class Roll(BaseRoll):
    purpose: Purpose
    pool: Pool
    turn: int
    bought: int = 0
    luck_spent: int = 0
    standing: list[int] = []  # the faces that stand, while a die that the GM has added is yet to be entered
    by_order: bool = False  # its owner's standing orders keep it, so it does not wait for Luck
    kept: bool = False  # closed, but waiting for the other rolls of its duel or round

    enough: int | None = None  # more successes than this would change nothing
    treatment: int = 0

    target: str | None = None
    rival: str | None = None
    square: grid.Point | None = None
    item: str | None = None
    harvest: Yield | None = None
    illness: int = 0
    action: bool = False
    in_round: bool = False
    lapsed: bool = False  # the hider has gone on to something else before the watcher rolled
    night: Night | None = None

    @property
    def successes(self) -> int:
        return self.pool.successes(self.faces or []) + self.bought

    @property
    def passed(self) -> bool:
        return self.difficulty is not None and self.successes + self.treatment >= self.difficulty


class Game(State):
    house_rules_model, character_model = SvalkerHouseRules, Svalker
    characters: Records[Svalker]
    house_rules: SvalkerHouseRules
    core_kinds = (*State.core_kinds, "weather", "roll", "camp", "terrain", "recipe", "action", "fight", "outline")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.rolls = self.records("roll", Roll)
        self.catalogue = self.records("catalogue", CatalogueItem, MOST_LISTED)
        self.squares = self.records("square", Square)
        self.terrains = self.records("terrain", TerrainYields)
        self.recipes = self.records("recipe", Recipe, MOST_LISTED)
        self.own_actions = self.records("action", OwnAction, MOST_LISTED)
        self._outline = self.records("outline", Outline)
        self.bestiary = self.records("beast", Beast, MOST_LISTED)
        self.fights = self.records("fight", Fight)
        self.camps = self.records("camp", Place)
        self._weather = self.records("weather", Weather)

    def begin(self) -> None:
        super().begin()
        self._weather.put(Weather())
        self.camps.put(Place(id="camp"))

    def require_within_limits(self) -> None:
        super().require_within_limits()
        # Limit the map's extent, as drawing it and finding paths go square by square.
        points = [(int(x), int(y)) for x, y in (key.split(",") for key in self.context.source.every("square"))]
        if points and max(map(len, grid.bounds(points))) > grid.MAX_SIDE:
            raise ValueError("the map is too large")

    def validate_imported(self) -> None:
        super().validate_imported()
        if any(square.id != grid.key(square.point) for square in self.squares):
            raise ValueError("a square is out of its place")
        if not all(1 <= each.score(stat) <= MAX_POOL for each in [*self.characters, *self.archive] for stat in Stat):
            raise ValueError("no such score")
        if any(fight.id != key_in("fight", self.rooms[fight.room].id) for fight in self.fights):
            raise ValueError("a fight is out of its room")
        if any(self.characters[each.character].room != fight.room for fight in self.fights for each in fight.fighters):
            raise ValueError("a fighter is in another room")
        if not all(self.rooms[key].private for each in self.squares for key in (*each.known_to, *each.last_seen_by)):
            raise ValueError("a square is kept secret by an open room")
        if not all(1 <= dated.turn <= LAST_TURN for roll in self.rolls for dated in (roll, roll.night) if dated):
            raise ValueError("no such turn")

    @property
    def weather(self) -> Weather:
        return self._weather["weather"]

    def fight_in(self, room: str) -> Fight | None:
        return self.fights.get(key_in("fight", room))

    def rounds(self) -> dict[str, int]:
        return {fight.room: fight.round for fight in self.fights}

    def camp_of(self, room: str) -> Place:
        """A room has none only after its making was undone, and then it is closed and empty."""
        return self.camps.get(key := key_in("camp", room)) or Place(id=key)

    @property
    def outline(self) -> Outline:
        return self._outline.get("outline") or self._outline.put(Outline())

    @property
    def has_map(self) -> bool:
        """Answered from the outline, so that no square is loaded."""
        outline = self._outline.peek("outline")
        return outline is not None and not outline.erased

    def square(self, point: grid.Point | None) -> Square | None:
        return None if point is None else self.squares.get(grid.key(point))

    def place_of(self, character: Svalker) -> Place:
        return self.square(character.square) or self.camp_of(character.room)

    def knows_its_place(self, character: Svalker) -> bool:
        return self.place_of(character).is_known_in(character.room)

    def fetch_places(self) -> None:
        """Loads the squares of all characters in one go."""
        self.squares.prefetch(grid.key(character.square) for character in self.characters if character.square)

    def yields_of(self, square: Square) -> list[Yield]:
        if square.yields is not None:
            return square.yields
        usual = self.terrains.get(square.terrain)
        return usual.yields if usual else []

    @property
    def party(self) -> list[Svalker]:
        """The living player characters."""
        return [character for character in self.characters if not (character.npc or character.dead)]

    def health(self) -> dict[str, Health]:
        return {character.id: {"hp": (character.hp, character.max_hp)} for character in self.party}

    def is_busy(self, character: Svalker) -> bool:
        # A round that is being rolled may still name one who has left the fight.
        named = [record.model_dump_json() for record in [*self.rolls, *self.fights]]
        return any(f'"{character.id}"' in record for record in named)

    def readmit(self, character: Svalker) -> None:
        if character.archetype and not (character.dead or character.npc):
            self.require_free(character.archetype)
        square = self.square(character.square)
        # One from a closed room may stand where only that room has been.
        if square is None or (square.known_to and not (character.npc or square.is_known_in(character.room))):
            character.square = None

    def require_free(self, archetype: Archetype, but: Svalker | None = None) -> None:
        self.consult_archive()
        # Read each by id, even the dead, so that undo cannot revive one whose archetype has since been taken.
        for other in [self.characters[other.id] for other in self.characters if not other.npc]:
            if other.archetype is archetype and other is not but and not other.dead:
                raise Refusal("archetype_taken", field="archetype", archetype=archetype, name=other.name)

    def round_rolls(self, room: str) -> list[Roll]:
        """The rolls of the round that is being rolled in a room, closed or not."""
        return [roll for roll in self.rolls if roll.in_round and self.room_of(roll) == room]

    def room_of(self, roll: Roll) -> str:
        owner = self.characters.peek(roll.character)
        assert owner is not None
        return owner.room

    def open_rolls(self, character: Svalker | None = None) -> list[Roll]:
        return [roll for roll in self.rolls if not roll.kept and (character is None or roll.character == character.id)]
