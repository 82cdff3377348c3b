"""A form acts on what its user saw, and what it shows is what is stored."""

import pytest
from playwright.sync_api import expect

from campaign.models import Campaign, Token
from tests.campaign.accounts.test_route_access import EXPORT
from tests.support.person import PHONE

pytestmark = pytest.mark.browser


def cell(gm):
    return gm.page.get_by_label("Zip: HP")


def unsaved(gm):
    return gm.page.get_by_role("button", name="not saved")


def test_a_refused_cell_looks_unsaved_until_it_is_dropped(scene, arrive):
    gm = arrive(scene.gm, scene.url("table"))
    cell(gm).fill("9")
    cell(gm).press("Enter")
    expect(gm.page.locator(".problem")).to_contain_text("maximum")
    scene.do("adjust", character=scene.zip, hp=2)
    gm.catch_up()
    expect(cell(gm)).to_have_value("9")
    unsaved(gm).click()
    expect(cell(gm)).to_have_value("2")
    expect(unsaved(gm)).to_have_count(0)

    cell(gm).fill("1")
    cell(gm).press("Enter")
    gm.settle()
    assert scene.sheet(scene.zip)["hp"] == 1


def test_an_unsent_cell_looks_unsaved_until_it_is_saved(scene, arrive):
    gm = arrive(scene.gm, scene.url("table"), screen=PHONE)
    gm.context.set_offline(True)
    cell(gm).fill("1")
    cell(gm).press("Enter")
    gm.settle()
    expect(unsaved(gm)).to_be_visible()
    gm.context.set_offline(False)
    cell(gm).fill("+1")
    cell(gm).press("Enter")
    expect(cell(gm)).to_have_value("1")
    expect(unsaved(gm)).to_have_count(0)


def test_a_cell_that_is_retyped_while_it_is_on_its_way_is_not_passed_off_as_saved(scene, arrive):
    gm = arrive(scene.gm, scene.url("table"))
    cell(gm).fill("1")
    with gm.slow_line("**/do/adjust/*"):
        cell(gm).press("Enter")
        cell(gm).fill("2")
    expect(unsaved(gm)).to_be_visible()
    assert scene.sheet(scene.zip)["hp"] == 1
    cell(gm).press("Enter")
    expect(unsaved(gm)).to_have_count(0)
    assert scene.sheet(scene.zip)["hp"] == 2


@pytest.mark.parametrize("catches_up", [True, False])
def test_a_cell_does_not_replace_a_value_that_its_user_never_saw(scene, arrive, catches_up):
    gm = arrive(scene.gm, scene.url("table"))
    cell(gm).fill("4")
    scene.do("adjust", character=scene.zip, hp=1)
    if catches_up:
        gm.catch_up()
    cell(gm).press("Enter")
    expect(gm.page.locator(".problem")).to_contain_text("It now reads: 1")
    assert scene.sheet(scene.zip)["hp"] == 1
    gm.settle()
    cell(gm).press("Enter")
    expect(unsaved(gm)).to_have_count(0)
    assert scene.sheet(scene.zip)["hp"] == 4


@pytest.mark.parametrize("way", ["back", "second tab"])
def test_waivers_are_not_carried_to_the_next_day(scene, arrive, way):
    gm = arrive(scene.gm, url := scene.url("fill_in", "end_turn"))
    gm.tick("Waive")
    gm.settle()
    if way == "back":
        gm.press("End the day")
        gm.sees("How it went")
        gm.page.go_back()
    else:
        gm.second_tab(url).press("End the day")
        gm.catch_up()
    gm.sees("It is day %(day)s now", day=2)
    gm.press("The end of day 2…")
    expect(gm.page.locator("[name=waive]:checked")).to_have_count(0)


def test_yesterdays_page_ends_no_day_and_then_shows_today(scene, arrive):
    gm = arrive(scene.gm, scene.url("fill_in", "end_turn"))
    gm.tick("Waive")
    gm.settle()
    scene.do("end_turn")
    gm.press("End the day")
    gm.sees("It is day %(day)s now", day=2)
    assert scene.state()["turn"] == 2


def test_a_day_whose_reply_was_lost_leads_to_its_report_and_not_to_trying_again(scene, arrive):
    gm = arrive(scene.gm, scene.url("fill_in", "end_turn"))
    gm.lose_the_reply()
    gm.press("End the day")
    gm.page.clock.run_for(5000)
    gm.sees("How it went")


@pytest.mark.parametrize("arrives", [True, False])
def test_a_button_whose_reply_was_lost_asks_to_be_pressed_again_only_if_it_never_arrived(scene, arrive, arrives):
    scene.do("award_xp", character=scene.zip, amount=10)
    gm = arrive(scene.gm, scene.url("table"))
    gm.lose_the_reply() if arrives else gm.page.route("**/do/", lambda route: route.abort(), times=1)
    gm.press("Undo")
    scene.do("post", text="Meanwhile", by=scene.anna)
    gm.catch_up()
    expect(gm.page.locator(".problem")).to_have_count(0 if arrives else 1)
    assert scene.sheet(scene.zip)["xp"] == (0 if arrives else 10)


def test_skills_typed_into_a_sheet_that_has_since_been_accepted_are_not_dropped(fate, arrive):
    fate.do("adjust", character=fate.zip, accepted=False)
    anna = arrive(fate.anna, fate.url("sheet", fate.zip))
    anna.press("Edit the sheet")
    anna.fill(skill_will="3", looks="Scarred")
    fate.do("accept_character", character=fate.zip)
    before = fate.records()
    for _ in range(2):
        anna.press("Save")
        anna.sees("Nothing was saved, because the marked fields can no longer be changed.")
    expect(anna.front.locator("[aria-invalid=true]")).to_have_value("3")
    expect(anna.front.locator("[name=looks]")).to_have_value("Scarred")
    assert fate.records() == before


def test_a_second_press_starts_or_imports_no_second_campaign(party, arrive):
    gm = arrive(party.gm, "/new/fate/")
    gm.fill(name="Again")
    gm.lose_the_reply("**/new/fate/")
    gm.control("Start").click()
    gm.page.wait_for_url("chrome-error://*/")
    gm.page.reload()
    gm.sees("That had already been sent, so it was not done twice.")
    assert Campaign.objects.count() == 2

    gm.open("/import/")
    gm.page.locator("#file").set_input_files(EXPORT)
    gm.press("Import")
    gm.page.go_back()
    gm.page.locator("#file").set_input_files(EXPORT)
    gm.press("Import")
    gm.sees("That had already been sent, so it was not done twice.")
    assert Campaign.objects.count() == 3


def test_reloading_a_new_token_makes_no_other(party, arrive):
    gm = arrive(party.gm, "/accounts/")
    gm.fill(name="dice bot")
    gm.press("Make a token")
    gm.page.reload()
    assert Token.objects.filter(name="dice bot").count() == 1


def test_the_home_page_and_a_refused_invite_form_redraw(party, arrive):
    gm = arrive(party.gm, "/")
    party.do("post", text="Hello", by=party.anna)
    gm.catch_up()

    gm.open(party.url("settings"))
    gm.fill(days="1000")
    gm.press("Make a link")
    party.join("nina")
    gm.catch_up()
    gm.sees("nina")
    gm.sees("It must be 365 or less.")
    expect(gm.page.locator("[name=days]")).to_have_value("1000")


def test_on_a_phone_a_refusal_covers_no_action(scene, arrive):
    anna = arrive(scene.anna, scene.url("sheet", scene.zip), screen=PHONE)
    bar = anna.page.locator("#action-bar")
    anna.press("Rest", bar)
    expect(anna.page.locator(".toast")).to_be_visible()
    anna.context.set_offline(True)
    anna.press("Rest", bar)
    expect(anna.page.locator(".problem")).to_be_in_viewport(ratio=1)
    anna.control("Rest", bar).click(trial=True)


def test_on_a_phone_a_fights_decision_comes_into_view(brawl, arrive):
    anna = arrive(brawl.anna, brawl.url("fight"), screen=PHONE)
    anna.page.locator("#stats").scroll_into_view_if_needed()
    brawl.do("declare", character=brawl.zip, move="approach", target=brawl.wolf)
    brawl.do("resolve_round")
    brawl.all_dice_show(2)
    anna.catch_up()
    expect(anna.control("Keep it")).to_be_in_viewport()
