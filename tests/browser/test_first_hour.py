"""How many taps things take, in Russian on a phone. A tap never scrolls: what it needs must be in reach."""

import pytest
from playwright.sync_api import expect

from campaign.log.filters import LogQuery
from tests.support.party import Party
from tests.support.person import PHONE

pytestmark = pytest.mark.browser

ON_A_PHONE = {"language": "ru", "screen": PHONE, "has_touch": True, "real_clock": True}
COUNT_TAPS = "addEventListener('pointerdown', () => (sessionStorage.taps = +(sessionStorage.taps ?? 0) + 1), true)"


def tap(somebody, text, within=None):
    control = somebody.control(text, within)
    expect(control).to_be_in_viewport(ratio=1)
    box = control.bounding_box()
    # Two taps in quick succession are taken for one.
    somebody.page.wait_for_timeout(400)
    somebody.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    somebody.settle()


def count_taps(somebody):
    somebody.context.add_init_script(COUNT_TAPS)
    somebody.page.reload()
    return lambda: int(somebody.page.evaluate("sessionStorage.taps"))


@pytest.mark.parametrize("system", ["svalker", "fate"])
def test_a_new_campaign_leads_its_gm_to_a_roll_in_six_taps_and_two_names(arrive, system):
    greta = Party().gm
    gm = arrive(greta, "/", **ON_A_PHONE)
    taps = count_taps(gm)
    offer, steps = gm.page.locator(f"section.{system}"), gm.page.locator(".first-steps")
    offer.scroll_into_view_if_needed()

    tap(gm, "Start a campaign", offer)
    expect(gm.page.locator("[name=dice]")).to_be_visible()
    gm.fill(name="Яма")
    tap(gm, "Start")
    gm.page.wait_for_url("**/campaigns/*/")
    expect(steps.get_by_role("link")).to_have_text(["Позвать игроков", "Добавить персонажа"])
    tap(gm, "Add a character", steps)
    expect(gm.page.locator("dialog")).to_be_visible()
    gm.fill(name="Зип")
    tap(gm, "Create")
    expect(gm.page.locator(".figure")).to_contain_text("Зип")
    tap(gm, "Make the first roll", steps)
    expect(gm.page.locator("dialog")).to_be_visible()
    tap(gm, "Roll it")

    expect(gm.page.locator(":is(.decision, .toast) .die").first).to_be_in_viewport()
    expect(steps).to_have_count(0)
    expect(gm.control("Invite players")).to_be_visible()
    assert taps() == 6


def test_a_svalkers_day_is_three_taps_though_luck_is_offered_after_each_roll(arrive):
    party = Party()
    zip_ = party.make("add_character", name="Зип", player="anna", strength=4, agility=3, instinct=3, luck=1)
    anna = arrive(party.anna, party.url("sheet", zip_), **ON_A_PHONE)
    taps = count_taps(anna)
    bar = anna.page.locator(".action-bar")
    # Unarmed, only a six succeeds: 1 − (5/6)³.
    expect(anna.control("Hunt", bar)).to_contain_text("42%")

    for left in (2, 1):
        tap(anna, "Hunt", bar)
        expect(anna.page.locator(".vitals .actions")).to_contain_text(f"{left}/3")
        expect(anna.page.locator(".decision")).to_be_in_viewport(ratio=1)
    tap(anna, "Sleep", bar)

    expect(bar).to_have_count(0)
    assert taps() == 3
    game = party.reader().game
    sheet = game.character(zip_)
    assert (sheet.actions_left, sheet.fatigue, sheet.luck, game.open_rolls) == (0, 0, 1, [])
    assert [told.code for told in party.reader().log(LogQuery()).events].count("hunt") == 2
