"""Everything that a game of Fate saves."""

from enum import StrEnum
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.common.rolling import BaseRoll
from rules.core.limits import MOST_LISTED
from rules.core.records import Records, by_name
from rules.core.refusals import Refusal
from rules.core.rooms import FIRST_ROOM, Description, RoomKind, key_in
from rules.core.schema import Model, NameOrBlank, Stored, match_name, squeeze
from rules.core.state import Context, Health, HouseRules, State
from rules.fate.characters import skills
from rules.fate.characters.character import MENTAL, PHYSICAL, Hero, ItemFields, Paragraphs, Ruling, Severity, Track
from rules.fate.conflict.zones import Conflict

TRACK_NAMES = {PHYSICAL: PHYSICAL, MENTAL: MENTAL, "физический": PHYSICAL, "психический": MENTAL}


class MultiTarget(StrEnum):
    SPLIT = "split"
    FULL = "full"


class FateHouseRules(HouseRules):
    magic: bool = False
    skill_slots: Annotated[int, Field(ge=1, le=100)] | None = None
    multi_target: MultiTarget = MultiTarget.SPLIT
    advantage_ends_turn: bool = True
    recovery: Annotated[list[Annotated[int, Field(ge=0, le=99)]], Field(min_length=3, max_length=3)] = [1, 3, 7]


class Purpose(StrEnum):
    CHECK = "check"
    OPPOSED = "opposed"
    ATTACK = "attack"
    ADVANTAGE = "advantage"
    DEFENCE = "defence"
    MOVE = "move"
    TREAT = "treat"
    BUY = "buy"


class Modifier(Model):
    reason: Literal["condition", "hidden", "token", "advantage", "ruling"]
    bonus: int
    name: str = ""
    secret: bool = Field(default=False, description="It comes from a secret condition.")


class Roll(BaseRoll):
    purpose: Purpose
    skill: str
    base: int
    modifiers: list[Modifier] = []
    spent: int = 0  # tokens and advantages

    in_conflict: bool = False  # the turn cannot pass on until it closes

    targets: list[str] = []
    shares: dict[str, int] = {}
    harm: str = ""
    severity: Severity | None = None
    item: ItemFields | None = None
    threat: str | None = None  # for a defence: the id of the threat that it answers
    loses_ties: bool = False  # true for the defence against an opposed roll
    story: str | None = None  # the id of the event with the sender's description of the roll

    def rule(self, ruling: Ruling) -> Self:
        if ruling.bonus:
            self.modifiers.append(Modifier(reason="ruling", bonus=ruling.bonus, name=ruling.reason))
        return self

    @property
    def bonus(self) -> int:
        return self.base + sum(modifier.bonus for modifier in self.modifiers)

    @property
    def total(self) -> int:
        return sum(self.faces or []) + self.bonus

    @property
    def passed(self) -> bool:
        """F2: whether the total meets the difficulty."""
        return self.difficulty is not None and self.total >= self.difficulty + self.loses_ties


class Threat(Stored):
    """A closed roll that its target has yet to answer: by a defence, and then perhaps by absorbing damage."""

    purpose: Purpose
    attacker: str
    defender: str
    total: int
    label: str = ""
    harm: str = ""
    in_conflict: bool = False
    defence: str | None = None  # the id of the defence roll, while that roll waits
    damage: int = 0
    story: str | None = None  # copied from `Roll.story`


class Advantage(Stored):
    name: str
    holder: str | None
    room: str = FIRST_ROOM


class SceneFields(Model):
    title: NameOrBlank = ""
    description: Description = ""
    aspects: Paragraphs = []


class Scene(SceneFields, Stored):
    """F23: what the GM has said of one room's scene. Its aspects give no bonus."""

    room: str


class Compel(Stored):
    character: str
    aspect: str
    text: str


class OwnSkill(Stored):
    name: str


class OwnTrack(Stored):
    name: str
    max_stress: int
    treated_with: str


class Mob(Stored):
    """A kind of mob, from which any number can be made."""

    name: str
    looks: str
    aspects: list[str]
    skills: dict[str, int]
    physical_stress: int
    mental_stress: int


class Game(State):
    core_kinds = (*State.core_kinds, "roll", "threat", "advantage", "compel", "conflict", "scene", "skill", "track")
    house_rules_model, character_model = FateHouseRules, Hero
    characters: Records[Hero]
    house_rules: FateHouseRules

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.rolls = self.records("roll", Roll, MOST_LISTED)
        self.threats = self.records("threat", Threat)
        self.advantages = self.records("advantage", Advantage)
        self.compels = self.records("compel", Compel, MOST_LISTED)
        self.conflicts = self.records("conflict", Conflict)
        self.scenes = self.records("scene", Scene)
        self.own_skills = self.records("skill", OwnSkill)
        self.own_tracks = self.records("track", OwnTrack)
        self.mobs = self.records("mob", Mob, MOST_LISTED)

    def validate_imported(self) -> None:
        super().validate_imported()
        for conflict in self.conflicts:
            ends = {zone for link in conflict.links for zone in (link.start, link.to)}
            if not ends | {fighter.zone for fighter in conflict.fighters} <= set(conflict.zones):
                raise ValueError("no such zone")
            if conflict.id != key_in("conflict", self.rooms[conflict.room].id):
                raise ValueError("a conflict is out of its room")
            if any(self.characters[fighter.character].room != conflict.room for fighter in conflict.fighters):
                raise ValueError("a fighter is in another room")
        if not all(scene.id == key_in("scene", self.rooms[scene.room].id) for scene in self.scenes):
            raise ValueError("a scene is out of its room")
        if not all(self.rooms[advantage.room].kind is RoomKind.SCENE for advantage in self.advantages):
            raise ValueError("an advantage is in no scene")

    def conflict_in(self, room: str) -> Conflict | None:
        return self.conflicts.get(key_in("conflict", room))

    def rounds(self) -> dict[str, int]:
        return {conflict.room: conflict.round for conflict in self.conflicts}

    def room_of(self, character: str) -> str:
        hero = self.characters.peek(character)
        assert hero is not None
        return hero.room

    def rolls_in(self, room: str) -> list[Roll]:
        return [roll for roll in self.rolls if self.room_of(roll.character) == room]

    def threats_in(self, room: str) -> list[Threat]:
        return [threat for threat in self.threats if self.room_of(threat.defender) == room]

    @property
    def party(self) -> list[Hero]:
        """The living player characters."""
        return [hero for hero in self.characters if not (hero.npc or hero.dead)]

    def health(self) -> dict[str, Health]:
        """The damage that each track can still absorb."""
        slots = sum(slot.absorbs for slot in Severity)
        return {
            hero.id: {
                name: (hero.capacity(name), hero.tracks[name].max_stress + slots)
                for name in dict.fromkeys([PHYSICAL, *sorted(hero.tracks)])
            }
            for hero in self.party
        }

    def is_held(self, character: Hero) -> bool:
        return character.id in [
            *(key for roll in self.rolls for key in (roll.character, *roll.targets)),
            *(key for threat in self.threats for key in (threat.attacker, threat.defender)),
            *(conflict.acting for conflict in self.conflicts),
        ]

    def is_busy(self, character: Hero) -> bool:
        return self.is_held(character) or character.id in [
            *(compel.character for compel in self.compels),
            *(advantage.holder for advantage in self.advantages),
            *(key for hero in self.characters if hero.felled_by for key in (hero.id, hero.felled_by)),
        ]

    def readmit(self, character: Hero) -> None:
        """Matches the sheet to the GM's custom skills and tracks, which may have changed since it was archived."""
        own = [self.own_tracks[track.id] for track in self.own_tracks]
        fresh = {track.name: Track(max_stress=track.max_stress, stress=track.max_stress) for track in own}
        kept = {name: track for name, track in character.tracks.items() if name in (PHYSICAL, MENTAL, *fresh)}
        known = {*skills.MUNDANE, *skills.MAGIC, *(self.own_skills[skill.id].name for skill in self.own_skills)}
        character.tracks = fresh | kept
        character.skills = {skill: rating for skill, rating in character.skills.items() if skill in known}

    def held_by(self, hero: Hero) -> list[Advantage]:
        return by_name(advantage for advantage in self.advantages if advantage.holder == hero.id)

    def skill_named(self, typed: str, field: str = "skill") -> str:
        """F4, F5: the skill that a typed name or alias stands for. Refuses an unknown one."""
        if skill := skills.BY_NAME.get(squeeze(typed)):
            return skill
        for own in self.own_skills:
            if match_name(typed, [own.name]):
                return self.own_skills[own.id].name  # read by id, so that undo cannot remove a skill in use
        raise Refusal("no_such_skill", field=field, skill=typed)

    def skills_of(self, hero: Hero) -> list[str]:
        """The skills that the hero can roll."""
        magic = [skill for skill in skills.MAGIC if self.house_rules.magic and skill in hero.skills]
        return [*skills.MUNDANE, *magic, *(own.name for own in by_name(self.own_skills))]

    def track_named(self, typed: str, field: str = "harm") -> str:
        if name := match_name(typed, TRACK_NAMES):
            return TRACK_NAMES[name]
        for own in self.own_tracks:
            if match_name(typed, [own.name]):
                return self.own_tracks[own.id].name
        raise Refusal("no_such_track", field=field, track=typed)
