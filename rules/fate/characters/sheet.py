"""Editing a sheet: the player builds it, and the GM can override any value (F7)."""

from typing import Annotated, Literal

from pydantic import ConfigDict, Field

from rules.common.players import tell_of_adjustment
from rules.core.character import Attitude, differences
from rules.core.commands import PATCH, Rewrite, drop_defaults
from rules.core.play import GameCommand, GmCommand
from rules.core.refusals import Forbidden, Invalid, Refusal
from rules.core.schema import Id, Json, Model, Name, Text
from rules.fate.characters.character import (
    MENTAL,
    PHYSICAL,
    Consequence,
    Hero,
    Paragraphs,
    Phrase,
    Rating,
    Severity,
    Status,
    Stress,
)
from rules.fate.conflict import harm, wounds
from rules.fate.play import Play
from rules.fate.rolls import threats
from rules.fate.state import Game

PARTY_STRESS = (2, 3)
GM_ONLY = {"gm_notes", "met", "attitude"}
MERGED = ConfigDict(json_schema_extra=drop_defaults)

Skills = Annotated[dict[Name, Rating | None], Field(max_length=100)]


class TrackSize(Model):
    model_config = MERGED

    max_stress: Stress = 2


class TrackFields(TrackSize):
    stress: Stress = 2
    consequences: dict[Severity, Phrase | None] = Field(
        default={}, description="Null frees a slot. Other words make a new consequence, which is not treated."
    )
    recovery: dict[Severity, Annotated[int, Field(ge=1, le=99)] | None] = Field(
        default={}, description="Long rests until a treated consequence clears; null for one that is not treated."
    )


class Words(Model):
    """What stays its player's to write. Here and below, only the fields that were given count."""

    name: Name = "?"
    looks: Text = ""
    history: Text = ""
    aspects: Paragraphs = []
    stunts: Paragraphs = []


class Numbers(Model):
    skills: Skills = Field(default={}, description="By any name of a skill. Null strikes one off.")
    refresh: Annotated[int, Field(ge=1, le=3)] = 2
    physical: TrackSize = TrackSize()
    mental: TrackSize = TrackSize()


class Build(Numbers, Words):
    pass


class SheetFields(Build):
    physical: TrackFields = TrackFields()
    mental: TrackFields = TrackFields()
    tracks: Annotated[dict[Name, TrackFields], Field(max_length=20)] = Field(default={}, description="The GM's own.")
    tokens: Annotated[int, Field(ge=0, le=99)] = 0
    status: Status = Status.ACTIVE
    gm_notes: Text = ""
    mob: bool = Field(default=False, description="GM characters only: it has no consequence slots.")
    met: bool = Field(default=False, description="GM characters only: the players know of it.")
    attitude: Attitude = Field(default=Attitude.ENEMY, description="Of a GM character.")
    accepted: bool = True


def rated(game: Game, skills: dict[str, int | None], onto: dict[str, int]) -> dict[str, int]:
    merged = onto | {game.skill_named(typed, "skills"): rating for typed, rating in skills.items()}
    return {skill: rating for skill, rating in merged.items() if rating is not None}


def write(game: Game, hero: Hero, values: Json) -> None:
    """Sets the given `SheetFields`, and keeps the sheet consistent."""
    values = dict(values)
    tracks = {name: values.pop(name) for name in (PHYSICAL, MENTAL) if name in values} | values.pop("tracks", {})
    hero.skills = rated(game, values.pop("skills", {}), hero.skills)
    if (status := values.pop("status", hero.status)) is not hero.status:
        hero.dead, hero.taken_out, hero.felled_by = status is Status.DEAD, status is Status.TAKEN_OUT, None
    for field, value in values.items():
        setattr(hero, field, value)
    for name, fields in tracks.items():
        write_track(hero, game.track_named(name, "tracks"), fields.given(type(fields)))
    if hero.mob and not hero.npc:
        raise Invalid("mob_is_the_gms", field="mob")
    if hero.mob and any(track.consequences for track in hero.tracks.values()):
        raise Invalid("mob_has_no_slots", field="mob")


def write_track(hero: Hero, name: str, values: Json) -> None:
    track, field = hero.tracks[name], name if name in (PHYSICAL, MENTAL) else "tracks"
    size = values.get("max_stress", track.max_stress)
    if not hero.npc and field != "tracks" and size not in PARTY_STRESS:
        raise Invalid("stress_points", field=field)
    track.stress = values.get("stress", max(track.stress + size - track.max_stress, 0))
    track.max_stress = size
    if track.stress > size:
        raise Invalid("stress_over_maximum", field=field, maximum=size)
    for slot, text in values.get("consequences", {}).items():
        if text is None:
            track.consequences.pop(slot, None)
        elif (old := track.consequences.get(slot)) and old.reads(text):
            old.text = text
        else:
            track.consequences[slot] = Consequence(text=text)
    for slot, rests in values.get("recovery", {}).items():
        if rests and (slot is Severity.EXTREME or slot not in track.consequences):
            raise Invalid("nothing_heals", field=field)
        if slot in track.consequences:
            track.consequences[slot].rests_left = rests


def snapshot(hero: Hero) -> Json:
    """The sheet as a flat dict, so that the log can name each value that changes."""
    values = {field: getattr(hero, field) for field in SheetFields.model_fields if hasattr(hero, field)}
    del values["skills"], values["tracks"]
    values |= {f"skill:{skill}": rating for skill, rating in sorted(hero.skills.items())}
    for name, track in sorted(hero.tracks.items()):
        values |= {f"stress:{name}": track.stress, f"max_stress:{name}": track.max_stress}
        for slot, wound in sorted(track.consequences.items()):
            values |= {f"{slot}:{name}": wound.text, f"rests_{slot}:{name}": wound.rests_left}
    return values


class Adjust(SheetFields, Rewrite, GmCommand):
    """Sets the given values of a sheet, and logs the change. Mappings merge key by key."""

    model_config = PATCH

    type: Literal["adjust"] = "adjust"
    character: Id

    def apply(self, play: Play) -> None:
        hero = play.character(self.character)
        self.require_unchanged(hero)
        before, was_in_sight, had = snapshot(hero), hero.in_sight, hero.consequences
        write(play.game, hero, self.given(SheetFields))
        wounds.note(play.game, hero, [each for each in hero.consequences if not any(each is old for old in had)])
        tell_of_adjustment(play, hero, differences(before, snapshot(hero)), GM_ONLY, was_in_sight=was_in_sight)
        if before["status"] is Status.DEAD and not hero.dead:
            play.scene(hero.room, "status")  # nobody lives in a closed room
        if hero.status is not before["status"]:
            self.change_status(play, hero)
        harm.recheck_after_edit(play, hero)

    def change_status(self, play: Play, hero: Hero) -> None:
        if hero.dead:
            harm.mark_dead(play, hero)
        elif hero.taken_out:
            play.tell(hero.witnesses, "taken_out", hero, striker=None)
            threats.stand_down(play, hero)
        else:
            play.tell(hero.witnesses, "gets_up", hero)


class Revise(Build, Rewrite, GameCommand):
    """A player rewrites their own sheet. Its numbers are the GM's once it is accepted."""

    model_config = PATCH

    type: Literal["revise"] = "revise"
    character: Id

    def apply(self, play: Play) -> None:
        hero = play.character(self.character)
        if hero.accepted and self.given(Numbers) and not play.actor.is_gm:
            raise Forbidden("accepted")
        self.require_unchanged(hero)
        before = snapshot(hero)
        write(play.game, hero, self.given(Build))
        if not hero.accepted:
            if (tokens := hero.tokens + hero.refresh - before["refresh"]) < 0:
                raise Refusal("not_enough", case="refresh", field="refresh")
            hero.tokens = tokens
        changes = differences(before, snapshot(hero))
        play.tell_in_part(hero.readers, "revise", hero, {"changes": changes}, changes=hero.masked(changes))
        harm.recheck_after_edit(play, hero)
