"""Whose move it is in a conflict, and when the conflict is over (F9, F15, F17)."""

from rules.core.events import Audience
from rules.core.refusals import Refusal
from rules.fate.characters.character import Hero
from rules.fate.conflict.zones import Conflict, Fighter
from rules.fate.play import Play
from rules.fate.state import Game


def conflict_of(game: Game, room: str) -> Conflict:
    if (conflict := game.conflict_in(room)) is None:
        raise Refusal("no_conflict")
    return conflict


def fighter_of(game: Game, hero: Hero, field: str = "") -> Fighter:
    if (fighter := conflict_of(game, hero.room).fighter(hero.id)) is None:
        raise Refusal("not_in_conflict", field=field, name=hero.name)
    return fighter


def is_settling(game: Game, conflict: Conflict) -> bool:
    return conflict.acted or (conflict.acting in conflict.prepared and unsettled(game, conflict.room))


def require_turn(game: Game, hero: Hero) -> Fighter:
    fighter, conflict = fighter_of(game, hero), conflict_of(game, hero.room)
    if conflict.acting != hero.id:
        raise Refusal("not_your_turn", name=game.characters[conflict.acting].name)
    if is_settling(game, conflict):
        raise Refusal("not_your_turn", case="acted", name=hero.name)
    return fighter


def require_unprepared(conflict: Conflict, hero: Hero) -> None:
    if hero.id in conflict.prepared:
        raise Refusal("not_your_turn", case="prepared", name=hero.name)


def take_turn(game: Game, hero: Hero, *, even_if_prepared: bool = False) -> Fighter:
    """Spends the turn's one action."""
    fighter, conflict = require_turn(game, hero), conflict_of(game, hero.room)
    if not even_if_prepared:
        require_unprepared(conflict, hero)
    conflict.acted, conflict.has_turn[hero.id] = True, False
    conflict.prepared = [key for key in conflict.prepared if key != hero.id]
    return fighter


def try_for_advantage(game: Game, hero: Hero) -> None:
    """F9: it takes the turn, unless the house rule lets one attempt come before an attack."""
    if game.house_rules.advantage_ends_turn:
        take_turn(game, hero)
        return
    require_turn(game, hero)
    require_unprepared(conflict := conflict_of(game, hero.room), hero)
    conflict.prepared.append(hero.id)


def unsettled(game: Game, room: str) -> bool:
    return any(roll.in_conflict for roll in game.rolls_in(room)) or any(
        each.in_conflict for each in game.threats_in(room)
    )


def standing(game: Game, conflict: Conflict) -> list[Fighter]:
    return [fighter for fighter in conflict.fighters if game.characters[fighter.character].standing]


def go_on(play: Play, room: str) -> None:
    """Once the action is settled, ends the conflict if it is decided, or else passes the turn."""
    game, conflict = play.game, play.game.conflict_in(room)
    if conflict is None or unsettled(game, room):
        return
    sides = {fighter.side for fighter in standing(game, conflict)}
    if len(sides) < 2:
        end(play, conflict, winners=[game.characters[each.character].name for each in standing(game, conflict)])
    elif conflict.acted or not game.characters[conflict.acting].standing:
        pass_the_turn(play, conflict)


def pass_the_turn(play: Play, conflict: Conflict) -> None:
    able = [fighter.character for fighter in standing(play.game, conflict)]
    conflict.note_turns()
    for key in conflict.yet_to_act:
        if key in able:
            give_the_turn(play, conflict, key)
            return
        conflict.has_turn[key] = False  # F17: a fighter who is taken out loses its turn
    conflict.round, conflict.has_turn, conflict.prepared = conflict.round + 1, {}, []
    give_the_turn(play, conflict, able[0])


def give_the_turn(play: Play, conflict: Conflict, key: str) -> None:
    conflict.acting, conflict.acted, conflict.gap = key, False, None
    play.tell(Audience.EVERYONE, "turn_passes", play.game.characters[key], round=conflict.round)


def withdraw(play: Play, hero: Hero) -> None:
    """Removes a fighter from the turn order. If it was acting, the turn passes only once its action is settled."""
    conflict = conflict_of(play.game, hero.room)
    conflict.note_turns()
    place = conflict.fighters.index(fighter_of(play.game, hero))
    conflict.wounds_of_the_gone[hero.id] = conflict.fighters.pop(place).wounds
    conflict.gone.append(hero.id)
    hero.fighting = False
    if conflict.gap is not None:
        conflict.gap -= place < conflict.gap
    elif conflict.acting == hero.id:
        conflict.acted, conflict.gap = True, place


def end(play: Play, conflict: Conflict, winners: list[str] | None = None) -> None:
    game = play.game
    involved = {None, *conflict.gone, *(fighter.character for fighter in conflict.fighters)}
    for fighter in conflict.fighters:
        game.characters[fighter.character].fighting = False
    for advantage in game.advantages:
        if advantage.holder in involved and advantage.room == conflict.room:
            game.advantages.remove(advantage)
    game.conflicts.remove(conflict)
    play.tell_in(conflict.room, Audience.EVERYONE, "conflict_ends", winners=winners)
