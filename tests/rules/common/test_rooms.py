"""What must hold after any run of commands, with the party spread over rooms."""

import pytest

from rules.core.events import Audience
from rules.core.rooms import NO_ROOM
from tests.rules.svalker.test_properties import Run as SvalkerRun
from tests.support.fate.random_play import Run as FateRun
from tests.support.svalker.table import ANNA, BORIS, ONLOOKER

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("kind", [SvalkerRun, FateRun], ids=["svalker", "fate"])
def test_no_event_and_no_view_reaches_beyond_its_rooms_readers(kind, seed):
    run, private_events = kind(seed, rooms=True), 0
    table = run.table
    for _ in range(200):
        told, rooms = len(table.log), table.state().rooms
        before = {room.id: rooms.readers(room) for room in rooms}
        run.send(*run.choose())
        state = table.state()
        rooms, homes = state.rooms, {each.id: each.room for each in state.characters}
        assert all(rooms[each.room].kind == "scene" for each in state.characters)
        assert all(each.dead for each in state.characters if rooms[each.room].closed)
        for event in table.log[told:]:
            if event.room == NO_ROOM and event.audience is not Audience.GM:
                assert not event.character, event
                assert not [key for key, room in homes.items() if rooms.is_private(room) and key in str(event.params)]
            elif rooms.is_private(event.room) and event.audience is not Audience.GM:
                private_events += 1
                assert event.audience is Audience.ROOM
                assert set(event.readers) <= {*before.get(event.room, []), *rooms.readers(rooms[event.room])}
        for seat in (ANNA, BORIS, ONLOOKER):
            # A standing order goes on naming whom its player chose.
            seen = table.system.view(state, seat).model_dump_json(
                exclude={"characters": {"__all__": {"orders", "conduct"}}}
            )
            assert not [key for key, room in homes.items() if room not in rooms.read_by(seat) and key in seen]
    assert private_events
