"""A round: the GM starts the rolling, and it settles when its last roll is closed (S38)."""

from collections import Counter
from typing import Any, Literal

from rules.common.rolling import require_dice
from rules.core.commands import InRoom
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.refusals import Refusal
from rules.core.schema import Json
from rules.svalker.characters.health import hurt
from rules.svalker.fight import pools
from rules.svalker.fight.battlefield import Battlefield
from rules.svalker.fight.damage import Hit, resolve_breakthroughs
from rules.svalker.fight.ending import end_if_decided, withdraw
from rules.svalker.fight.line import Fighter, Flight, Round
from rules.svalker.fight.orders import worded
from rules.svalker.fight.plan import plan
from rules.svalker.map.ground import arrive, leave_behind
from rules.svalker.play import Play
from rules.svalker.rolls import rolling
from rules.svalker.rolls.pool import Pool
from rules.svalker.state import Roll
from rules.svalker.terms import Purpose


def call_for_rolls(play: Play, field: Battlefield, planned: Round) -> list[Roll]:
    """Builds the round's rolls. A fighter rolls once per purpose, so one defence can answer several attacks."""
    game = play.game
    called: dict[tuple[str, Purpose], Roll] = {}

    def call(key: str, purpose: Purpose, pool: Pool, **terms: Any) -> str:
        if (key, purpose) not in called:
            called[key, purpose] = rolling.new_roll(play, game.characters[key], purpose, pool, in_round=True, **terms)
        return called[key, purpose].id

    for blow in planned.blows:
        pool = pools.attack_pool(game, game.characters[blow.attacker], planned.orders[blow.attacker], blow.reach)
        blow.attack = call(blow.attacker, pools.ATTACKS[blow.reach], pool, target=blow.target)
    for flight in planned.flights:
        enemy = game.characters[flight.pursuer] if flight.pursuer else None
        number = enemy.flee_difficulty if enemy else 0
        pool = pools.running_pool(game, game.characters[flight.runner], Purpose.FLEE)
        flight.flee = call(flight.runner, Purpose.FLEE, pool, difficulty=number, secret_difficulty=bool(number))
        if enemy and number is None and enemy.id in planned.orders:
            flight.chase = call(enemy.id, Purpose.CHASE, pools.running_pool(game, enemy, Purpose.CHASE))
    # Defences come last, so that a modifier for a fighter's next roll goes to its own move.
    for blow in planned.blows:
        if defence := pools.defence_against(field, planned.orders, blow):
            blow.defence = call(blow.target, pools.DEFENCES[blow.reach], defence)

    def place(roll: Roll) -> tuple[int, int]:
        return planned.present.index(roll.character), list(Purpose).index(roll.purpose)

    return sorted(called.values(), key=place)


class ResolveRound(InRoom, GmCommand):
    """Throws the round's dice. Whoever has not declared takes Full Defence."""

    type: Literal["resolve_round"] = "resolve_round"

    def apply(self, play: Play) -> None:
        field = Battlefield(play.game, play.room_of_fight(self.room))
        field.require_declaring()
        play.game.fetch_places()
        field.fight.rolling = planned = plan(field, field.orders())
        called = call_for_rolls(play, field, planned)
        planned.rolls = [roll.id for roll in called]
        play.tell_in(field.room, Audience.EVERYONE, "round", round=field.fight.round)
        if called:
            rolling.throw(play, *called)
        else:
            settle_round(play, field.room)


class CloseRound(InRoom, GmCommand):
    """Keeps every roll of the round that still waits for Luck."""

    type: Literal["close_round"] = "close_round"

    def apply(self, play: Play) -> None:
        if not (waiting := [roll for roll in play.game.round_rolls(play.room_of_fight(self.room)) if not roll.kept]):
            raise Refusal("not_rolling")
        for roll in waiting:
            require_dice(play.game, roll)
        for roll in waiting:
            if not roll.kept:
                rolling.close(play, roll)


def hits_of(field: Battlefield, planned: Round) -> list[Hit]:
    scored = field.game.rolls
    return [
        Hit(blow, scored[blow.attack].successes, scored[blow.defence].successes if blow.defence else 0)
        for blow in planned.blows
    ]


def outruns(field: Battlefield, flight: Flight) -> bool:
    flee = field.game.rolls[flight.flee]
    if flee.difficulty is not None:
        return flee.passed
    return flee.successes > (field.game.rolls[flight.chase].successes if flight.chase else 0)


def tell_order_and_rolls(play: Play, field: Battlefield, planned: Round, fighter: Fighter) -> None:
    sheet, order = field.sheet(fighter), planned.orders.get(fighter.character)
    if order:
        reaches = any(blow.attacker == sheet.id for blow in planned.blows)
        play.tell(Audience.EVERYONE, "order", sheet, order=worded(field, fighter, order), reaches=reaches)
    elif sheet.hp:
        why = "sleeping" if fighter.sleeping else "surprised" if sheet.can_fight else "too_ill"
        play.tell(Audience.EVERYONE, "idle", sheet, why=why)
    for roll in map(play.game.rolls.__getitem__, planned.rolls):
        if roll.character == sheet.id and planned.counts(roll.id):
            rolling.report(play, roll)


def land_blows(play: Play, hits: list[Hit], void: set[str]) -> None:
    game, taken = play.game, Counter[str]()
    for hit in hits:
        attacker, target = game.characters[hit.blow.attacker], game.characters[hit.blow.target]
        damage = None if attacker.id in void else hit.damage
        taken[target.id] += damage or 0
        scores: Json = {"attack": hit.attack, "defence": hit.defence if hit.blow.defence else None, "damage": damage}
        # Hide the weapon's damage when the blow does none, as the weapon may be an enemy's.
        scores["per_success"] = hit.blow.damage if damage else None
        play.tell(Audience.EVERYONE, "blow", attacker, target, target=target.name, **scores)
    for key, damage in taken.items():
        if damage and (victim := game.characters[key]).hp:
            left: Json = {"hp": max(victim.hp - damage, 0), "max_hp": victim.max_hp}
            if left["hp"]:
                play.tell(victim.readers, "hp_left", victim, **left)
            hurt(play, victim, damage)
            if victim.npc and not victim.hp:
                leave_behind(play, victim)


def settle_round(play: Play, room: str) -> None:
    field = Battlefield(play.game, room)
    fight, planned = field.fight, field.fight.rolling
    assert planned is not None
    fight.rolling = None
    present = [fighter for fighter in fight.fighters if fighter.character in planned.present]
    hits = hits_of(field, planned)
    stops, void = resolve_breakthroughs(hits, planned.strides)

    if not any(event.code == "round" for event in play.events):
        play.tell_in(field.room, Audience.EVERYONE, "round_settles", round=fight.round)
    for fighter in present:
        tell_order_and_rolls(play, field, planned, fighter)
    for fighter in present:
        if stride := planned.strides.get(fighter.character):
            fighter.position = stops.get(fighter.character, stride.goal)
            way: Json = {"start": stride.start, "end": fighter.position, "breaks": bool(stride.blockers)}
            if stride.start != stride.goal:
                play.tell(Audience.EVERYONE, "stride", field.sheet(fighter), stopped=fighter.character in stops, **way)
    land_blows(play, hits, void)
    for flight in planned.flights:
        runner = play.game.characters[flight.runner]
        away = runner.hp > 0 and outruns(field, flight)
        play.tell(Audience.EVERYONE, "flight", runner, away=away)
        if away:
            withdraw(play, runner)
        if away and runner.npc:
            arrive(play, runner, None)
            runner.got_away = True

    for fighter in present:
        # Remember the planned order rather than the declared one, as the plan has its reach filled in.
        done = planned.orders.get(fighter.character)
        fighter.last_order = done if done and fighter.order and done.move is fighter.order.move else None
        fighter.order = None
        fighter.sleeping = fighter.surprised = field.sheet(fighter).asleep = False
    fight.round += 1
    for key in planned.rolls:
        play.game.rolls.remove(play.game.rolls[key])
    end_if_decided(play, room)


for purpose in (*pools.ATTACKS.values(), *pools.DEFENCES.values(), Purpose.FLEE, Purpose.CHASE):
    rolling.lands(purpose)(lambda play, roll: settle_round(play, play.game.room_of(roll)))
