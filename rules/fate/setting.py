"""What the GM adds to the game: skills (F5), stress tracks and kinds of mob (F7)."""

from typing import Annotated, Literal

from pydantic import Field

from rules.common.lists import GmList
from rules.common.players import numbered_names
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.refusals import Refusal
from rules.core.schema import Id, Json, Name, Text, match_name
from rules.fate.characters import skills
from rules.fate.characters.character import MENTAL, PHYSICAL, Hero, Paragraphs, Stress, Track
from rules.fate.characters.creation import new_hero
from rules.fate.characters.sheet import Skills, rated
from rules.fate.play import Play
from rules.fate.state import TRACK_NAMES, Mob, OwnSkill, OwnTrack

MOST_SKILLS, MOST_TRACKS = 50, 10


class AddSkill(GmCommand):
    """F5: a skill of the GM's own, which anybody can roll."""

    type: Literal["add_skill"] = "add_skill"
    name: Name

    def apply(self, play: Play) -> None:
        own = [skill.name for skill in play.game.own_skills]
        if match_name(self.name, [*skills.BY_NAME, *own]):
            raise Refusal("name_taken", case="skill", field="name", name=self.name)
        if len(own) >= MOST_SKILLS:
            raise Refusal("too_many", case="skills", most=MOST_SKILLS)
        play.created = play.game.own_skills.put(OwnSkill(id=play.dice.new_id(), name=self.name)).id
        play.tell(Audience.EVERYONE, "add_skill", skill=self.name)


class RemoveSkill(GmCommand):
    """Strikes a skill of the GM's from the game, and from every sheet."""

    type: Literal["remove_skill"] = "remove_skill"
    skill: Name

    def apply(self, play: Play) -> None:
        game, name = play.game, play.game.skill_named(self.skill)
        if (own := next((own for own in game.own_skills if own.name == name), None)) is None:
            raise Refusal("built_in", field="skill")
        ways = [link.move.skill for each in game.conflicts for link in game.conflicts[each.id].links if link.move]
        if name in ways or any(track.treated_with == name for track in game.own_tracks):
            raise Refusal("in_use", field="skill", name=name)
        game.own_skills.remove(own)
        game.consult_archive()
        for hero in game.characters:
            hero.skills.pop(name, None)
        for mob in game.mobs:
            mob.skills.pop(name, None)
        play.tell(Audience.EVERYONE, "remove_skill", skill=name)


class AddTrack(GmCommand):
    """F7: one more set of stress and consequences, on every sheet."""

    type: Literal["add_track"] = "add_track"
    name: Name
    max_stress: Annotated[Stress, Field(ge=1)] = 2
    treated_with: Name = Field(default="medicine", description="The skill that treats its consequences.")

    def apply(self, play: Play) -> None:
        game, own = play.game, [track.name for track in play.game.own_tracks]
        if match_name(self.name, [*TRACK_NAMES, *own]):
            raise Refusal("name_taken", case="track", field="name", name=self.name)
        if len(own) >= MOST_TRACKS:
            raise Refusal("too_many", case="tracks", most=MOST_TRACKS)
        skill = game.skill_named(self.treated_with, "treated_with")
        track = OwnTrack(id=play.dice.new_id(), name=self.name, max_stress=self.max_stress, treated_with=skill)
        play.created = game.own_tracks.put(track).id
        game.consult_archive()
        for hero in game.characters:
            hero.tracks[self.name] = Track(max_stress=self.max_stress, stress=self.max_stress)
        play.tell(Audience.EVERYONE, "add_track", track=self.name)


class RemoveTrack(GmCommand):
    """Strikes a track of the GM's from every sheet, with its consequences."""

    type: Literal["remove_track"] = "remove_track"
    track: Name

    def apply(self, play: Play) -> None:
        game, name = play.game, play.game.track_named(self.track, "track")
        if (own := next((own for own in game.own_tracks if own.name == name), None)) is None:
            raise Refusal("built_in", field="track")
        if name in [roll.harm for roll in game.rolls] + [threat.harm for threat in game.threats]:
            raise Refusal("in_use", field="track", name=name)
        game.own_tracks.remove(own)
        game.consult_archive()
        for hero in game.characters:
            del hero.tracks[name]
        play.tell(Audience.EVERYONE, "remove_track", track=name)


MOBS: GmList[Mob] = GmList(lambda game: game.mobs, field="mob", missing="mob", readers=Audience.GM)


def spawn(play: Play, mob: Mob, count: int, room: str) -> list[Hero]:
    spawned = []
    for name in numbered_names(play.game, mob.name, count, room):
        traits = mob.model_dump(include={"looks", "aspects", "skills"})
        spawned.append(hero := new_hero(play, name=name, room=room, npc=True, mob=True, met=True, tokens=0, **traits))
        for harm, stress in ((PHYSICAL, mob.physical_stress), (MENTAL, mob.mental_stress)):
            hero.tracks[harm] = Track(max_stress=stress, stress=stress)
    return spawned


class DescribeMob(GmCommand):
    name: Name
    looks: Text = ""
    aspects: Paragraphs = []
    skills: Skills = {}
    physical_stress: Stress = 2
    mental_stress: Stress = 2

    def traits(self, play: Play) -> Json:
        return self.model_dump(include=set(Mob.model_fields)) | {"skills": rated(play.game, self.skills, {})}


class AddMob(DescribeMob):
    """Describes a kind of mob once, for any number of conflicts."""

    type: Literal["add_mob"] = "add_mob"

    def apply(self, play: Play) -> None:
        MOBS.add(play, self, self.traits(play))


class EditMob(DescribeMob):
    """Replaces a kind of mob. Those already made stay as they are."""

    type: Literal["edit_mob"] = "edit_mob"
    mob: Id

    def apply(self, play: Play) -> None:
        MOBS.replace(play, self, self.traits(play))


class RemoveMob(GmCommand):
    """Forgets a kind of mob."""

    type: Literal["remove_mob"] = "remove_mob"
    mob: Id

    def apply(self, play: Play) -> None:
        MOBS.remove(play, self)
