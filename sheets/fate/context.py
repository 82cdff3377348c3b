"""The game's view, arranged as the sheet, the story and the table show it."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, cast

from campaign.engine.reader import Reader
from campaign.wording.refusals import refusal_text
from rules.fate.characters.character import MENTAL, PHYSICAL, Status
from rules.fate.offers import FateOffer
from rules.fate.state import Advantage, Compel
from rules.fate.view import OpenRoll, Owed, Sheet, Stranger, ThreatView
from sheets.fate.forms.choices import game_of, offers_of, skills_of, tracks_of

# The form offers these first, but the rules let any skill defend.
USUAL_DEFENCES = {PHYSICAL: ("agility", "melee"), MENTAL: ("will",)}
OTHER_DEFENCES = ("agility", "perception", "will", "melee")
SHARED = ("barter", "check")  # the decisions whose cards every game has


@dataclass
class Decision:
    """A decision that the game is waiting for, with everything that its card shows."""

    reader: Reader
    wait: Owed
    character: Sheet

    @property
    def id(self) -> str:
        wait = self.wait
        return wait.roll or wait.threat or wait.compel or wait.target or f"turn-{wait.character}"

    @property
    def state(self) -> str:
        """It differs whenever there is something new to decide."""
        return f"{self.wait.owed}{self.id}" + (f"{self.roll.spent}{self.roll.amended}" if self.wait.roll else "")

    @property
    def anothers(self) -> bool:
        """Whether this is a player's decision shown to the GM, who can make it for them."""
        secret = self.wait.roll and self.roll.secret
        return bool(self.character.player and not self.character.mine and not secret)

    @cached_property
    def roll(self) -> OpenRoll:
        return next(roll for roll in game_of(self.reader).open_rolls if roll.id == self.wait.roll)

    @cached_property
    def threat(self) -> ThreatView:
        return next(threat for threat in game_of(self.reader).threats if threat.id == self.wait.threat)

    @cached_property
    def compel(self) -> Compel:
        return next(compel for compel in game_of(self.reader).compels if compel.id == self.wait.compel)

    def advantages(self) -> list[Advantage]:
        return held_by(self.reader, self.character)

    def defences(self) -> list[FateOffer]:
        offers = [
            o for o in offers_of(self.reader, self.character, "defend") if o.command["threat"] == self.wait.threat
        ]
        order = skills_of(self.reader, self.character)
        return sorted(offers, key=lambda offer: order.index(offer.command["skill"]))

    def usual_defence(self) -> str:
        usual = USUAL_DEFENCES.get(self.threat.harm, OTHER_DEFENCES)
        return self.character.orders.defence or max(usual, key=lambda skill: self.character.skills.get(skill, 0))

    def description(self) -> str:
        """The story text that the attacker wrote."""
        return self.reader.text_of(self.threat.story) if self.threat.story else ""

    def is_prepared(self) -> bool:
        return any(self.character.id in conflict.prepared for conflict in game_of(self.reader).conflicts)

    def moves(self) -> list[FateOffer]:
        return [offer for offer in offers_of(self.reader, self.character, "move") if not offer.obstacle]


def held_by(reader: Reader, sheet: Sheet) -> list[Advantage]:
    return [advantage for advantage in game_of(reader).advantages if advantage.holder == sheet.id]


def decisions(reader: Reader, only: Sheet | None = None) -> list[Decision]:
    """The decisions that the reader can make, for `only` or for any character. The reader's own come first."""
    game = game_of(reader)
    owed = [(wait, cast(Sheet, game.character(wait.character))) for wait in game.waiting if wait.owed not in SHARED]
    found = [Decision(reader, wait, sheet) for wait, sheet in owed if reader.runs(sheet) and only in (None, sheet)]
    return sorted(found, key=lambda decision: decision.anothers)


def decisions_here(reader: Reader) -> list[Decision]:
    return [decision for decision in decisions(reader) if decision.character.room == reader.scene]


def advantages(reader: Reader) -> list[Advantage]:
    return [advantage for advantage in game_of(reader).advantages if advantage.room == reader.scene]


def treatments(reader: Reader, character: Sheet) -> list[tuple[FateOffer, str, str]]:
    """Each treatment offer, with the consequence that it treats, and the reason if it is unavailable."""
    rows = []
    for offer in offers_of(reader, character, "treat"):
        patient = cast(Sheet, reader.game.character(offer.command["target"]))
        wound = tracks_of(patient)[offer.command.get("harm", "physical")].consequences[offer.command["severity"]]
        stop = offer.obstacle
        obstacle = refusal_text(stop.code, stop.case, stop.params, reader.wording) if stop else ""
        rows.append((offer, f"{patient.name}: {wound}", obstacle))
    return rows


def skills_card(reader: Reader, character: Sheet) -> dict[str, Any]:
    rungs = groupby(skills_of(reader, character), lambda skill: character.skills.get(skill, 0))
    return {
        "acts": reader.runs(character) and character.status is Status.ACTIVE,
        "ladder": [(rating, list(skills)) for rating, skills in rungs],
    }


def sheet(reader: Reader, character: Sheet | Stranger) -> dict[str, Any]:
    if isinstance(character, Stranger):
        return {}
    card = skills_card(reader, character)
    return card | {
        "decisions": decisions(reader, character),
        "advantages": held_by(reader, character),
        "treatments": treatments(reader, character) if card["acts"] and not character.fighting else [],
    }


def story(reader: Reader, character: Sheet | None) -> dict[str, Any]:
    card = skills_card(reader, character) if character else {}
    return card | {"decisions": decisions_here(reader) if reader.room.id == reader.scene else []}


def table(reader: Reader) -> dict[str, Any]:
    return {
        "decisions": [decision for decision in decisions_here(reader) if decision.wait.owed != "turn"],
        "advantages": advantages(reader),
    }
