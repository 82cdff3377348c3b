"""Treatment and rests (F18, F22)."""

from typing import Annotated, Literal

from pydantic import Field

from rules.core.character import require_alive, require_in
from rules.core.events import Audience
from rules.core.limits import MOST_CHARACTERS
from rules.core.play import GameCommand, GmCommand
from rules.core.refusals import Forbidden, Refusal
from rules.core.rooms import NO_ROOM
from rules.core.schema import Id, Name
from rules.fate.characters.character import MENTAL, PHYSICAL, Hero, Severity
from rules.fate.play import Play
from rules.fate.rolls import rolling
from rules.fate.scenes import rooms_at_peace
from rules.fate.state import Game, Purpose, Roll


def healing_skill(game: Game, harm: str) -> str:
    own = {track.name: track.treated_with for track in game.own_tracks}
    return (own | {PHYSICAL: "medicine", MENTAL: "diplomacy"})[harm]


class Treat(GameCommand):
    """F18: a check against a consequence's value, after which it heals with long rests."""

    type: Literal["treat"] = "treat"
    character: Id
    target: Id | None = Field(default=None, description="Itself by default.")
    harm: Name = PHYSICAL
    severity: Severity

    def apply(self, play: Play) -> None:
        game, healer = play.game, play.active_hero(self.character)
        patient, harm = play.counterpart(healer, self.target or healer.id, "target"), game.track_named(self.harm)
        if patient.npc and not play.actor.is_gm:
            raise Forbidden("unknown_wounds")  # the refusals below would reveal the NPC's sheet
        if healer.fighting or patient.fighting:
            raise Refusal("conflict_on", case="treat")
        if self.severity is Severity.EXTREME:
            raise Refusal("permanent", field="severity")
        if (wound := patient.tracks[harm].consequences.get(self.severity)) is None:
            raise Refusal("no_consequence", field="severity", name=patient.name)
        if wound.rests_left is not None:
            raise Refusal("already_treated", field="severity")
        terms = {"targets": [patient.id], "harm": harm, "severity": self.severity}
        if any(roll.model_dump(include=set(terms)) == terms for roll in game.rolls):
            raise Refusal("roll_open", case="treatment")
        if wound.tried:
            raise Refusal("already_treated", case="failed", field="severity")
        roll = rolling.new_roll(play, healer, Purpose.TREAT, healing_skill(game, harm), label=wound.text, **terms)
        roll.difficulty, roll.secret_difficulty = self.severity.absorbs, patient.npc
        rolling.throw(play, roll)


@rolling.lands(Purpose.TREAT)
def mend(play: Play, roll: Roll) -> None:
    patient, rests = play.game.characters[roll.targets[0]], None
    track = patient.tracks.get(roll.harm)
    # The GM may have removed or replaced the consequence while the roll waited.
    if track and roll.severity and (wound := track.consequences.get(roll.severity)) and wound.reads(roll.label):
        wound.tried = not roll.passed
        if roll.passed:
            wound.rests_left = rests = play.game.house_rules.recovery[list(Severity).index(roll.severity)]
    if patient.npc:
        rolling.report(play, roll, gm={"rests": rests}, rests=None)
    else:
        rolling.report(play, roll, rests=rests)
    clear_the_healed(play, patient)


def clear_the_healed(play: Play, hero: Hero) -> None:
    for _harm, track in sorted(hero.tracks.items()):
        for slot in Severity:
            if (wound := track.consequences.get(slot)) and wound.rests_left == 0:
                del track.consequences[slot]
                play.tell(hero.readers, "heals", hero, text=wound.text)


def sleep(play: Play, hero: Hero) -> None:
    """F18, F22: a long rest advances the healing of treated consequences, and refreshes tokens."""
    for track in hero.tracks.values():
        for wound in track.consequences.values():
            wound.tried = False
            if wound.rests_left:
                wound.rests_left -= 1
    clear_the_healed(play, hero)
    if hero.tokens < hero.refresh and not hero.mob:
        hero.tokens = hero.refresh
        play.tell(hero.readers, "refresh", hero, tokens=hero.tokens)


class TakeRest(GmCommand):
    """F18, F22: either rest restores stress; a long one also refreshes tokens and heals what was treated.

    A long rest first keeps the waiting rolls to treat those who rest, so that it counts towards their healing.
    """

    type: Literal["take_rest"] = "take_rest"
    length: Literal["short", "long"]
    characters: Annotated[list[Id], Field(max_length=MOST_CHARACTERS)] = Field(
        default=[], description="By default all the player characters, of the `room` if one is given."
    )
    room: Id | None = Field(default=None, description="Only this room rests, and only its conflict prevents that.")

    def apply(self, play: Play) -> None:
        game, rooms = play.game, rooms_at_peace(play, self.room)
        if rooms is None:
            raise Refusal("conflict_on", case="rest")
        party = [hero.id for hero in game.party if hero.room in rooms]
        resting = [play.character(key) for key in dict.fromkeys(self.characters or party)]
        for hero in resting:
            require_alive(hero, "characters")
            require_in(self.room or hero.room, hero, "characters")
        if self.length == "long":
            treatments = [roll for roll in game.rolls if roll.purpose is Purpose.TREAT]
            sleepers = {hero.id for hero in resting}
            rolling.keep_in_passing(play, [roll for roll in treatments if roll.targets[0] in sleepers])
        for room in dict.fromkeys([hero.room for hero in resting] or [self.room or NO_ROOM]):
            self.rest(play, room, [hero for hero in resting if hero.room == room])

    def rest(self, play: Play, room: str, resting: list[Hero]) -> None:
        seen = [hero.name for hero in resting if hero.in_sight]
        audience = Audience.EVERYONE if seen or not resting else Audience.GM
        everybody = {"names": [hero.name for hero in resting]}
        play.tell_in(room, audience, "take_rest", gm=everybody, length=self.length, names=seen)
        for hero in resting:
            for track in hero.tracks.values():
                track.stress = track.max_stress
            if self.length == "long":
                sleep(play, hero)
