"""What each room knows of the ground."""

import pytest

from rules.common.archive import ArchiveCharacter, RestoreCharacter
from rules.common.rooms import AddRoom, EditRoom, MoveToRoom, RevealRoom
from rules.svalker.items.handling import Drop, PickUp
from rules.svalker.map.editing import NewMap, SetSquares
from rules.svalker.map.travel import Scout, Travel
from tests.support.svalker.table import ANNA, BORIS, ONLOOKER, RATIONS, Table


@pytest.fixture
def table():
    """Anna's Zip is at A1 in the first room, and Boris's Blob at B1 in a private one. C1 and E1 are unknown."""
    table = Table()
    table.draw("..? ?")
    table.zip = table.svalker(square=(0, 0))
    table.blob = table.svalker("Blob", player="boris", square=(1, 0), items=[RATIONS])
    table.room = table.play(AddRoom(name="Away", private=True, characters=[table.blob.id])).created
    return table


def known(table, by):
    return [square.label for square in table.view(by).squares if square.open]


def pile(table, x, by):
    return table.pack(table.square(x, 0, by))


def scout(table):
    table.play(Scout(character=table.blob.id, square=(2, 0)))


def test_what_a_private_room_uncovers_is_unknown_to_the_rest_for_travel_and_scouting_too(table):
    scout(table)
    assert [known(table, by) for by in (BORIS, ANNA, ONLOOKER)] == [["A1", "B1", "C1"], ["A1", "B1"], ["A1", "B1"]]
    table.put(table.zip, (1, 0))
    assert table.refusal(Travel(character=table.zip.id, square=(2, 0)), ANNA) == "not_open"
    table.play(Scout(character=table.zip.id, square=(2, 0)), by=ANNA)
    assert known(table, ONLOOKER) == ["A1", "B1", "C1"]


def test_what_an_open_room_knows_everybody_knows(table):
    table.paint(4, 0, open=True)
    assert "E1" in known(table, BORIS)


def test_a_living_players_character_brings_the_map_and_no_other_does(table):
    scout(table)
    rat, corpse = table.enemy(room=table.room), table.svalker("Late", player="boris", room=table.room)
    table.adjust(corpse, status="dead")
    table.play(MoveToRoom(characters=[rat.id, corpse.id], room="first"))
    assert known(table, ANNA) == ["A1", "B1"]
    table.play(MoveToRoom(characters=[table.blob.id], room="first"))
    assert known(table, ANNA) == ["A1", "B1", "C1"]


def test_revealing_a_room_gives_everybody_its_map(table):
    scout(table)
    table.play(Drop(character=table.blob.id, item=table.blob.item("Rations"), quantity=2))
    table.play(RevealRoom(room=table.room))
    assert (known(table, ONLOOKER), pile(table, 2, ONLOOKER)) == (["A1", "B1", "C1"], {"Rations": 2})


def test_the_gm_opens_and_fogs_a_square_for_one_room(table):
    for is_open in (True, False):
        table.play(SetSquares(room=table.room, squares=[{"x": 4, "y": 0, "open": is_open}]))
        assert ["E1" in known(table, by) for by in (BORIS, ANNA)] == [is_open, False]


def test_others_see_a_square_as_it_last_was_until_they_stand_there(table):
    table.play(Drop(character=table.blob.id, item=table.blob.item("Rations"), quantity=2))
    assert [pile(table, 1, by) for by in (BORIS, ANNA)] == [{"Rations": 2}, {}]
    table.play(Travel(character=table.zip.id, square=(1, 0)))
    assert pile(table, 1, ANNA) == {"Rations": 2}
    table.put(table.zip, (0, 0))
    table.play(PickUp(character=table.blob.id, item=table.square(1, 0, BORIS).items[0].id))
    assert [pile(table, 1, by) for by in (BORIS, ANNA)] == [{}, {"Rations": 2}]


def test_a_new_character_starts_on_a_square_of_its_rooms_party(table):
    assert [table.svalker("New", player=None, room=room).square for room in ("first", table.room)] == [(0, 0), (1, 0)]


def test_with_no_map_each_scene_has_its_own_camp():
    table = Table()
    zip_, blob = table.svalker(items=[RATIONS]), table.svalker("Blob", player="boris")
    table.play(AddRoom(name="Away", characters=[blob.id]))
    table.play(Drop(character=zip_.id, item=zip_.item("Rations")))
    assert [table.pack(each.place) for each in (zip_, blob)] == [{"Rations": 9}, {}]


def test_a_new_map_leaves_a_private_room_in_its_camp():
    table = Table()
    zip_, blob = table.svalker(), table.svalker("Blob", player="boris", items=[RATIONS])
    table.play(AddRoom(name="Away", private=True, characters=[blob.id]))
    table.play(Drop(character=blob.id, item=blob.item("Rations")))
    table.play(NewMap(width=3, height=1, random=False))
    assert (zip_.square, pile(table, 1, ANNA), blob.square, table.pack(blob.place)) == (
        (1, 0),
        {},
        None,
        {"Rations": 9},
    )


def test_one_restored_from_a_closed_room_gives_away_no_square(table):
    scout(table)
    table.play(ArchiveCharacter(character=table.blob.id))
    table.play(EditRoom(room=table.room, closed=True))
    table.play(RestoreCharacter(character=table.blob.id))
    assert (table.sheet(table.blob, ANNA).square, known(table, ANNA)) == (None, ["A1", "B1"])


def test_an_enemy_restored_from_a_closed_private_room_is_not_met(table):
    room = table.play(AddRoom(name="Crypt", private=True)).created
    ghoul = table.enemy("Ghoul", met=True, room=room)
    table.play(ArchiveCharacter(character=ghoul.id))
    table.play(EditRoom(room=room, closed=True))
    table.play(RestoreCharacter(character=ghoul.id))
    assert "Ghoul" not in table.known_to(BORIS)
