"""The GM's hand: a check in three taps, an amended roll, and a look ahead."""

import pytest
from playwright.sync_api import expect

from tests.support.person import PHONE

pytestmark = pytest.mark.browser


def test_a_check_is_asked_for_in_three_taps_rolled_in_the_players_words_and_amended(scene, arrive):
    gm = arrive(scene.gm, scene.url("table"), screen=PHONE)
    gm.press("Check: Zip")
    gm.front.get_by_label("Instinct").check()
    gm.press("Ask the player")

    anna = arrive(scene.anna, scene.url("story"), screen=PHONE)
    anna.sees("The GM asks you for a check")
    anna.fill_in("Describe it", "I put a lever under it.")
    anna.press("Roll it")
    scene.all_dice_show(2)

    gm.reload()
    gm.press("Amend the roll")
    gm.fill(dice=1, reason="a lever")
    gm.press("Amend")
    anna.reload()
    anna.sees("These dice stand: 2 2 2")
    anna.fill(faces="6")
    anna.press("Enter the dice")
    log = [event["text"] for event in scene.log(scene.anna)]
    assert (
        log[0]
        == "Zip makes a check: [2] [2] [2] [6] 1 success, difficulty 1 → passed (Instinct 3, a lever +1 die, real dice)"
    )
    assert "Zip: I put a lever under it." in log


def test_a_forecast_starts_no_fight_and_goes_when_the_form_changes(scene, arrive):
    gm, before = arrive(scene.gm, scene.url("table")), scene.log(scene.gm)
    gm.press("Start a fight")
    gm.fill_in("Rat", "2")
    gm.press("How would it go?")
    expect(gm.page.locator("#outlook dt")).to_contain_text(["Party", "Enemies", "Zip", "Rat 1", "Rat 2"])
    assert scene.log(scene.gm) == before
    gm.fill_in("Rat", "3")
    expect(gm.page.locator("#outlook")).to_be_empty()

    gm.page.route("**/ahead/fight/", lambda route: None, times=1)  # still on its way
    gm.control("How would it go?").click()
    with gm.page.expect_event("requestfailed"):
        gm.fill_in("Rat", "1")


def test_a_forecast_says_when_the_game_has_moved_on(scene, arrive):
    gm = arrive(scene.gm, scene.url("table"))
    gm.press("A week ahead")
    expect(warning := gm.front.get_by_text("Something has happened")).to_be_hidden()
    scene.do("adjust", character=scene.zip, hp=1)
    gm.catch_up()
    expect(warning).to_be_visible()
