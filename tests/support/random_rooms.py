"""What the GM does with rooms, at random, in either game."""

from rules.common.rooms import AddRoom, EditRoom, MoveToRoom, RevealRoom

ROOM_COMMANDS = {AddRoom, EditRoom, MoveToRoom, RevealRoom}
ROOM_NAMES = ["Cellar", "Roof"]


def random_room_command(rng, view):
    room = rng.choice(view.rooms).id
    some = [each.id for each in rng.sample(list(view.characters), min(rng.randint(1, 3), len(view.characters)))]
    members = rng.sample(["anna", "boris"], rng.randint(0, 1))
    if len(view.rooms) < 4:
        private = rng.random() < 0.8
        return AddRoom(name=rng.choice(ROOM_NAMES), private=private, characters=some, members=members * private)
    changes = rng.choice([{"name": rng.choice(ROOM_NAMES)}, {"members": members}, {"closed": rng.random() < 0.6}])
    moves = [MoveToRoom(room=room, characters=some or ["nobody"])] * 8
    return rng.choice([*moves, *[EditRoom(room=room, **changes)] * 5, RevealRoom(room=room)])


def in_some_room(rng, view, command):
    """The same command, often with a room if it takes one."""
    if "room" not in type(command).model_fields or type(command) in ROOM_COMMANDS or rng.random() < 0.4:
        return command
    return command.model_copy(update={"room": rng.choice([room.id for room in view.rooms if room.is_scene])})


def with_rooms(rng, view, command):
    """In place of a game's random command: now and then one about rooms."""
    if rng.random() < 0.08:
        return random_room_command(rng, view)
    if "despite_fights" in type(command).model_fields:
        return command.model_copy(update={"despite_fights": True})
    return in_some_room(rng, view, command)
