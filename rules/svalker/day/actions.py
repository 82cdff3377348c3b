"""The actions that can be taken anywhere (S16 to S21)."""

from abc import abstractmethod
from collections.abc import Iterator
from typing import Literal, Self

from pydantic import Field

from rules.core.refusals import Refusal
from rules.core.schema import Id
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.fatigue import collapse, rest, sleep
from rules.svalker.characters.health import heal
from rules.svalker.characters.order import standing_order
from rules.svalker.day.action import Action, action_roll
from rules.svalker.day.surroundings import Surroundings
from rules.svalker.items import pack
from rules.svalker.items.item import ItemFields, Kind
from rules.svalker.map import ground
from rules.svalker.map.place import Terrain
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.rolls.modifiers import base_pool
from rules.svalker.rolls.pool import Pool, Reason
from rules.svalker.state import Game, Roll
from rules.svalker.terms import Purpose, Stat

SUCCESSES_FOR_A_HIDE = 3
RAW_MEAT_BADNESS = 1


@standing_order
class Sleep(Action):
    """S16: takes off 3 fatigue or, begun with none, heals 1 HP."""

    rank = 40
    everyday = True
    restful = True

    type: Literal["sleep"] = "sleep"

    def perform(self, play: Play, character: Svalker) -> None:
        sleep(play, character)
        collapse(play, character)


@standing_order
class Rest(Action):
    """S17: takes off 1 fatigue, awake."""

    rank = 50
    everyday = True
    restful = True

    type: Literal["rest"] = "rest"

    def perform(self, play: Play, character: Svalker) -> None:
        rest(play, character)
        collapse(play, character)


@standing_order
class Hunt(Action):
    """S18: one raw meat a success, and a hide at three."""

    rank = 10
    everyday = True

    type: Literal["hunt"] = "hunt"
    stat: Literal["instinct", "agility"] | None = Field(default=None, description="The higher by default.")

    @classmethod
    def candidates(cls, around: Surroundings) -> Iterator[Self]:
        nimble = around.character.agility > around.character.instinct
        yield cls(character=around.who, stat="agility" if nimble else "instinct")
        yield cls(character=around.who, stat="instinct" if nimble else "agility")

    def perform(self, play: Play, character: Svalker) -> None:
        stat = Stat(self.stat) if self.stat else character.best(Stat.INSTINCT, Stat.AGILITY)
        rolling.throw(play, action_roll(play, character, Purpose.HUNT, hunting_pool(play.game, character, stat)))


def hunting_pool(game: Game, hunter: Svalker, stat: Stat) -> Pool:
    pool = base_pool(game, hunter, stat, Purpose.HUNT)
    if (square := game.square(hunter.square)) and square.terrain is Terrain.JUNGLE:
        pool = pool.plus(Reason.JUNGLE, dice=1, secret=not square.is_known_in(hunter.room))
    return pool if hunter.armed else pool.plus(Reason.UNARMED, pip=-1)


@rolling.lands(Purpose.HUNT, foreseeable=True)
def apply_hunt(play: Play, roll: Roll) -> None:
    hunter, word = play.game.characters[roll.character], play.game.context.word
    meat, hides = roll.successes, int(roll.successes >= SUCCESSES_FOR_A_HIDE)
    rolling.report(play, roll, meat=meat, hides=hides)
    if meat:
        catch = ItemFields(name=word("raw_meat"), kind=Kind.FOOD, badness=RAW_MEAT_BADNESS, quantity=meat)
        pack.receive(play, hunter, catch)
    if hides:
        pack.receive(play, hunter, ItemFields(name=word("hide"), kind=Kind.RESOURCE))


class Treatment(Action):
    target: Id | None = Field(default=None, description="The healer itself by default.")

    def perform(self, play: Play, character: Svalker) -> None:
        patient = character if self.target is None else play.counterpart(character, self.target, "target")
        ground.require_together(play, character, patient, "target")
        purpose = Purpose(self.type)
        pool = base_pool(play.game, character, Stat.INSTINCT, purpose)
        if not any(purpose in item.tool_for for item in character.gear):
            pool = pool.plus(Reason.NO_TOOL, pip=-1)
        # For an NPC there is no cap, or whether the roll waits for Luck would reveal the NPC's health.
        enough = None if patient.npc else self.enough(patient)
        rolling.throw(play, action_roll(play, character, purpose, pool, target=patient.id, enough=enough))

    @abstractmethod
    def enough(self, patient: Svalker) -> int: ...


@standing_order
class TreatWounds(Treatment):
    """S19: heals 1 HP a success."""

    rank = 20

    type: Literal["treat_wounds"] = "treat_wounds"

    @classmethod
    def candidates(cls, around: Surroundings) -> Iterator[Self]:
        return (cls(character=around.who, target=patient.id) for patient in around.hurt)

    def enough(self, patient: Svalker) -> int:
        return patient.healable


@rolling.lands(Purpose.TREAT_WOUNDS, foreseeable=True)
def apply_wound_treatment(play: Play, roll: Roll) -> None:
    patient = play.game.characters[roll.target or roll.character]
    healed = min(roll.successes, patient.healable)
    rolling.report(play, roll, gm={"healed": healed} if patient.npc else None, healed=None if patient.npc else healed)
    heal(play, patient, healed)


@standing_order
class TreatDisease(Treatment):
    """S20: each success is added to the patient's resistance roll at this day's end."""

    rank = 30

    type: Literal["treat_disease"] = "treat_disease"

    @classmethod
    def candidates(cls, around: Surroundings) -> Iterator[Self]:
        return (cls(character=around.who, target=patient.id) for patient in around.ill if not patient.npc)

    def enough(self, patient: Svalker) -> int:
        return patient.disease.strength - patient.treatment if patient.disease else 0


@rolling.lands(Purpose.TREAT_DISEASE, foreseeable=True)
def apply_disease_treatment(play: Play, roll: Roll) -> None:
    play.game.characters[roll.target or roll.character].treatment += roll.successes
    rolling.report(play, roll, added=roll.successes)


@standing_order
class Hide(Action):
    """S21: a duel of Agility with the watcher's Instinct; with no watcher, one success is enough."""

    rank = 100

    type: Literal["hide"] = "hide"
    watcher: Id | None = None

    @classmethod
    def candidates(cls, around: Surroundings) -> Iterator[Self]:
        yield cls(character=around.who)
        yield from (cls(character=around.who, watcher=watcher.id) for watcher in around.others if watcher.hp)

    def perform(self, play: Play, character: Svalker) -> None:
        watcher = None if self.watcher is None else play.counterpart(character, self.watcher, "watcher")
        if watcher is character:
            raise Refusal("same_character", field="watcher")
        if watcher:
            rolling.require_no_night_rolls(play.game, watcher)  # only the watcher may decide to keep that roll
        pool = base_pool(play.game, character, Stat.AGILITY, Purpose.HIDE)
        hiding = action_roll(play, character, Purpose.HIDE, pool, target=self.watcher)
        if watcher is None:
            rolling.throw(play, hiding)
            return
        pool = base_pool(play.game, watcher, Stat.INSTINCT, Purpose.SPOT)
        spotting = rolling.new_roll(play, watcher, Purpose.SPOT, pool, target=character.id, rival=hiding.id)
        hiding.rival = spotting.id
        rolling.throw(play, hiding, spotting)


@rolling.lands(Purpose.HIDE)
def apply_hide(play: Play, roll: Roll) -> None:
    hidden = roll.successes > 0
    if roll.rival:
        spotting = play.game.rolls[roll.rival]
        hidden = rolling.wins(roll, spotting)
        rolling.report(play, spotting, found=not hidden)
    rolling.report(play, roll, hidden=hidden)
    if hidden and not roll.lapsed:
        play.game.characters[roll.character].hiding = roll.successes
