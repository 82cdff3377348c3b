"""The GM makes rooms, and moves characters between them, in any game."""

from typing import Annotated, Any, Literal

from pydantic import Field

from rules.common.checks import call_off
from rules.common.players import find_member
from rules.core.commands import PATCH, Rewrite
from rules.core.events import HEALTH, Audience
from rules.core.limits import MOST_CHARACTERS
from rules.core.play import AnyPlay, GmCommand
from rules.core.refusals import Invalid, Refusal
from rules.core.rooms import FIRST_ROOM, Description, Label, Room, RoomKind
from rules.core.schema import Id, Name, Username
from rules.core.state import Health

Characters = Annotated[list[Id], Field(max_length=MOST_CHARACTERS)]
Members = Annotated[list[Username], Field(max_length=500)]


def move(play: AnyPlay, keys: list[str], room: Room) -> None:
    """Those left behind read that a character has left, and not where to."""
    movers = [play.character(key, "characters") for key in dict.fromkeys(keys)]
    movers = [character for character in movers if character.room != room.id]
    for character in movers:
        if character.fighting or play.game.is_held(character):
            raise Refusal("busy", case="move", field="characters", name=character.name)
    for character in movers:
        play.game.rooms.depend_on(character.room)
        call_off(play, character)
        play.tell(character.witnesses, "leaves_room", character)
        play.mark_last_in_passing()  # so that the GM's narration goes to the new room alone
    old_rooms = [character.room for character in movers]
    for character in movers:
        character.room = room.id
    for character, old in zip(movers, old_rooms, strict=True):
        play.tell(character.witnesses, "enters_room", character)
        play.change_rooms(character, old)


def seats_named(play: AnyPlay, room: Room, usernames: list[str]) -> list[str]:
    if usernames and not room.private:
        raise Invalid("open_room", case="members", field="members")
    return sorted({find_member(play.game, name, "members").id for name in usernames})


def note_health(play: AnyPlay) -> dict[str, Health]:
    """Returns the health of the party in open rooms, for the event that ends a turn. A private room is told its own."""
    game = play.game
    public: dict[str, Health] = {}
    private: dict[str, dict[str, Health]] = {}
    for key, health in game.health().items():
        room = game.characters.peek(key).room
        (private.setdefault(room, {}) if game.rooms.is_private(room) else public)[key] = health
    for room, inside in private.items():
        play.tell_in(room, Audience.EVERYONE, HEALTH, health=inside)
    return public


class AddRoom(GmCommand):
    """Makes a room, and moves `characters` into it. A private room can be revealed, and an open one stays open."""

    prose = ("story", "description")

    type: Literal["add_room"] = "add_room"
    name: Name
    description: Description = ""
    kind: RoomKind = RoomKind.SCENE
    private: bool = Field(default=False, description="Only the GMs, its characters' players and its `members` read it.")
    characters: Characters = []
    members: Members = Field(default=[], description="The usernames of those who read it even with no character in it.")

    def apply(self, play: AnyPlay) -> None:
        room = Room(id=play.dice.new_id(), **self.model_dump(include={"name", "description", "kind", "private"}))
        room.members = seats_named(play, room, self.members)
        play.created = play.game.rooms.records.put(room).id
        play.prepare_room(room)
        if self.characters:
            move(play, self.characters, play.scene(room.id, "characters"))
        # Told after the move, so that those who moved can read it, and put before their arrival.
        play.tell_in(room.id, Audience.EVERYONE, "add_room", title=room.name, private=room.private)
        play.events.sort(key=lambda event: (not event.in_passing, event.code != "add_room"))


class MoveToRoom(GmCommand):
    """Moves characters to a scene. One that is in a fight, or has a part in a waiting roll or attack, cannot move."""

    type: Literal["move_to_room"] = "move_to_room"
    characters: Annotated[Characters, Field(min_length=1)]
    room: Id

    def apply(self, play: AnyPlay) -> None:
        move(play, self.characters, play.scene(self.room))
        if not play.events:
            raise Refusal("already_there", case="room", field="characters")


class EditRoom(Rewrite, GmCommand):
    """Sets the given details of a room. One that is `closed` is read only, and may hold no living character."""

    model_config = PATCH
    prose = ("story", "description")

    type: Literal["edit_room"] = "edit_room"
    room: Id
    name: Name = "?"
    description: Description = ""
    members: Members = []
    closed: bool = False

    def apply(self, play: AnyPlay) -> None:
        rooms, given = play.game.rooms, self.model_fields_set
        self.require_unchanged(room := rooms.find(self.room, play.actor))
        if "members" in given:
            self.set_members(play, room)
        if (label := Label(**room.pick(Label) | self.given(Label))) != Label(**room.pick(Label)):
            renamed = label.name if label.name != room.name else None
            rooms.relabel(room, label)
            play.tell_in(room.id, Audience.EVERYONE, "edit_room", title=renamed)
        if "closed" in given and self.closed != room.closed:
            self.set_closed(play, room)
        if not play.events:
            play.tell_in(room.id, Audience.GM, "edit_room", title=None)

    def set_members(self, play: AnyPlay, room: Room) -> None:
        """One who is dropped reads that, and one who is added reads nothing from before."""
        names = {seat.id: seat.name for seat in play.game.context.seats()}
        old, new = set(room.members) & names.keys(), set(seats_named(play, room, self.members))
        for seat in sorted(old - new):
            play.tell_in(room.id, Audience.EVERYONE, "room_member", member=names[seat], reads=False)
        room.members = sorted(set(room.members) - old | new)  # an empty seat stays, for whoever is invited back to it
        for seat in sorted(new - old):
            play.tell_in(room.id, Audience.EVERYONE, "room_member", member=names[seat], reads=True)

    def set_closed(self, play: AnyPlay, room: Room) -> None:
        if room.id == FIRST_ROOM:
            raise Refusal("cannot_close", case="first", field="closed")
        inside: list[Any] = [play.game.characters[each.id] for each in play.game.characters if each.room == room.id]
        if self.closed and (alive := [character.name for character in inside if not character.dead]):
            raise Refusal("cannot_close", case="occupied", field="closed", names=", ".join(alive[:12]))
        play.game.consult_archive()
        room.closed = self.closed
        play.prepare_room(room)
        play.tell_in(room.id, Audience.EVERYONE, "close_room", closed=self.closed)


class RevealRoom(GmCommand):
    """Opens a private room to everybody, with its past, but not its whispers or the GM's lines. There is no undo."""

    type: Literal["reveal_room"] = "reveal_room"
    room: Id

    def apply(self, play: AnyPlay) -> None:
        if not (room := play.game.rooms.find(self.room, play.actor)).private:
            raise Refusal("open_room", field="room")
        play.open_up(room)
        room.private, room.members, room.known_to, room.old_labels = False, [], [], {}
        play.tell_in(room.id, Audience.EVERYONE, "reveal_room", title=room.name)
