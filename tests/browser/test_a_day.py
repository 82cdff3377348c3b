import pytest
from playwright.sync_api import expect

from campaign.accounts.owner import setup_code
from campaign.engine.reader import Reader
from campaign.models import User
from tests.support.person import PHONE

pytestmark = pytest.mark.browser


def sheet_of(name):
    game = Reader(User.objects.get(username="keeper").seats.get()).game
    return next(character for character in game.characters if character.name == name)


def enter_dice(player, faces):
    player.fill(faces=faces)
    player.press("Enter the dice")


def test_a_gm_and_two_players_play_a_full_day(person):
    gm = person("keeper")
    gm.sign_up(f"/setup/{setup_code()}/")
    gm.press("Start a campaign")
    gm.fill(name="The Pit", dice="table")
    gm.press("Start")
    gm.press("Invite players")
    gm.press("Make a link")
    link = gm.page.get_by_label("Invite link").input_value()

    anna = person("Аня", language="ru", screen=PHONE, timezone_id="Asia/Yekaterinburg")
    boris = person("boris", screen=PHONE)
    for player, name, archetype in ((anna, "Зип", "agile"), (boris, "Doc", "clever")):
        player.sign_up(link, "Create an account and join")
        player.press("Make your svalker")
        player.fill(name=name, personality="Careful.", archetype=archetype)
        player.press("Create")
        expect(player.page.locator("h1")).to_have_text(name)
    assert User.objects.get(username="Аня").time_zone == "Asia/Yekaterinburg"

    # The stats are random, so the GM sets them, then equips the party and makes it rain on one of them.
    gm.tab("Table")
    for name, agility, instinct in (("Зип", 4, 3), ("Doc", 3, 4)):
        gm.press(f"Edit: {name}")
        gm.fill(strength=3, agility=agility, instinct=instinct)
        gm.press("Save")
    gm.press("Items")
    gm.press("The whole party")
    gm.tick("Glass shiv")
    gm.tick("Needle and gut")
    gm.press("Give")
    gm.page.get_by_label("Зип: HP").fill("1")
    gm.page.keyboard.press("Enter")
    expect(gm.page.locator(".toast")).to_contain_text("HP: 3 → 1")
    gm.press("Condition")
    gm.tick("Doc")
    gm.fill(name="Wet", temperature="−1", turns=1)
    gm.press("Give")

    # Four dice miss every time in (2/3)^4 of hunts.
    anna.page.reload()
    expect(anna.page.locator(".action").first).to_contain_text("80%")
    anna.press("Hunt")
    enter_dice(anna, "6+5+2+1")
    anna.press("+1 success")
    assert {item.name: item.quantity for item in sheet_of("Зип").items}.items() >= {("Raw meat", 3), ("Hide", 1)}
    anna.press("Eat")
    enter_dice(anna, "611")
    anna.press("Rest")

    # Cold takes one of Doc's four dice.
    boris.page.reload()
    boris.press("Treat wounds: Зип")
    enter_dice(boris, "6 5 1")
    boris.press("Sleep")
    boris.tab("Story")
    boris.fill(text="Hold still.")
    boris.press("Post")
    expect(boris.page.locator(".post")).to_contain_text("Hold still.")
    expect(boris.page.locator("[name=text]")).to_have_value("")

    gm.page.reload()
    gm.press("End the day")
    gm.sees("Doc goes hungry")
    gm.sees("Зип has eaten today")
    gm.page.locator(".step", has_text="is rid of a condition").get_by_role("checkbox").check()
    expect(gm.page.locator(".step.waived")).to_have_count(1)
    gm.press("End the day")
    gm.sees("Day 1 ends")

    zip_, doc = sheet_of("Зип"), sheet_of("Doc")
    assert (zip_.hp, zip_.luck, zip_.fatigue, zip_.actions_left, zip_.disease) == (3, 0, 0, 3, None)
    assert (doc.hp, doc.luck, [condition.name for condition in doc.conditions]) == (2, 1, ["Wet"])
    anna.tab("Story")
    anna.sees("Hold still.")
    expect(anna.page.locator(".place")).to_contain_text("День 2")
