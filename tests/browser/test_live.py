"""Pages keep themselves current, and disturb nobody."""

import pytest
from playwright.sync_api import expect

from campaign.log import marks
from tests.support.person import PHONE

pytestmark = pytest.mark.browser

CURSOR = "box => [box === document.activeElement, box.selectionStart, box.selectionEnd]"


def test_a_roll_reaches_another_player_and_leaves_their_half_typed_post_alone(scene, arrive):
    anna = arrive(scene.anna, scene.url("story", end=1), language="ru", screen=PHONE)
    boris = arrive(scene.boris, scene.url("story"))
    anna.fill(speaker="ooc", text="Я крадусь к двери")
    box = anna.page.locator("#post-text")
    box.evaluate("box => box.setSelectionRange(2, 9)")
    place = box.bounding_box()

    boris.press("Roll any dice")
    boris.fill(dice="5д6", label="Listening")
    boris.press("Roll it")
    anna.catch_up()

    expect(anna.page.locator(".move").last).to_contain_text("Listening")
    assert (box.evaluate(CURSOR), box.bounding_box()) == ([True, 2, 9], pytest.approx(place, abs=1))
    anna.page.keyboard.type("бегу")
    expect(box).to_have_value("Я бегу к двери")
    expect(anna.page.locator("#post-speaker")).to_have_value("ooc")


def test_what_is_being_read_stays_in_place_even_at_the_foot_of_a_full_page(scene, arrive):
    for number in range(50):
        scene.do("post", text=f"Old {number}.")
    marks.start_afresh(scene.seat(scene.anna))
    anna = arrive(scene.anna, scene.url("story"), screen=PHONE)
    for text in ("Old 30.", "Old 48."):
        read = anna.page.locator(".move", has_text=text)
        read.evaluate("move => move.scrollIntoView({ block: 'center' })")
        place = read.bounding_box()
        for _ in range(3):
            scene.do("post", text="A new one\n\nof two paragraphs")
        anna.catch_up()
        assert read.bounding_box() == pytest.approx(place, abs=1)


@pytest.mark.parametrize("in_dialog", [True, False])
def test_the_second_editor_is_told_even_after_the_page_has_caught_up(scene, arrive, in_dialog):
    scene.do("pin_notes", text="First")
    gm = arrive(scene.gm, scene.url("table") if in_dialog else scene.url("fill_in", "pin_notes"))
    if in_dialog:
        gm.page.locator("#notes summary").click()
        gm.press("Edit", gm.page.locator("#notes"))
    gm.fill(text="Mine")
    scene.do("pin_notes", text="Theirs")
    gm.catch_up()
    box = gm.front.locator("[name=text]")
    expect(box).to_be_focused()
    gm.press("Save")
    expect(gm.front.locator(".errorlist")).to_contain_text("Theirs")
    expect(box).to_have_value("Mine")
    assert scene.reader().campaign.notes == "Theirs"

    gm.press("Save")
    assert scene.reader().campaign.notes == "Mine"


def test_the_days_end_keeps_its_ticks_and_shows_new_standing_orders(scene, arrive):
    gm = arrive(scene.gm, scene.url("fill_in", "end_turn"))
    gm.tick("Waive")
    expect(gm.page.locator(".waived")).to_have_count(1)
    gm.settle()
    scene.do("set_orders", by=scene.anna, character=scene.zip, orders=[{"type": "rest"}])
    gm.catch_up()
    gm.sees("Run the standing orders")
    expect(gm.page.locator("[name=waive]").first).to_be_checked()


def test_a_defence_that_is_being_described_outlives_its_threat(fate, arrive):
    threat = fate.example("defend")
    anna = arrive(fate.anna, fate.url("sheet", fate.zip), screen=PHONE)
    anna.fill(story="I duck")
    fate.send(fate.gm, threat)
    anna.catch_up()
    expect(anna.page.locator(".draft textarea")).to_have_value("I duck")
    expect(anna.page.locator(".draft")).to_be_in_viewport()


def test_the_gms_half_typed_cell_and_selected_squares_outlive_a_players_move(scene, arrive):
    gm = arrive(scene.gm, scene.url("table"))
    gm.page.get_by_label("Zip: HP").fill("1")
    scene.do("adjust", character=scene.blob, fatigue=2)
    gm.catch_up()
    expect(gm.page.get_by_label("Blob: Fatigue")).to_have_value("2")
    gm.page.keyboard.press("Enter")
    gm.settle()
    assert scene.sheet(scene.zip)["hp"] == 1

    gm.page.goto(scene.url("map", mode="paint"))
    gm.page.locator("#map [data-square=B2]").click()
    scene.do("rest", by=scene.anna, character=scene.zip)
    gm.catch_up()
    expect(gm.page.locator("#map .picked")).to_have_attribute("data-square", "B2")
    expect(gm.page.locator("#selection")).to_have_value("B2")


def test_a_hidden_tab_asks_nothing_and_catches_up_when_it_is_shown(scene, arrive):
    marks.start_afresh(scene.seat(scene.anna))
    anna = arrive(scene.anna, scene.url("story"))
    anna.show_tab(False)
    anna.page.clock.run_for(30 * 60_000)
    assert anna.page.evaluate("polls.length") == 0
    scene.do("post", text="While you were away")
    anna.show_tab(True)
    anna.page.clock.run_for(1)
    expect(anna.page.locator("#new + li")).to_contain_text("While you were away")


def test_a_sheet_counts_a_post_without_the_rest_and_then_a_move_with_it(scene, arrive):
    anna = arrive(scene.anna, scene.url("sheet", scene.zip), screen=PHONE)
    title = anna.page.title()
    scene.says("A twig snaps")
    anna.catch_up()
    expect(anna.page.locator("#tabs .unread")).to_contain_text("1")
    expect(anna.page.locator("h1")).to_have_text("Zip")
    assert anna.page.title() == title
    scene.do("adjust", character=scene.zip, hp=1)
    anna.catch_up()
    expect(anna.page.locator(".vitals .hp b")).to_contain_text("1/")
