"""Who plays whom, in any game."""

import re
from dataclasses import replace
from typing import Literal

from rules.core.character import Character
from rules.core.events import Audience
from rules.core.play import AnyPlay, GameCommand
from rules.core.refusals import Forbidden, Invalid, Missing, Refusal
from rules.core.schema import Id, Json, Username, caseless
from rules.core.seats import Seat
from rules.core.state import State


def find_player(game: State, username: str | None, *, npc: bool) -> Seat | None:
    """The seat of the user who is to play a character; None if no user is named."""
    if username is None:
        return None
    if npc:
        raise Invalid("enemy_has_no_player", field="player")
    if not (seat := find_member(game, username, "player")).plays:
        raise Refusal("spectator", field="player", name=seat.name)
    return seat


def find_member(game: State, username: str, field: str, *, case: str = "member") -> Seat:
    for seat in game.context.seats():
        if caseless(seat.name) == caseless(username):
            return seat
    raise Missing(case, field=field, name=username)


def player_of(game: State, character: Character) -> Seat | None:
    return next((seat for seat in game.context.seats() if seat.id == character.seat), None)


def is_responsible_for(game: State, viewer: Seat, character: Character) -> bool:
    """Whether `viewer` is expected to make this character's moves: its player, or the GM if it has none at hand."""
    player = player_of(game, character)
    return player.id == viewer.id if player and player.plays and not player.away_until else viewer.is_gm


def is_done(game: State, character: Character) -> bool:
    """Whether the character's player has marked this turn as done, or is away."""
    player = player_of(game, character)
    return player is not None and (player.done_with == game.turn or bool(player.away_until))


def at_the_table(game: State, viewer: Seat) -> Seat:
    """The viewer's seat, with whether it is away or owes a post."""
    return next((seat for seat in game.context.seats() if seat.id == viewer.id), viewer)


def numbered_names(game: State, kind: str, count: int, room: str) -> list[str]:
    """Names for new enemies, such as "Rat 3", numbered after those already met. A lone first one gets no number."""
    pattern = re.compile(rf"{re.escape(kind)}(?: ([0-9]{{1,6}}))?")
    # A number must not tell of the enemies in another private room.
    met = [
        other
        for other in game.characters
        if other.met and (other.room == room or not game.rooms.is_private(other.room))
    ]
    known = [pattern.fullmatch(other.name) for other in met]
    last = max((int(match[1] or 1) for match in known if match), default=0)
    return [f"{kind} {number}" for number in range(last + 1, last + count + 1)] if last or count > 1 else [kind]


def tell_of_adjustment(
    play: AnyPlay, character: Character, changes: list[Json], gm_only: set[str], *, was_in_sight: bool
) -> None:
    public = [change for change in changes if change["field"] not in gm_only]
    audience = character.readers if public else Audience.GM
    play.tell_in_part(audience, "adjust", character, {"changes": changes}, changes=character.masked(public))
    if character.in_sight and not was_in_sight:
        play.tell(Audience.EVERYONE, "appears", character)


class PassCharacter(GameCommand):
    """Hands a character to another member or, with `player` null, leaves it to the GM."""

    type: Literal["pass_character"] = "pass_character"
    character: Id
    player: Username | None

    def apply(self, play: AnyPlay) -> None:
        character = play.character(self.character)
        if character.npc:
            raise Invalid("enemy_has_no_player", field="player")
        if play.game.rooms.is_private(character.room) and not play.actor.is_gm:
            raise Forbidden("private_room")
        seat, old = find_player(play.game, self.player, npc=False), character.seat
        character.seat = seat.id if seat else None
        play.tell(character.readers, "pass_character", character, player=seat.name if seat else None)
        if old and (event := play.events[-1]).audience is Audience.ROOM:
            play.events[-1] = replace(event, readers=sorted({*event.readers, old}))  # its old player's last line here
