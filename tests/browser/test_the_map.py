import pytest
from playwright.sync_api import expect

from campaign.models import User
from tests.support.person import PASSWORD, PHONE

pytestmark = pytest.mark.browser


def square(somebody, label):
    return somebody.page.locator(f"[data-square={label}]")


def choose(somebody, label):
    square(somebody, label).click()
    expect(somebody.page.locator("#square h2")).to_contain_text(label)


def roll(player, action, faces):
    player.press(action)
    player.fill(faces=faces)
    player.press("Enter the dice")


def test_the_gm_draws_a_map_and_a_player_scouts_searches_and_builds_a_fire(person):
    User.objects.create_user("keeper", password=PASSWORD)
    gm = person("keeper")
    gm.log_in()
    gm.press("Start a campaign")
    gm.fill(name="The Pit", dice="table")
    gm.press("Start")
    gm.press("Invite players")
    gm.press("Make a link")
    anna = person("anna", screen=PHONE, has_touch=True)
    anna.sign_up(gm.page.get_by_label("Invite link").input_value(), "Create an account and join")
    anna.press("Make your svalker")
    anna.fill(name="Zip")
    anna.press("Create")
    gm.tab("Table")
    gm.press("Edit: Zip")
    gm.fill(strength=5, agility=2, instinct=3, luck=0)
    gm.press("Save")

    # Five by five, so that Zip starts on C3. East of it is cold jungle, with something hidden in it.
    gm.tab("Map")
    gm.press("Start a map")
    gm.fill(width=5, height=5, random=False)
    gm.press("Create")
    gm.press("Paint")
    square(gm, "D2").hover()
    gm.page.mouse.down()
    square(gm, "E4").hover()
    gm.page.mouse.up()
    expect(gm.page.locator("#selection")).to_have_value("D2:E2, D3:E3, D4:E4")
    gm.press("Jungle")
    gm.fill(squares="d3")
    gm.press("Set the temperature")
    gm.press("Play")
    choose(gm, "D3")
    gm.press("Find of your own")
    gm.fill(name="Golden key", needs=2)
    gm.press("Save")

    anna.tab("Map")
    assert "jungle" not in anna.page.locator("#map a").evaluate_all("cells => cells.map(cell => cell.outerHTML).join()")
    square(anna, "D3").tap()
    anna.sees("Takes two actions, ends your day, and opens the squares beside it too.")
    anna.press("Scout D3")
    for label in ("D2", "D3", "D4", "E3"):
        expect(square(anna, label)).to_have_accessible_name(f"{label}, jungle" + ", Zip" * (label == "D3"))
    expect(square(anna, "E2")).to_have_accessible_name("E2, unknown")

    gm.tab("Table")
    gm.press("End the day")
    gm.press("End the day")

    # The cold takes a die from each roll, until the fire is lit.
    anna.tab("Sheet")
    assert "Golden key" not in anna.page.content()
    roll(anna, "Search", "6 5")
    anna.sees("Golden key")
    anna.press("Pick up")
    roll(anna, "Gather: Wood", "6 1 1 1")
    expect(anna.page.locator(".hero .chips")).to_contain_text("cold")
    anna.press("Build: Fire")
    expect(anna.page.locator(".hero")).not_to_contain_text("cold")
    expect(anna.page.locator("[aria-labelledby=place]")).to_contain_text("Fire")
    expect(anna.page.locator("[aria-labelledby=pack]")).to_contain_text("Golden key")


def test_the_map_works_by_keyboard_and_downloads_as_a_png(sample_gm):
    gm = sample_gm()
    gm.tab("Map")
    square(gm, "D3").focus()
    for key in ("ArrowLeft", "ArrowDown", "Enter"):
        gm.page.keyboard.press(key)
    gm.sees("Travel to C4")
    gm.page.keyboard.press("Tab")
    expect(gm.page.locator("#map :focus")).to_have_count(0)

    with gm.page.expect_download() as download:
        gm.control("Download the players' map").click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")
