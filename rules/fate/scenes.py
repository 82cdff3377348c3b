"""The GM sets a scene, and ends it (F23)."""

from typing import Literal

from pydantic import Field

from rules.common.conditions import wear_off
from rules.common.rooms import note_health
from rules.core.commands import PATCH
from rules.core.events import Audience
from rules.core.play import GmCommand
from rules.core.refusals import Refusal
from rules.core.rooms import FIRST_ROOM, key_in
from rules.core.schema import Id
from rules.core.state import Health
from rules.fate.play import Play
from rules.fate.rolls import rolling, threats
from rules.fate.state import Scene, SceneFields


def rooms_at_peace(play: Play, given: str | None) -> set[str] | None:
    """The room that a command names, or else all of them. None if one of them has a conflict."""
    rooms = {play.scene(given).id} if given is not None else {room.id for room in play.game.rooms}
    return None if any(map(play.game.conflict_in, rooms)) else rooms


class SetScene(SceneFields, GmCommand):
    """F23: sets the given words of a room's scene. They last until it ends."""

    model_config = PATCH

    type: Literal["set_scene"] = "set_scene"
    room: Id = FIRST_ROOM

    def apply(self, play: Play) -> None:
        scenes, key = play.game.scenes, key_in("scene", room := play.scene(self.room).id)
        old = scenes.get(key) or Scene(id=key, room=room)
        scene = scenes.put(old.model_copy(update=self.given(SceneFields)))
        if not any(scene.pick(SceneFields).values()):
            scenes.remove(scene)
        play.tell_in(room, Audience.EVERYONE, "set_scene", **scene.pick(SceneFields))


class EndTurn(GmCommand):
    """F23: ends the scene. Waiting rolls are kept; its words, advantages and opposed rolls lapse."""

    type: Literal["end_turn"] = "end_turn"
    room: Id | None = Field(default=None, description="Ends only this room's scene, and leaves the `turn` as it is.")

    def apply(self, play: Play) -> None:
        game, rooms = play.game, rooms_at_peace(play, self.room)
        if rooms is None:
            raise Refusal("conflict_on", case="scene")
        rolling.keep_in_passing(play, [roll for roll in game.rolls if game.room_of(roll.character) in rooms])
        if self.room is None:
            health: dict[str, Health] = {}  # filled in next, so that this event comes before those of private rooms
            play.tell(Audience.EVERYONE, "scene_ends", scene=game.turn, health=health)
            health |= note_health(play)
        else:
            play.tell_in(self.room, Audience.EVERYONE, "room_scene_ends")
            play.resumed = {hero.seat for hero in game.party if hero.seat and hero.room == self.room}
        for room in dict.fromkeys(game.room_of(threat.defender) for threat in game.threats):
            if room in rooms:
                threats.drop(play, room, lambda roll: False, lambda threat: True)
        for advantage in game.advantages:
            if advantage.room in rooms:
                game.advantages.remove(advantage)
        for scene in game.scenes:
            if scene.room in rooms:
                game.scenes.remove(scene)
        for hero in game.characters:
            if hero.room in rooms and not hero.dead:
                wear_off(play, hero, hero.conditions)
        if self.room is None:
            game.clock.turn += 1
