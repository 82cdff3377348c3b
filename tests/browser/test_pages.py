"""What the pages' script and stylesheet are for: nothing is done twice, lost, or out of reach."""

import pytest
from playwright.sync_api import expect

from campaign.models import Event, Post
from tests.support.games import SCENES
from tests.support.person import PHONE

pytestmark = pytest.mark.browser


def test_a_double_click_acts_once_even_if_the_page_is_redrawn_between(sample_gm):
    gm = sample_gm()
    gm.press("Owl")
    rests = Event.objects.filter(code="rest").count()
    gm.control("Rest").hover()
    for count in (1, 2):
        gm.page.mouse.down(click_count=count)
        gm.page.mouse.up(click_count=count)
        gm.settle()
    gm.page.reload()
    assert Event.objects.filter(code="rest").count() == rests + 1


def test_a_refusal_shows_beside_the_value_and_keeps_it(sample_gm):
    gm = sample_gm()
    cell = gm.page.get_by_label("Owl: HP")
    cell.fill("9")
    cell.press("Enter")
    expect(gm.page.locator(".figure", has_text="Owl").get_by_role("alert")).to_contain_text("maximum, which is 3")
    expect(cell).to_have_value("9")


def test_a_dialog_keeps_what_was_typed_when_a_field_is_wrong(sample_gm):
    gm = sample_gm()
    gm.press("Condition")
    gm.tick("Boulder")
    gm.fill(name="Dazed", dice="minus one")
    gm.press("Give")
    gm.sees("It must be a whole number.")
    expect(gm.front.locator("[name=name]")).to_have_value("Dazed")
    expect(gm.front.locator("[name=dice]")).to_be_focused()


def test_a_post_survives_a_lost_connection_and_an_expired_login(sample_gm):
    gm = sample_gm()
    gm.tab("Story")
    gm.fill(text="A long and careful post")
    gm.context.set_offline(True)
    gm.press("Post")
    gm.sees("The server does not answer. What you typed is still here: try again.")
    gm.context.set_offline(False)
    cookies = gm.context.cookies()
    gm.context.clear_cookies(name="sessionid")
    gm.press("Post")
    gm.sees("You are logged out. Log in in another tab, then try again here.")
    gm.context.add_cookies(cookies)
    gm.press("Post")
    assert Post.objects.filter(text="A long and careful post").count() == 1


def test_the_odds_of_a_check_follow_the_form(sample_gm):
    gm = sample_gm()
    gm.press("Check")
    gm.press("The whole party")
    gm.fill(stat="agility", difficulty=2)
    # Agility 5, less one die for being tired: 1 − (16 + 32) / 81.
    expect(gm.page.locator(".foreseen", has_text="Wick")).to_contain_text("41%")


def test_the_game_can_be_played_without_a_script(sample_gm):
    gm = sample_gm(java_script_enabled=False)
    gm.press("Keep it")
    gm.press("XP")
    gm.tick("Boulder")
    gm.fill(amount="+5")
    gm.press("Give")
    gm.press("End the day")
    gm.press("End the day")
    gm.sees("Day 4 ends")
    assert Event.objects.filter(code="award_xp", params__amount=5).count() == 1


def test_every_page_and_dialog_fits_a_phone_in_the_longer_language(sample_gm):
    gm = sample_gm(language="ru", screen=PHONE)
    opened = set()
    for tab in ("Table", "Story", "Sheet", "Map", "Log", "Rules", "Settings"):
        gm.tab(tab)
        for link in gm.page.locator("main a[hx-target='#dialog']:visible").all():
            if (form := link.get_attribute("href").partition("?")[0]) not in opened:
                opened.add(form)
                link.click()
                expect(gm.page.locator("dialog[open] h1")).to_be_visible()
                assert gm.front.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth"), form
                gm.press("Close")
    assert len(opened) >= 18


@pytest.mark.parametrize(("system", "contest"), [("svalker", "fight"), ("fate", "conflict")])
def test_an_archived_campaign_offers_no_move(arrive, system, contest):
    game = SCENES[system]()
    getattr(game, contest)()
    gm = arrive(game.gm, game.url("table"))
    moves = gm.page.locator("main :is([name=command], [hx-post], a[href*='/do/']):visible")
    assert moves.count() > 0
    game.gm.post(game.url("archive"), {"wanted": 1})
    for url in (game.url("table"), game.url(contest), game.url("sheet", game.zip)):
        gm.page.goto(url)
        assert moves.all_inner_texts() == [], url
    gm.sees("Agility")
