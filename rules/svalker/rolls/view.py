"""A roll as the GM and as the players may see it, before the dice and after."""

from pydantic import Field

from rules.core.payloads import RollPayload
from rules.core.schema import Model
from rules.svalker.rolls import odds
from rules.svalker.rolls.pool import Modifier, Pool
from rules.svalker.state import Game, Roll, Worsening
from rules.svalker.terms import DEATHS_DOOR, Purpose, Stat


class PoolView(Model):
    character: str
    name: str
    purpose: Purpose
    label: str
    target_name: str | None
    pool: int
    pip: int
    lowest_success: int = Field(description="The lowest face that succeeds; 7 if none does.")
    stat: Stat | None = Field(description="Null, like `base`, in an enemy's roll as a player sees it.")
    base: int | None
    modifiers: list[Modifier]
    difficulty: int | None
    treatment: int


class Prospect(PoolView):
    """A roll not yet made."""

    chance: float | None = Field(description="To pass, or to win the duel; null unless the caller knows both sides.")
    worsens: float | None = Field(description="For a resistance roll: that the stage rises.")
    hurts: float | None = Field(default=None, description="For the GM: that an attack deals any damage.")
    fells: float | None = Field(default=None, description="For the GM: that it takes the last HP.")
    at_least: list[float] = Field(description="The chance of 1, 2, 3… successes or more.")


class RollView(PoolView, RollPayload):
    successes: int | None
    bought: int = Field(description="How many of the successes were bought with Luck.")
    luck_spent: int
    in_round: bool
    by_order: bool = Field(default=False, description="Standing orders keep it, without waiting for Luck.")


def is_public(game: Game, roll: Roll) -> bool:
    return roll.in_round or (not roll.secret and game.characters[roll.character].in_sight)


def pool_view(game: Game, roll: Roll, pool: Pool, *, gm: bool) -> PoolView:
    character = game.characters[roll.character]
    target = game.characters[roll.target] if roll.target else None
    explained = gm or not character.npc
    return PoolView(
        character=character.id,
        name=character.name,
        purpose=roll.purpose,
        label=roll.label,
        target_name=target.name
        if target and target is not character and (gm or roll.in_round or target.in_sight)
        else None,
        pool=pool.size,
        pip=pool.pip,
        lowest_success=pool.lowest_success,
        stat=pool.stat if explained else None,
        base=pool.base if explained else None,
        modifiers=pool.modifiers if explained else [],
        difficulty=roll.difficulty if gm or not roll.secret_difficulty else None,
        treatment=roll.treatment,
    )


def roll_view(game: Game, roll: Roll, *, gm: bool) -> RollView:
    seen = pool_view(game, roll, roll.pool if gm else roll.pool.masked(), gm=gm)
    rolled = roll.faces is not None
    return RollView(
        **vars(seen),
        id=roll.id,
        faces=roll.faces,
        successes=roll.successes if rolled else None,
        bought=roll.bought,
        luck_spent=roll.luck_spent,
        passed=roll.passed if rolled and seen.difficulty is not None else None,
        in_round=roll.in_round,
        by_order=roll.by_order,
        by_hand=roll.by_hand,
        secret=roll.secret,
        secret_difficulty=roll.secret_difficulty,
    )


def chance_to_worsen(game: Game, roll: Roll, pool: Pool) -> float | None:
    """S33: the chance that a resistance roll raises the disease's stage; None if it cannot."""
    way = game.house_rules.disease_worsens
    if roll.purpose is not Purpose.RESISTANCE or way is Worsening.NEVER:
        return None
    if game.characters[roll.character].stage == DEATHS_DOOR:
        return None
    safe = 1 if way is Worsening.ON_ZERO else roll.difficulty or 1
    return float(1 - pool.chance_of(safe - roll.treatment - roll.bought))


def prospect(game: Game, roll: Roll, pool: Pool, *, gm: bool) -> Prospect:
    """The odds of rolling `pool` for `roll`, from what the viewer knows."""
    seen = pool_view(game, roll, pool, gm=gm)
    rival = game.rolls[roll.rival] if roll.rival else None
    chance = None
    if seen.difficulty is not None:
        chance = float(pool.chance_of(seen.difficulty - roll.treatment - roll.bought))
    elif rival and rival.faces is not None and (gm or is_public(game, rival)):
        # S4: the one who acts must score one more; the other has only to match.
        chance = float(pool.chance_of(rival.successes + roll.action - roll.bought))
    elif rival and roll.action and (gm or not game.characters[rival.character].npc):
        chance = float(
            pool.chance_against(rival.pool if gm else rival.pool.without_secrets(), roll.bought - rival.bought)
        )
    at_least = [1.0] * roll.bought + list(odds.each_or_more(pool.size, pool.die_chance))
    return Prospect(**vars(seen), chance=chance, worsens=chance_to_worsen(game, roll, pool), at_least=at_least)
