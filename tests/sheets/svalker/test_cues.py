"""What a Svalker page says so that its reader need not scroll, count or guess."""

import pytest

pytestmark = pytest.mark.one_database


@pytest.mark.parametrize(
    ("fatigue", "caption"),
    # Unarmed, only a six succeeds: 1 − (5/6)³. Strength 4 tires at fatigue 4, and collapses at 8.
    [(2, "chance 42%"), (3, "42% · will be tired"), (7, "will collapse")],
)
def test_the_action_bar_warns_of_the_fatigue_that_a_hunt_brings(party, fatigue, caption):
    zip_ = party.make("add_character", name="Zip", player="anna", strength=4, agility=3, instinct=3)
    party.do("adjust", character=zip_, fatigue=fatigue)
    assert f"Hunt {caption}" in party.anna.open(party.url("sheet", zip_)).text


def test_a_waiting_roll_says_whose_it_is_to_the_gm_and_what_is_left_to_its_player(party):
    zip_ = party.make("add_character", name="Zip", player="anna", strength=4, agility=3, instinct=3, luck=1)
    party.do("hunt", by=party.anna, character=zip_, stat="instinct")
    own = party.anna.open(party.url("sheet", zip_)).text
    assert ("2 actions are left" in own, "This is up to" in own) == (True, False)
    assert "This is up to anna" in party.gm.open(party.url("table")).text


def test_an_archived_table_does_not_call_for_the_days_end(scene):
    assert "End the day" in scene.gm.open(scene.url("table")).text
    scene.gm.open(scene.url("settings")).press("Archive the campaign")
    assert "End the day" not in scene.gm.open(scene.url("table")).text
