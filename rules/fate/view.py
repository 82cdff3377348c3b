"""The game as one seat may see it. A field is hidden from everybody unless it is listed here."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal

from pydantic import Field

from rules.common.barter import barters_seen_by, owes_an_answer
from rules.common.players import at_the_table, is_done, is_responsible_for, player_of
from rules.common.room_views import room_of_main_fight, rooms_and_absent
from rules.core.character import Attitude
from rules.core.events import Audience
from rules.core.records import by_name
from rules.core.schema import Model
from rules.core.seats import Seat
from rules.core.views import AskedView, CharacterView, GameView, Wait
from rules.fate import advantages
from rules.fate.characters import skills
from rules.fate.characters.character import (
    MENTAL,
    PHYSICAL,
    AskedCheck,
    Condition,
    Hero,
    Item,
    Orders,
    Severity,
    Status,
    Track,
)
from rules.fate.conflict import turns, wounds
from rules.fate.conflict.actions import shares_of
from rules.fate.conflict.harm import Absorption, ways_to_absorb
from rules.fate.conflict.zones import Conflict, Fighter, Link
from rules.fate.rolls import rolling
from rules.fate.rolls.view import Prospect, RollView, is_public, prospect, roll_view
from rules.fate.standing_orders import is_covered
from rules.fate.state import Advantage, Compel, Game, Mob, OwnTrack, Purpose, Roll, Scene, Threat

Prompt = Literal["decision", "check", "post", "barter", "turn", "character", "acceptance", "advantage", "end_turn"]


class Appearance(Model):
    id: str
    name: str
    npc: bool
    status: Status
    room: str
    portrait: str | None
    attitude: Attitude
    looks: str
    fighting: bool


class Values(Model):
    history: str
    aspects: list[str]
    stunts: list[str]
    tokens: int
    refresh: int
    mob: bool
    accepted: bool
    items: list[Item]
    orders: Orders


class Secrets(Model):
    gm_notes: str
    met: bool
    wares: list[str] = Field(description="The items that the players see of a GM character.")


class TrackView(Model):
    stress: int = Field(description="Points left.")
    max_stress: int
    consequences: dict[Severity, str] = Field(description="Taken slots only.")
    recovery: dict[Severity, int] = Field(description="Long rests until each treated consequence clears.")


class Stranger(Appearance, CharacterView):
    """A GM character, as players see it."""

    conditions: list[Condition] = []
    items: list[Item] = Field(description="The wares that it shows.")


class Sheet(Values, Appearance, CharacterView):
    skills: dict[str, int] = Field(description="The best first. One that is not listed is 0.")
    over_slots: bool = Field(
        description="It has more skills than `skill_slots` allows. Only a magic skill takes a slot at 0."
    )
    physical: TrackView
    mental: TrackView
    tracks: dict[str, TrackView] = Field(description="The GM's own.")
    conditions: list[Condition]


class GmSheet(Secrets, Sheet):
    pass


class Asked(AskedView):
    odds: Prospect


class OpenRoll(RollView):
    amended: str = Field(description="`never`, or the id of the GM's last amendment.")
    odds: Prospect = Field(description="Of its dice, if they are yet to be rolled or were rerolled.")
    shares: dict[str, int] = Field(description="The even shares, if it is an attack whose total is to be shared.")


class ThreatView(Model):
    id: str
    purpose: Purpose
    attacker: str
    defender: str
    total: int
    label: str
    harm: str
    story: str | None = Field(exclude=True)  # the API has it in the log
    damage: int = Field(description="0 until a defence has fallen short.")
    is_covered: bool = Field(description="For the GM: `follow_orders` would answer it.")
    ways: list[Absorption] = Field(
        description="To absorb the damage; empty unless the caller may read the victim's sheet."
    )


class ConflictView(Model):
    room: str
    zones: list[str]
    descriptions: dict[str, str] = Field(description="By zone.")
    links: list[Link]
    fighters: list[Fighter] = Field(
        description="Those still in it, in the order of their turns. Only the GM gets a GM character's `wounds`."
    )
    acting: str
    acted: bool = Field(description="Its action is being settled.")
    prepared: list[str] = Field(description="Those who have tried for an advantage, and may still attack (F9).")
    round: int
    yet_to_act: list[str] = Field(description="Those who have not used their turn in this round.")


class Owed(Wait):
    owed: Literal["dice", "spend", "defence", "absorb", "verdict", "compel", "turn", "barter", "check"] = Field(
        serialization_alias="for"
    )
    threat: str | None = None
    compel: str | None = None
    target: str | None = None
    target_name: str | None = Field(default=None, exclude=True)  # it may be in a room that the winner has left


class FateView(GameView):
    characters: Sequence[GmSheet | Sheet | Stranger]
    waiting: Sequence[Owed]
    your_move: Prompt | None
    open_rolls: list[OpenRoll]
    asked_checks: list[Asked]
    threats: list[ThreatView]
    compels: list[Compel]
    advantages: list[Advantage]
    conflict: ConflictView | None = Field(description="The one that the caller's character is in, or else the first.")
    conflicts: list[ConflictView] = Field(description="All that the caller may see.")
    scenes: list[Scene] = Field(description="Of the rooms in which the GM has set one.")
    skills: list[str] = Field(description="All that a sheet can have in this campaign.")
    own_tracks: list[OwnTrack]
    mobs: list[Mob] = Field(description="Empty for all but the GM.")


def track_view(track: Track) -> TrackView:
    taken = [(slot, track.consequences[slot]) for slot in Severity if slot in track.consequences]
    return TrackView(
        stress=track.stress,
        max_stress=track.max_stress,
        consequences={slot: wound.text for slot, wound in taken},
        recovery={slot: wound.rests_left for slot, wound in taken if wound.rests_left},
    )


def character_view(game: Game, hero: Hero, viewer: Seat) -> GmSheet | Sheet | Stranger:
    if hero.npc and not viewer.is_gm:
        return Stranger(**hero.pick(Appearance), items=[item for item in hero.items if item.id in hero.wares])
    tracks = {name: track_view(track) for name, track in sorted(hero.tracks.items())}
    slots, player = game.house_rules.skill_slots, player_of(game, hero)
    fields = hero.pick(Appearance) | hero.pick(Values)
    fields |= {
        "player": player.name if player else None,
        "mine": hero.seat == viewer.id and viewer.plays,
        "skills": dict(sorted(hero.skills.items(), key=lambda pair: (-pair[1], pair[0]))),
        "over_slots": not hero.npc and slots is not None and hero.slots_used > slots,
        PHYSICAL: tracks.pop(PHYSICAL),
        MENTAL: tracks.pop(MENTAL),
        "tracks": tracks,
        "conditions": [condition for condition in hero.conditions if viewer.is_gm or not condition.secret],
    }
    return GmSheet(**fields, **hero.pick(Secrets)) if viewer.is_gm else Sheet(**fields)


def open_roll(game: Game, roll: Roll, *, gm: bool) -> OpenRoll:
    shared = roll.faces is not None and rolling.needs_shares(game, roll)
    return OpenRoll(
        **dict(roll_view(game, roll, gm=gm)),
        amended=roll.amended,
        odds=prospect(game, roll, gm=gm),
        shares=shares_of(game, roll) if shared else {},
    )


def asked_check(game: Game, hero: Hero, check: AskedCheck, *, gm: bool) -> Asked:
    roll = rolling.roll_of(hero, Purpose.CHECK, check.skill, id=check.id, **check.for_the_roll()).rule(check)
    return Asked(id=check.id, character=hero.id, odds=prospect(game, roll, gm=gm))


def threat_view(game: Game, threat: Threat, *, gm: bool) -> ThreatView:
    victim = game.characters[threat.defender]
    ways = ways_to_absorb(victim, threat.harm, threat.damage) if threat.damage and (gm or not victim.npc) else []
    return ThreatView(
        **threat.model_dump(exclude={"in_conflict", "defence"}), ways=ways, is_covered=gm and is_covered(victim, threat)
    )


def conflict_view(game: Game, conflict: Conflict, *, gm: bool) -> ConflictView:
    def shown(fighter: Fighter) -> Fighter:
        hero = game.characters[fighter.character]
        return fighter.model_copy(update={"wounds": wounds.remaining(hero, fighter) if gm or not hero.npc else []})

    derived = {"fighters": list(map(shown, conflict.fighters)), "acted": turns.is_settling(game, conflict)}
    return ConflictView(**conflict.pick(ConflictView) | derived)


def conflicts_of(game: Game) -> list[Conflict]:
    """In the order of their rooms."""
    by_room = {conflict.room: conflict for conflict in game.conflicts}
    return [by_room[room.id] for room in game.rooms if room.id in by_room]


def waits(game: Game, waiting: list[Roll], threats: list[Threat], compels: list[Compel]) -> Iterator[Owed]:
    for roll in waiting:
        yield Owed(character=roll.character, owed="dice" if roll.faces is None else "spend", roll=roll.id)
    for threat in threats:
        if not threat.defence:
            yield Owed(character=threat.defender, owed="absorb" if threat.damage else "defence", threat=threat.id)
    for conflict in conflicts_of(game):
        if not turns.is_settling(game, conflict):
            yield Owed(character=conflict.acting, owed="turn")
    for victim in game.characters:
        if victim.felled_by:
            yield Owed(character=victim.felled_by, owed="verdict", target=victim.id, target_name=victim.name)
    for compel in compels:
        yield Owed(character=compel.character, owed="compel", compel=compel.id)
    yield from (Owed(character=hero.id, owed="check") for hero in game.party if hero.asked and hero.standing)


def your_move(game: Game, waiting: list[Owed], viewer: Seat) -> Prompt | None:
    if (seat := at_the_table(game, viewer)).away_until:
        return None
    if not viewer.plays:
        return "post" if seat.owes_post else None
    secret = {roll.id for roll in game.rolls if roll.secret}
    owed = {
        wait.owed
        for wait in waiting
        if wait.roll in secret or is_responsible_for(game, viewer, game.characters[wait.character])
    }
    if owed:
        return "turn" if owed == {"turn"} else "check" if owed == {"check"} else "decision"
    if seat.owes_post:
        return "post"
    if owes_an_answer(game, viewer):
        return "barter"
    if not viewer.is_gm:
        return None if any(hero.seat == viewer.id for hero in game.party) else "character"
    if any(advantage.holder is None for advantage in game.advantages):
        return "advantage"
    if any(not hero.accepted for hero in game.party):
        return "acceptance"
    played = [hero for hero in game.party if not is_responsible_for(game, viewer, hero)]
    return "end_turn" if played and not game.rounds() and all(is_done(game, hero) for hero in played) else None


def is_seen(game: Game, wait: Owed, viewer: Seat, seen: Collection[str]) -> bool:
    """A verdict follows its winner, whose player goes on seeing it when its target is in a room out of sight."""
    if wait.character not in seen:
        return False
    target, owner = wait.target and game.characters[wait.target], game.characters[wait.character]
    return not target or target.id in seen or (target.in_sight and owner.seat == viewer.id)


def view(game: Game, viewer: Seat, room: str | None) -> FateView:
    gm, rooms, heroes = viewer.is_gm, game.rooms.read_by(viewer), game.seen_by(viewer)
    places = {hero.id: place for place, hero in enumerate(heroes)}
    # Sort by character, because an undo can change the order in which rolls are stored.
    rolls = (roll for roll in game.rolls if roll.character in places and (gm or is_public(game, roll)))
    waiting = sorted(rolls, key=lambda roll: places[roll.character])
    threats = [threat for threat in game.threats if {threat.attacker, threat.defender} <= places.keys()]
    compels = [compel for compel in game.compels if gm or not game.characters[compel.character].npc]
    owed = [wait for wait in waits(game, waiting, threats, compels) if is_seen(game, wait, viewer, places)]
    conflicts = [conflict_view(game, each, gm=gm) for each in conflicts_of(game) if each.room in rooms]
    room = room or room_of_main_fight(game, viewer)
    barters = barters_seen_by(game, viewer)
    magic = skills.MAGIC if game.house_rules.magic else {}
    return FateView(
        **rooms_and_absent(game, viewer),
        turn=game.turn,
        barters=barters,
        characters=[character_view(game, hero, viewer) for hero in heroes],
        waiting=[*owed, *(Owed(character=each.to, owed="barter") for each in barters)],
        your_move=your_move(game, owed, viewer),
        open_rolls=[open_roll(game, roll, gm=gm) for roll in waiting],
        asked_checks=[asked_check(game, hero, each, gm=gm) for hero in heroes if hero.standing for each in hero.asked],
        threats=[threat_view(game, threat, gm=gm) for threat in threats],
        compels=[compel for compel in compels if compel.character in places],
        advantages=[
            each
            for each in by_name(game.advantages)
            if each.room in rooms and (gm or advantages.knows_of(game, each) is Audience.EVERYONE)
        ],
        conflict=next((conflict for conflict in conflicts if conflict.room == room), None),
        conflicts=conflicts,
        scenes=sorted((scene for scene in game.scenes if scene.room in rooms), key=lambda scene: scene.id),
        skills=[*skills.MUNDANE, *magic, *(own.name for own in by_name(game.own_skills))],
        own_tracks=by_name(game.own_tracks),
        mobs=by_name(game.mobs) if gm else [],
    )
