"""A roll as the GM and as the players may see it, before the dice and after."""

from pydantic import Field

from rules.core.payloads import RollPayload
from rules.core.schema import Model
from rules.fate.characters.character import Severity
from rules.fate.rolls.ladder import WAYS, Rung, chance_of, rung
from rules.fate.state import Game, Modifier, Purpose, Roll


class Terms(Model):
    character: str
    name: str
    purpose: Purpose
    label: str
    target_names: list[str]
    harm: str
    severity: Severity | None
    skill: str | None = Field(description="Null, like `base` and `bonus`, in an enemy's roll as a player sees it.")
    base: int | None
    modifiers: list[Modifier]
    bonus: int | None = Field(description="All that is added to the dice.")
    difficulty: int | None


class Chance(Model):
    total: int
    at_least: float


class Prospect(Terms):
    """A roll not yet made."""

    chance: float | None = Field(description="To pass; null if the caller knows of no difficulty.")
    beats: float | None = Field(description="To beat the difficulty.")
    totals: list[Chance] = Field(description="From the lowest that can come up to the highest.")


class RollView(Terms, RollPayload):
    total: int | None
    ladder: Rung | None
    spent: int = Field(description="How many tokens and advantages have gone on it.")


def is_public(game: Game, roll: Roll) -> bool:
    return not roll.secret and game.characters[roll.character].in_sight


def known_modifiers(roll: Roll, *, gm: bool) -> list[Modifier]:
    """Players see a secret condition's bonus only once the dice are rolled, and never its name."""
    if gm:
        return roll.modifiers
    return [
        Modifier(reason="hidden", bonus=modifier.bonus) if modifier.secret else modifier
        for modifier in roll.modifiers
        if roll.faces is not None or not modifier.secret
    ]


def terms_of(game: Game, roll: Roll, *, gm: bool) -> Terms:
    hero, modifiers = game.characters[roll.character], known_modifiers(roll, gm=gm)
    targets = [game.characters[key] for key in roll.targets if key != hero.id]
    explained = gm or not hero.npc
    # An enemy's consequences are secret, and the difficulty would reveal the severity.
    private_wound = roll.purpose is Purpose.TREAT and not gm and game.characters[roll.targets[0]].npc
    return Terms(
        character=hero.id,
        name=hero.name,
        purpose=roll.purpose,
        label="" if private_wound else roll.label,
        target_names=[target.name for target in targets if gm or target.in_sight],
        harm=roll.harm,
        severity=None if private_wound else roll.severity,
        skill=roll.skill if explained else None,
        base=roll.base if explained else None,
        modifiers=modifiers if explained else [],
        bonus=roll.base + sum(modifier.bonus for modifier in modifiers) if explained else None,
        difficulty=roll.difficulty if gm or not (roll.secret_difficulty or private_wound) else None,
    )


def roll_view(game: Game, roll: Roll, *, gm: bool) -> RollView:
    terms, rolled = terms_of(game, roll, gm=gm), roll.faces is not None
    return RollView(
        **dict(terms),
        **roll.model_dump(include={"id", "faces", "spent", "by_hand", "secret", "secret_difficulty"}),
        total=roll.total if rolled else None,
        ladder=rung(roll.total) if rolled else None,
        passed=roll.passed if rolled and terms.difficulty is not None else None,
    )


def prospect(game: Game, roll: Roll, *, gm: bool) -> Prospect:
    """The odds of throwing this roll's dice, from what the viewer knows."""
    terms = terms_of(game, roll, gm=gm)
    bonus, difficulty = terms.bonus, terms.difficulty
    if bonus is None:
        return Prospect(**dict(terms), chance=None, beats=None, totals=[])
    return Prospect(
        **dict(terms),
        chance=None if difficulty is None else float(chance_of(difficulty + roll.loses_ties, bonus)),
        beats=None if difficulty is None else float(chance_of(difficulty + 1, bonus)),
        totals=[Chance(total=dice + bonus, at_least=float(chance_of(dice, 0))) for dice in sorted(WAYS)],
    )
