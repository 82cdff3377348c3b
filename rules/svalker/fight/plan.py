"""Plans a round before any die is thrown: who goes where, and whose attack reaches whom (S40 to S46)."""

from rules.svalker.fight.battlefield import Battlefield, distance, reach_of
from rules.svalker.fight.line import Blow, Fighter, Flight, Move, Order, Round, Stride
from rules.svalker.items.item import Reach


def sign(number: int) -> int:
    return (number > 0) - (number < 0)


def towards(start: int, goal: int, speed: int) -> int:
    return start + sign(goal - start) * min(speed, abs(goal - start))


def meeting_point(field: Battlefield, orders: dict[str, Order], fighter: Fighter, target: Fighter) -> int:
    """S43: where an approach is headed: normally the target's position.

    If two fighters approach each other and can close the gap, they meet as far along as the first listed can go.
    """
    answer = orders.get(target.character)
    mutual = answer and answer.move is Move.APPROACH and answer.target == fighter.character
    if not mutual or distance(fighter, target) > field.sheet(fighter).speed + field.sheet(target).speed:
        return target.position
    first, second = sorted((fighter, target), key=field.fight.fighters.index)
    return towards(first.position, second.position, field.sheet(first).speed)


def approach(field: Battlefield, fighter: Fighter, target: Fighter, meeting: int) -> Stride:
    stride = Stride(start=fighter.position, goal=towards(fighter.position, meeting, field.sheet(fighter).speed))
    held = [enemy.position for enemy in field.enemies(fighter) if enemy is not target]
    stride.blockers = [
        position for position in dict.fromkeys(held) if stride.covers(position) and position != stride.goal
    ]
    return stride


def retreat(field: Battlefield, fighter: Fighter) -> Stride:
    """S44: moves away from the nearest enemy; from the same position, back towards where the fighter began."""
    way = -1
    for enemy in field.enemies(fighter)[:1]:
        away, home = fighter.position - enemy.position, fighter.began_at - fighter.position
        way = sign(away or home or fighter.position - enemy.began_at or way)
    return Stride(start=fighter.position, goal=fighter.position + way * field.sheet(fighter).speed)


def pursuer(field: Battlefield, runner: Fighter) -> Fighter | None:
    """S45: the nearest enemy, with ties going to the most agile. Enemies who can act are preferred."""
    enemies = list(filter(field.acts, field.enemies(runner))) or field.enemies(runner)
    return min(enemies, key=lambda enemy: (distance(runner, enemy), -field.sheet(enemy).agility), default=None)


def plan(field: Battlefield, orders: dict[str, Order]) -> Round:
    fighters = {fighter.character: fighter for fighter in field.fight.fighters}
    strides, flights, strikes_at = {}, [], {}
    for key, order in orders.items():
        fighter = fighters[key]
        if order.move is Move.APPROACH and order.target:
            meeting = meeting_point(field, orders, fighter, fighters[order.target])
            strides[key] = approach(field, fighter, fighters[order.target], meeting)
            if order.strike and strides[key].goal == meeting:
                strikes_at[key] = meeting
        elif order.move is Move.RETREAT:
            strides[key] = retreat(field, fighter)
        elif order.move is Move.FLEE:
            enemy = pursuer(field, fighter)
            flights.append(Flight(runner=key, pursuer=enemy.character if enemy else None))

    blows, fixed = [], dict(orders)
    for key, order in orders.items():
        if not (order.move.is_aimed and order.target):
            continue
        fighter, target = fighters[key], fighters[order.target]
        reach = reach_of(order, fighter, target)
        fixed[key] = order.model_copy(update={"reach": reach})
        way = strides.get(target.character) or Stride(start=target.position, goal=target.position)
        if order.move is not Move.APPROACH and (reach is Reach.RANGED or way.covers(fighter.position)):
            strikes_at[key] = fighter.position
        if key in strikes_at:
            damage = field.sheet(fighter).damage(reach)
            blows.append(Blow(attacker=key, target=target.character, reach=reach, at=strikes_at[key], damage=damage))
    return Round(orders=fixed, strides=strides, blows=blows, flights=flights, present=list(fighters))
