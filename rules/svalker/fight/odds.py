"""The odds of an order. A player gets those of their own dice; the GM also gets the chance of damage."""

from math import ceil

from rules.core.schema import Model
from rules.svalker.characters.character import Svalker
from rules.svalker.fight import pools
from rules.svalker.fight.battlefield import FULL_DEFENCE, Battlefield, reach_of
from rules.svalker.fight.line import Blow, Fighter, Move, Order
from rules.svalker.fight.plan import plan, pursuer
from rules.svalker.rolls.pool import Pool
from rules.svalker.rolls.view import Prospect, prospect
from rules.svalker.state import Game, Roll
from rules.svalker.terms import Purpose


class Tactics(Model):
    """What an order would lead to."""

    roll: Prospect | None = None
    goal: int | None = None
    breaks_through: bool = False
    reaches: bool = False


def odds(game: Game, character: Svalker, purpose: Purpose, pool: Pool, *, gm: bool) -> Prospect:
    roll = Roll(id="", character=character.id, purpose=purpose, pool=pool, turn=game.turn)
    return prospect(game, roll, pool if gm else pool.without_secrets(), gm=gm)


def attack_odds(field: Battlefield, orders: dict[str, Order], blow: Blow, *, gm: bool) -> Prospect:
    attacker, target = field.game.characters[blow.attacker], field.game.characters[blow.target]
    pool = pools.attack_pool(field.game, attacker, orders[attacker.id], blow.reach)
    seen = odds(field.game, attacker, pools.ATTACKS[blow.reach], pool, gm=gm)
    seen.target_name = target.name
    if gm:
        defence = pools.defence_against(field, orders, blow)

        def chance_of(damage: int) -> float:
            if not blow.damage:
                return 0.0
            margin = ceil(damage / blow.damage)
            return float(pool.chance_against(defence, 1 - margin) if defence else pool.chance_of(margin))

        seen.hurts, seen.fells = chance_of(1), chance_of(max(target.hp, 1))
    return seen


def flight_odds(field: Battlefield, fighter: Fighter, *, gm: bool) -> Prospect:
    pool = pools.running_pool(field.game, field.sheet(fighter), Purpose.FLEE)
    seen = odds(field.game, field.sheet(fighter), Purpose.FLEE, pool, gm=gm)
    if gm and (enemy := pursuer(field, fighter)):
        seen.difficulty = field.sheet(enemy).flee_difficulty
        if seen.difficulty is None and field.acts(enemy):
            seen.chance = float(pool.chance_against(pools.running_pool(field.game, field.sheet(enemy), Purpose.CHASE)))
        else:
            seen.chance = float(pool.chance_of(seen.difficulty or 1))
    return seen


def tactics(field: Battlefield, fighter: Fighter, order: Order, *, gm: bool) -> Tactics:
    """Predicts an order's result. For a player it assumes that nobody else moves, as other orders are secret."""
    key = fighter.character
    orders, target = {key: order}, field.fight.fighter(order.target)
    if gm and target and field.acts(target):
        orders[target.character] = field.declared(target) or FULL_DEFENCE
    planned = plan(field, orders)
    found = Tactics()
    if stride := planned.strides.get(key):
        found.goal, found.breaks_through = stride.goal, bool(stride.blockers)
    blow = next((blow for blow in planned.blows if blow.attacker == key), None)
    found.reaches = blow is not None
    if blow is None and target and order.strike:
        # The target is out of reach, so show the odds for the case that it comes closer.
        reach = reach_of(order, fighter, target)
        damage = field.sheet(fighter).damage(reach)
        blow = Blow(attacker=key, target=target.character, reach=reach, at=fighter.position, damage=damage)
    if blow:
        found.roll = attack_odds(field, orders, blow, gm=gm)
    elif order.move is Move.FLEE:
        found.roll = flight_odds(field, fighter, gm=gm)
    return found


def defences(field: Battlefield, fighter: Fighter, move: Move, *, gm: bool) -> list[Prospect]:
    """The defence odds for each reach and each stat allowed for it, the higher stat first."""
    sheet, found = field.sheet(fighter), []
    for reach, stats in pools.DEFENCE_STATS.items() if move is not Move.FULL_ATTACK else ():
        for stat in sorted(stats, key=sheet.score, reverse=True):
            pool = pools.defence_pool(field.game, sheet, Order(move=move, stat=stat, strike=False), reach)
            found.append(odds(field.game, sheet, pools.DEFENCES[reach], pool, gm=gm))
    return found
