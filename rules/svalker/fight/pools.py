"""The pools of a fight (S39, S41, S42, S45)."""

from rules.svalker.characters.character import Svalker
from rules.svalker.fight.battlefield import Battlefield
from rules.svalker.fight.line import Blow, Move, Order
from rules.svalker.items.item import Reach
from rules.svalker.rolls.modifiers import base_pool
from rules.svalker.rolls.pool import Pool, Reason
from rules.svalker.state import Game, Unarmed
from rules.svalker.terms import Purpose, Stat

ATTACKS = {Reach.MELEE: Purpose.ATTACK_MELEE, Reach.RANGED: Purpose.ATTACK_RANGED}
DEFENCES = {Reach.MELEE: Purpose.DEFENCE_MELEE, Reach.RANGED: Purpose.DEFENCE_RANGED}
GUARDING = (Move.FULL_DEFENCE, Move.RETREAT)  # the moves whose only roll is the defence
DEFENCE_STATS = {Reach.MELEE: (Stat.STRENGTH, Stat.AGILITY), Reach.RANGED: (Stat.INSTINCT, Stat.AGILITY)}


def attack_stats(attacker: Svalker, reach: Reach) -> tuple[Stat, ...]:
    if reach is Reach.RANGED:
        return (Stat.INSTINCT,)
    weapon = attacker.weapon(reach)
    return (Stat(weapon.stat),) if weapon and weapon.stat else (Stat.STRENGTH, Stat.AGILITY)


def chosen(character: Svalker, allowed: tuple[Stat, ...], wanted: str | None) -> Stat:
    return Stat(wanted) if wanted and wanted in allowed else character.best(*allowed)


def attack_pool(game: Game, attacker: Svalker, order: Order, reach: Reach) -> Pool:
    pool = base_pool(game, attacker, chosen(attacker, attack_stats(attacker, reach), order.stat), ATTACKS[reach])
    if order.move is Move.FULL_ATTACK:
        pool = pool.plus(Reason.FULL_ATTACK, pip=1)
    return pool if attacker.weapon(reach) else without_a_weapon(game, pool, reach)


def takes_only_six(game: Game, pool: Pool) -> bool:
    is_unarmed = any(each.reason in (Reason.BARE_HANDS, Reason.JUNK) for each in pool.modifiers)
    return is_unarmed and game.house_rules.unarmed is Unarmed.ONLY_SIX


def without_a_weapon(game: Game, pool: Pool, reach: Reach) -> Pool:
    """S39: −1. With `only_six`, any bonus to the dice's faces is taken off again."""
    pool = pool.plus(Reason.BARE_HANDS if reach is Reach.MELEE else Reason.JUNK, pip=-1)
    if takes_only_six(game, pool):
        for secret in False, True:
            bonus = sum(each.pip for each in pool.modifiers if each.pip > 0 and each.secret is secret)
            pool = pool.plus(Reason.ONLY_SIX, pip=-bonus, secret=secret)
    return pool


def defence_pool(game: Game, defender: Svalker, order: Order | None, reach: Reach) -> Pool:
    """`order` is None for a surprised defender."""
    wanted: str | None = None
    if order:
        wanted = order.melee_defence if reach is Reach.MELEE else order.ranged_defence
        wanted = wanted or (None if order.move.is_aimed and order.strike else order.stat)
    stat, has_own_roll = chosen(defender, DEFENCE_STATS[reach], wanted), order and order.move not in GUARDING
    pool = base_pool(game, defender, stat, DEFENCES[reach], incidental=bool(has_own_roll))
    return pool.plus(Reason.FULL_DEFENCE, pip=1) if order and order.move is Move.FULL_DEFENCE else pool


def running_pool(game: Game, runner: Svalker, purpose: Purpose) -> Pool:
    return base_pool(game, runner, Stat.AGILITY, purpose)


def defence_against(field: Battlefield, orders: dict[str, Order], blow: Blow) -> Pool | None:
    target, order = field.fight.fighter(blow.target), orders.get(blow.target)
    if target is None or not field.defends(target) or (order and order.move is Move.FULL_ATTACK):
        return None
    return defence_pool(field.game, field.sheet(target), order, blow.reach)
