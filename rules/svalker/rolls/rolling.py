"""The life of a roll: it opens, gets its dice, may wait for Luck (S7), and closes."""

from typing import Any

from rules.common.rolling import Effects, require_dice, tell_of_roll
from rules.core.refusals import Refusal
from rules.core.schema import Json
from rules.svalker.characters.character import Svalker
from rules.svalker.characters.fatigue import collapse
from rules.svalker.play import Play
from rules.svalker.rolls.pool import Pool, Reason
from rules.svalker.rolls.view import is_public, roll_view
from rules.svalker.state import Game, Roll
from rules.svalker.terms import DEATHS_DOOR, Purpose, Step

LANDINGS = Effects()
lands = LANDINGS.of


def new_roll(play: Play, character: Svalker, purpose: Purpose, pool: Pool, **terms: Any) -> Roll:
    roll = Roll(id=play.dice.new_id(), character=character.id, purpose=purpose, pool=pool, turn=play.turn, **terms)
    if roll.secret:  # its owner would notice that a modifier for the next roll was gone
        roll.pool = pool.without(Reason.GRANT)
    else:
        used = {each.name for each in pool.modifiers if each.reason is Reason.GRANT}
        character.conditions = [
            each
            for each in character.conditions
            if not (each.once and each.name in used and (purpose in each.on or not each.on))
        ]
        roll.by_order = character.conduct.keep_rolls and character.luck > 0 and play.actor.id != character.seat
    return roll


def throw(play: Play, *rolls: Roll) -> None:
    """Opens or rerolls rolls. All get their dice before any is closed."""
    for roll in rolls:
        play.game.rolls.put(roll)
        play.rolls.append(roll)
        roll.by_hand = False
        fill_up(play, roll, standing=[])
    review(play, *rolls)


def fill_up(play: Play, roll: Roll, standing: list[int]) -> None:
    """Throws the dice that the pool has beyond the faces that stand. Real ones are then yet to be entered."""
    standing = standing[: roll.pool.size]
    added = play.draw(roll.pool.size - len(standing))
    roll.faces, roll.standing = (None, standing) if added is None else (standing + added, [])
    roll.by_hand |= added is None


def review(play: Play, *rolls: Roll) -> None:
    """Closes those of the rolls that leave nothing to decide, and logs that the others wait."""
    settle(play, *rolls)
    # A rehearsal needs only the rolls, and logging them would be most of its cost.
    for roll in () if play.rehearsing else rolls:
        if not roll.kept or play.game.rolls.get(roll.id):
            report(play, roll, "roll_waits")


def settle(play: Play, *rolls: Roll) -> None:
    for roll in rolls:
        if not roll.kept and not waits(play.game, roll):
            close(play, roll)


def waits(game: Game, roll: Roll) -> bool:
    if roll.faces is None:
        return True
    # The owner of a secret roll does not see it, and nobody else may spend their Luck.
    may_spend = game.characters[roll.character].luck > 0 and not (roll.secret or roll.by_order)
    return may_spend and luck_could_matter(game, roll)


def luck_could_matter(game: Game, roll: Roll) -> bool:
    if roll.in_round:
        return luck_matters_in_round(game, roll)
    if roll.rival:
        rival = game.rolls[roll.rival]
        return not (rival.kept and wins(roll, rival))
    if roll.difficulty is not None:
        return roll.secret_difficulty or not roll.passed
    return roll.enough is None or roll.successes < roll.enough


def wins(roll: Roll, rival: Roll) -> bool:
    """S4: the acting side wins a duel only with more successes; the other side wins ties."""
    return roll.successes > rival.successes if roll.action else roll.successes >= rival.successes


def luck_matters_in_round(game: Game, roll: Roll) -> bool:
    """Whether Luck could help. It cannot for a defence or escape that already beats all opposing rolls, all kept."""
    planned = fight.rolling if (fight := game.fight_in(game.room_of(roll))) else None
    assert planned is not None
    attacks = [game.rolls[blow.attack] for blow in planned.blows if blow.defence == roll.id]
    chases = [game.rolls[flight.chase] for flight in planned.flights if flight.flee == roll.id and flight.chase]
    if not (attacks or chases):
        return True
    return not all(other.kept and roll.successes >= other.successes + bool(chases) for other in attacks + chases)


def linked_rolls(game: Game, roll: Roll) -> list[Roll]:
    """The rolls that take effect together with this one, itself included: those of its duel or its round."""
    if roll.in_round:
        return game.round_rolls(game.room_of(roll))
    return [roll, game.rolls[roll.rival]] if roll.rival else [roll]


def close(play: Play, roll: Roll) -> None:
    game, group = play.game, linked_rolls(play.game, roll)
    closed, closing = [], [roll]
    while closing:
        for each in closing:
            each.kept = True
        closed += closing
        closing = [other for other in group if not (other.kept or waits(game, other))]
    if all(each.kept for each in group):
        deciding = next((each for each in group if each.action), roll)
        with play.during(roll.turn):
            LANDINGS[deciding.purpose](play, deciding)
        for each in group:
            game.rolls.remove(each)

    for each in closed:
        character = game.characters[each.character]
        morning_came = each.night and game.turn > each.turn and not night_rolls(game, character)
        if each.action or morning_came:
            # A collapse spends today's actions, so date it today even if last night's roll caused it.
            with play.during(game.turn):
                collapse(play, character)


def night_rolls(game: Game, character: Svalker) -> list[Roll]:
    """The character's rolls that still wait from the last day's end."""
    return [roll for roll in game.open_rolls(character) if roll.night]


def require_no_night_rolls(game: Game, character: Svalker) -> None:
    if night_rolls(game, character):
        raise Refusal("roll_open", case="night", name=character.name)


def held_steps(game: Game, roll: Roll, *, gm: bool) -> list[Step]:
    """The steps of the day's end that will run once this roll closes."""
    night, character = roll.night, game.characters[roll.character]
    if night is None:
        return []
    timed = [each for each in character.conditions if each.turns and each.id in night.conditions]
    due = {
        Step.RESISTANCE: night.must_resist(character),
        Step.WASTING: night.wastes(character),
        Step.CLOCK: night.ticks(character),
        Step.CONDITIONS: any(gm or not condition.secret for condition in timed),
    }
    # Players still see a waived step listed: they learn of a waiver only when its step comes, if at all.
    return [step for step in night.steps if due.get(step) and not (gm and step in night.waived)]


def resistance_follows(game: Game, roll: Roll) -> bool:
    """Whether keeping the roll opens its night's resistance roll."""
    night = roll.night
    return night is not None and night.ahead(Step.RESISTANCE) and night.must_resist(game.characters[roll.character])


def fall_follows(game: Game, roll: Roll) -> bool:
    """Whether keeping the roll lets stage 4 take the last HP (S35), which draws the dying clock."""
    night, character = roll.night, game.characters[roll.character]
    if night is None or not night.ahead(Step.WASTING) or (roll.purpose is Purpose.RESISTANCE and roll.passed):
        return False
    worst = character.stage + (roll.purpose is Purpose.RESISTANCE)
    return character.hp == 1 and night.stage == DEATHS_DOOR and worst >= DEATHS_DOOR


def keep_in_passing(play: Play, character: Svalker, rolls: list[Roll]) -> None:
    """S7: a character who moves on to something else keeps its waiting rolls as they are."""
    for roll in rolls:
        require_dice(play.game, roll)
        # Either would roll new dice while the command can still be refused, which would allow fishing for a roll.
        if resistance_follows(play.game, roll) or fall_follows(play.game, roll):
            raise Refusal("roll_open", case="night", name=character.name)
    for roll in rolls:
        if not roll.kept:
            close(play, roll)
    play.mark_events_in_passing()


def abandon(play: Play, roll: Roll) -> None:
    """Cancels a dead character's roll. If it was watching a hider, the hider's roll goes on unopposed."""
    game = play.game
    rival = game.rolls[roll.rival] if roll.rival else None
    if rival and rival.action:
        roll.rival = rival.rival = None
        rival.kept = False
    for dropped in linked_rolls(game, roll):
        report(play, dropped, "roll_dropped")
        game.rolls.remove(dropped)
    if rival and rival.action:
        settle(play, rival)


def report(play: Play, roll: Roll, code: str = "", /, gm: Json | None = None, **result: Any) -> None:
    """Logs a roll and its `result`, under its purpose unless another code is given."""
    public, code = is_public(play.game, roll), code or roll.purpose
    with play.during(roll.turn):
        tell_of_roll(play, code, roll, view=roll_view, public=public, target=roll.target, result=result, gm=gm)
