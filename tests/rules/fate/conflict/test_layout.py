"""F8: the zones are redrawn under the fighters."""

import pytest


@pytest.fixture(autouse=True)
def fight(table, thug):
    """Ada is in the street, with a token to keep her rolls waiting. The Thug is on the roof."""
    table.fight(ada := table.hero("Ada", tokens=1), thug, roof=[thug])
    return ada


def places(table):
    return [fighter.zone for fighter in table.conflict.fighters]


def links(table):
    return {(link.start, link.to): (link.shoot, link.move and link.move.skill) for link in table.conflict.links}


@pytest.mark.parametrize(
    ("zones", "renamed", "street", "roof"),
    [
        (["Street", "Attic"], None, "Street", "Attic"),
        (["Lane", "Attic"], None, "Lane", "Attic"),
        (["Cellar", "Street", "Attic"], None, "Street", "Attic"),
        (["ROOF", "Cellar", "Street"], None, "Street", "ROOF"),
        (["Attic", "Lane"], {"street": "Lane", "Roof": "attic"}, "Lane", "Attic"),
        (["Street", "Roof"], {"Street": "Roof", "Roof": "Street"}, "Roof", "Street"),
        (["Street", "Lane", "Roof"], {"Street": "Lane"}, "Lane", "Roof"),
    ],
)
def test_a_zone_keeps_its_links_and_fighters_under_any_name_and_in_any_place(table, zones, renamed, street, roof):
    events = table.do("set_zones", zones=zones, renamed=renamed).events
    assert (places(table), [event.code for event in events]) == ([street, roof], ["set_zones"])
    assert links(table) == {(roof, street): (True, None), (street, roof): (False, "strength")}


def test_links_that_are_given_replace_the_old_ones(table):
    table.do("set_zones", zones=["Street", "Attic"], links=[])
    assert (links(table), places(table)) == ({}, ["Street", "Attic"])


@pytest.mark.parametrize(
    "redrawing",
    [
        {"zones": ["Roof", "Yard"]},
        {"zones": ["Cellar", "Lane", "Roof"]},
        {"zones": ["Lane", "Roof"], "renamed": {}},
        {"zones": ["Street", "Yard"], "renamed": {"Roof": "Street"}},
        {"zones": ["Roof"], "moved": {}},
    ],
)
def test_a_zone_is_not_taken_from_under_a_fighter(table, redrawing):
    assert table.no("set_zones", **redrawing) == "zone_occupied"


@pytest.mark.parametrize("redrawing", [{"zones": ["Roof", "Yard"], "moved": {"Street": "Yard"}}, {"zones": ["Yard"]}])
def test_those_of_a_removed_zone_go_where_they_are_sent_and_the_log_says_so(table, redrawing):
    events = table.do("set_zones", **redrawing).events
    assert (places(table)[0], links(table)) == ("Yard", {})
    assert (events[1].code, events[1].params["name"], events[1].params["zone"]) == ("place_fighter", "Ada", "Yard")


def test_a_renaming_must_make_sense(table):
    assert table.no("set_zones", zones=["Lane"], renamed={"Moon": "Lane"}) == "no_such_zone"
    assert table.no("set_zones", zones=["Lane"], renamed={"Street": "Moon"}) == "no_such_zone"
    assert table.no("set_zones", zones=["Lane"], renamed={"Street": "Lane", "Roof": "Lane"}) == "name_taken.zone"


def test_a_climber_gets_to_a_roof_that_is_renamed_meanwhile(table, fight):
    roll = table.do("move", fight, zone="Roof", dice=4).roll.id
    table.do("set_zones", zones=["Street", "Attic"])
    table.do("keep", roll=roll)
    assert (table.zone(fight), table.turn) == ("Attic", (1, "Thug"))


def test_a_climb_to_a_roof_that_is_gone_comes_to_nothing(table, fight):
    table.do("move", fight, zone="Roof", dice=4)
    table.do("set_zones", zones=["Street"])
    assert (table.zone(fight), table.owed()) == ("Street", [("Thug", "turn")])
