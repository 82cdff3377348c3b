"""Where a character stands, and what it finds there."""

from typing import Any

from rules.core.events import Audience
from rules.core.refusals import Refusal
from rules.core.rooms import NO_ROOM
from rules.core.schema import Json
from rules.svalker.characters.character import Svalker
from rules.svalker.items import pack
from rules.svalker.map import grid, knowledge
from rules.svalker.map.place import Place, Square, listed
from rules.svalker.play import Play
from rules.svalker.state import Game


def on_the_map(game: Game, point: grid.Point, field: str = "square") -> Square:
    if (square := game.square(point)) is None:
        # Labels wrap around, so a distant point's label could name a real square. Report its coordinates instead.
        plain = max(map(abs, point)) < grid.ROWS
        raise Refusal("off_map", field=field, square=grid.label(point) if plain else list(point))
    return square


def known_place(game: Game, character: Svalker) -> Place:
    """The character's place. Refuses if it is hidden, as the GM can hide a square with somebody on it."""
    place = game.place_of(character)
    if not place.is_known_in(character.room):
        raise Refusal("not_open", case="underfoot", name=character.name)
    return place


def known_square(game: Game, character: Svalker) -> Square:
    place = known_place(game, character)
    if not isinstance(place, Square):
        raise Refusal("not_here", case="no_square", name=character.name)
    return place


def require_together(play: Play, character: Svalker, other: Svalker, field: str) -> None:
    # On a hidden square, always refuse: otherwise a player could probe for whether an enemy is there.
    unseen = other.npc and not (play.actor.is_gm or play.game.knows_its_place(character))
    if unseen or character.square != other.square:
        raise Refusal("not_here", field=field, name=other.name)


def tell_rooms(play: Play, rooms: list[str], code: str, gm: Json | None = None, **params: Any) -> None:
    """Logs a change to the map for each room that sees it; if none does, for the GM."""
    for room in rooms or [NO_ROOM]:
        play.tell_in(room, Audience.EVERYONE if rooms else Audience.GM, code, gm=gm, **params)


def reveal(play: Play, squares: list[Square], room: str) -> None:
    if opened := [square for square in squares if not square.is_known_in(room)]:
        for square in opened:
            knowledge.learn(play.game, square, room)
        play.tell_in(room, Audience.EVERYONE, "squares_open", **listed(opened))


def arrive(play: Play, character: Svalker, square: Square | None) -> None:
    """Moves a character. Only the GM is told of unseen enemies there, and decides whether to reveal them."""
    play.game.place_of(character)  # depend on the old square, so that undo cannot return to an erased one
    character.square, character.got_away = square.point if square else None, False
    if character.npc or square is None:
        return
    for other in play.game.characters:
        if other.npc and other.square == square.point and not (other.dead or other.in_sight):
            play.tell(Audience.GM, "comes_upon", character, other=other.name, square=square.label)


def place_by_hand(play: Play, character: Svalker, point: grid.Point | None) -> None:
    """The GM places a character. Placing a party member reveals the square."""
    square = None if point is None else on_the_map(play.game, point)
    if square and not character.npc:
        reveal(play, [square], character.room)
    arrive(play, character, square)


def leave_behind(play: Play, character: Svalker) -> None:
    """Drops the character's items, except innate ones, where it stands."""
    place, gear = play.game.place_of(character), [item for item in character.items if not item.innate]
    if gear:
        audience = character.witnesses if place.is_known_in(character.room) else Audience.GM
        pack.tell_of_all(play, audience, "leaves_behind", character, gear)
    with knowledge.changing(play.game, place, character.room):
        for item in gear:
            pack.move(play, character, item, place, item.quantity)
