"""A command of Svalker being resolved."""

from rules.core.character import require_alive
from rules.core.events import Audience
from rules.core.play import BasePlay
from rules.core.refusals import Refusal
from rules.core.rooms import NO_ROOM, Room, RoomKind
from rules.svalker.characters.character import Svalker
from rules.svalker.map import knowledge
from rules.svalker.map.place import listed
from rules.svalker.rolls.pool import FACES
from rules.svalker.state import Game, Roll


class Play(BasePlay[Game, Svalker, Roll]):
    faces = FACES

    def may_name(self, character: Svalker) -> bool:
        # An enemy that is not yet met can still be named as a watcher, which is how it comes to be met.
        return self.actor.is_gm or not (character.npc and character.hidden)

    def prepare_room(self, room: Room) -> None:
        if room.kind is RoomKind.SCENE:
            self.game.camps.put(self.game.camp_of(room.id))

    def change_rooms(self, character: Svalker, old: str) -> None:
        """A living member of the party brings its room's map along."""
        if character.npc or character.dead or not self.game.rooms.is_private(old):
            return
        if new := knowledge.share(self.game, old, character.room):
            self.tell_in(character.room, Audience.EVERYONE, "squares_open", **listed(new))

    def open_up(self, room: Room) -> None:
        knowledge.share(self.game, room.id, NO_ROOM)
        knowledge.forget(self.game, room.id)

    def viewpoint(self, given: str | None) -> str:
        """Whom a change to the map is for: a private room, or `NO_ROOM` for everybody."""
        return given if given is not None and self.scene(given).private else NO_ROOM


def require_standing(character: Svalker) -> None:
    """S36: refuses a dead or dying character."""
    require_alive(character)
    if not character.hp:
        raise Refusal("cannot_act", case="dying", name=character.name)
