"""Setting the values of a sheet by hand: the GM's override of anything."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from rules.common.players import tell_of_adjustment
from rules.core.character import Attitude, differences
from rules.core.commands import PATCH, Rewrite, drop_defaults
from rules.core.play import GameCommand, GmCommand
from rules.core.refusals import Invalid, Refusal
from rules.core.schema import Id, Json, Model, Name, Text
from rules.svalker.characters.character import Disease, Svalker
from rules.svalker.characters.health import fall_or_rise
from rules.svalker.fight.ending import end_if_decided, withdraw
from rules.svalker.map import grid, ground
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.terms import ACTIONS_A_DAY, DEATHS_DOOR, XP_A_LEVEL, Archetype, Count, Score, Status

GM_ONLY = {"gm_notes", "dying_days", "flee_difficulty", "cold_days", "cold_tests", "met", "attitude"}


class DiseaseFields(Disease):
    """Merged key by key into the disease that is there; a new one starts at strength 1, stage 1."""

    model_config = ConfigDict(json_schema_extra=drop_defaults)


class SheetFields(Model):
    """Only the fields that were given count: the defaults here merely let the others be left out."""

    name: Name = "?"
    archetype: Archetype | None = None
    looks: Text = ""
    personality: Text = ""
    history: Text = ""
    gm_notes: Text = ""
    strength: Score = 3
    agility: Score = 3
    instinct: Score = 3
    max_hp: Annotated[int, Field(ge=1, le=999)] | None = Field(default=None, description="Enemies only.")
    hp: Count = 0
    status: Status = Status.ACTIVE
    dying_days: Count | None = None
    fatigue: Count = 0
    actions_left: Annotated[int, Field(ge=0, le=ACTIONS_A_DAY)] = 0
    luck: Count = 0
    xp: Annotated[int, Field(ge=0, lt=XP_A_LEVEL)] = 0
    level: Annotated[int, Field(ge=1, le=9999)] = 1
    disease: DiseaseFields | None = None
    treatment: Count = 0
    cold_days: Count = 0
    cold_tests: Count = 0
    fed: bool = False
    worked: bool = False
    asleep: bool = False
    hidden: bool = False
    met: bool = Field(default=False, description="Enemies only: the players know of it.")
    attitude: Attitude = Field(default=Attitude.ENEMY, description="Of a GM character.")
    flee_difficulty: Score | None = None
    square: grid.Point | None = None


def write(play: Play, character: Svalker, values: Json) -> None:
    """Sets the given `SheetFields`, and keeps the sheet consistent."""
    values, was_dead = dict(values), character.dead
    health: Json = {field: values.pop(field) for field in ("max_hp", "hp", "status", "dying_days") if field in values}
    if "square" in values:
        ground.place_by_hand(play, character, values.pop("square"))
    if "disease" in values:
        write_disease(character, values.pop("disease"))
    if "hidden" in values:
        character.hiding = max(character.hiding, 1) if values.pop("hidden") else 0
    for field, value in values.items():
        setattr(character, field, value)
    write_health(character, health)
    if character.archetype and not character.dead and (was_dead or values.get("archetype")):
        play.game.require_free(character.archetype, but=character)


def write_disease(character: Svalker, given: DiseaseFields | None) -> None:
    if given is None:
        character.disease = character.fell_ill_on = None
    else:
        character.disease = (character.disease or Disease()).model_copy(update=given.given(Disease))


def write_health(character: Svalker, values: Json) -> None:
    if "max_hp" in values:
        if character.npc:
            character.own_max_hp = values["max_hp"]
        elif values["max_hp"] not in (None, character.strength):
            raise Invalid("max_hp_is_strength", field="max_hp")
    character.wounds = min(character.wounds, character.max_hp)

    status, hp = values.get("status"), values.get("hp")
    if status is not None:
        character.dead = status is Status.DEAD
    if hp is None:
        hp = max(character.hp, 1) if status is Status.ACTIVE else character.hp
        hp = 0 if character.dead or status is Status.DYING else hp
    elif hp > character.max_hp:
        raise Invalid("hp_over_maximum", field="hp", maximum=character.max_hp)
    elif character.dead and hp and status is None:
        raise Refusal("cannot_act", case="dead", field="hp", name=character.name)
    elif status is not None and (status is Status.ACTIVE) != bool(hp):
        raise Invalid("status_against_hp", field="status")
    character.wounds = character.max_hp - hp
    character.wasted = min(character.wasted, character.wounds) if character.stage == DEATHS_DOOR else 0

    if values.get("dying_days") is not None:
        if character.status is not Status.DYING or character.npc:
            raise Invalid("no_dying_clock", field="dying_days")
        character.dying_days = values["dying_days"]
    elif "dying_days" in values:
        character.dying_days = None


def mark_dead(play: Play, character: Svalker) -> None:
    play.tell(character.witnesses, "dies", character)
    ground.leave_behind(play, character)
    character.dead, character.wounds = True, character.max_hp
    character.fell_on = character.dying_days = None
    character.asleep, character.hiding = False, 0
    for roll in play.game.rolls:
        if roll.character == character.id and not roll.in_round:
            rolling.abandon(play, roll)
    if character.fighting:
        withdraw(play, character)
        end_if_decided(play, character.room)


def snapshot(character: Svalker) -> Json:
    return {field: getattr(character, field) for field in SheetFields.model_fields} | {
        "disease": character.disease and character.disease.dump(),
        "square": character.square and grid.label(character.square),
    }


class Adjust(SheetFields, Rewrite, GmCommand):
    """Sets the given values of a sheet, and logs the change."""

    model_config = PATCH

    type: Literal["adjust"] = "adjust"
    character: Id

    def apply(self, play: Play) -> None:
        character = play.character(self.character)
        self.require_unchanged(character)
        before, was_in_sight, could_fight = snapshot(character), character.in_sight, character.can_fight
        write(play, character, self.given(SheetFields))
        tell_of_adjustment(
            play, character, differences(before, snapshot(character)), GM_ONLY, was_in_sight=was_in_sight
        )
        if before["status"] is Status.DEAD and not character.dead:
            play.scene(character.room, "status")  # nobody lives in a closed room
        if character.dead and before["status"] is not Status.DEAD:
            mark_dead(play, character)
        fall_or_rise(play, character)
        if character.npc and before["hp"] and not character.hp:
            ground.leave_behind(play, character)
        rolling.settle(play, *play.game.open_rolls(character))
        if character.fighting and could_fight and not character.can_fight:
            end_if_decided(play, character.room)


class Story(Model):
    personality: Text = ""
    history: Text = ""


class Describe(Story, Rewrite, GameCommand):
    """Rewrites the parts of a sheet that are its player's to write."""

    model_config = PATCH

    type: Literal["describe"] = "describe"
    character: Id

    def apply(self, play: Play) -> None:
        character = play.character(self.character)
        self.require_unchanged(character)
        before = snapshot(character)
        write(play, character, self.given(Story))
        changes = differences(before, snapshot(character))
        play.tell_in_part(
            character.readers, "describe", character, {"changes": changes}, changes=character.masked(changes)
        )
