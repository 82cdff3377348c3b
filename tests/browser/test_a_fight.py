import pytest
from playwright.sync_api import expect

from campaign.campaigns import members
from campaign.campaigns.create import create_campaign
from campaign.engine.execute import execute
from campaign.engine.schemas import command_reader, new_campaign_model
from campaign.models import User
from tests.support.person import PASSWORD, PHONE

pytestmark = pytest.mark.browser

CLUB = {"name": "Club", "kind": "weapon", "stat": "strength", "equipped": True}
SLING = {"name": "Sling", "kind": "weapon", "reach": "ranged"}


@pytest.fixture
def table(person):
    """A GM on a laptop, and the players of Ox and Owl on phones, with real dice."""
    keeper, *players = (User.objects.create_user(name, password=PASSWORD) for name in ("keeper", "anna", "boris"))
    campaign = create_campaign(
        keeper, new_campaign_model("svalker")(name="The Pit", system="svalker", settings={"dice": "table"})
    )
    invite = members.invite(campaign.seats.get(), members.NewInvite())
    sheets = (
        {"name": "Ox", "strength": 4, "agility": 2, "instinct": 2, "luck": 1, "items": [CLUB]},
        {"name": "Owl", "strength": 3, "agility": 2, "instinct": 4, "luck": 0, "items": [SLING]},
    )
    for player, sheet in zip(players, sheets, strict=True):
        members.accept(player, invite.code)
        command = {"type": "add_character", "player": player.username} | sheet
        execute(keeper, campaign.id, command_reader("svalker").validate_python(command))
    people = person("keeper"), person("anna", screen=PHONE), person("boris", screen=PHONE)
    for somebody in people:
        somebody.log_in()
        somebody.press("The Pit")
    return people


def enter(somebody, roll, faces):
    card = somebody.page.locator(".decision", has=somebody.page.get_by_role("heading", name=roll))
    card.locator("[name=faces]").fill(faces)
    somebody.press("Enter the dice", card)


def fighter(somebody, name):
    return somebody.page.locator(".fighter", has=somebody.page.get_by_role("link", name=name, exact=True))


def test_two_svalkers_fight_three_rats_to_the_end(table):
    gm, anna, boris = table
    gm.press("Start a fight")
    gm.fill_in("Wire rat", "3")
    gm.front.locator("li", has_text="Wire rat").get_by_label("Place on the line").fill("1")
    gm.press("Fight!")

    # Round 1: the rats, of 1 HP and three dice each, rush Ox. Ox waits for the first, and Owl shoots the second.
    anna.page.reload()
    anna.press("Round 1 Declare your move in the fight")
    expect(fighter(anna, "Wire rat 1")).to_contain_text("unhurt")
    anna.front.get_by_text("Other moves").click()
    anna.press("Wait to strike")
    boris.page.reload()
    boris.tab("Fight")
    boris.front.get_by_text("Weapons and remedies").click()
    boris.press("Equip")
    boris.press("Wire rat 2", boris.page.get_by_role("navigation", name="Target"))
    boris.press("Shoot")
    expect(fighter(boris, "Ox")).to_contain_text("has declared")
    expect(fighter(boris, "Ox")).not_to_contain_text("Wire rat 1")
    gm.press("Orders for several")
    gm.press("Declare")
    gm.sees("Everybody has declared. The GM throws the dice.")
    gm.press("Throw the dice")

    for roll, faces in {
        "Wire rat 1 strikes": "651",
        "Wire rat 1 fends": "111",
        "Wire rat 2 strikes": "511",
        "Wire rat 2 dodges": "511",
        "Wire rat 3 strikes": "111",
    }.items():
        enter(gm, roll, faces)
    boris.page.reload()
    enter(boris, "Owl takes aim", "6 5 1 1")
    anna.page.reload()
    enter(anna, "Ox fends", "5 1 1 1")
    enter(anna, "Ox strikes", "1 1 1 1")
    anna.press("+1 success", anna.page.locator(".decision", has_text="Ox strikes"))
    anna.sees("Round 2")
    expect(fighter(anna, "Ox")).to_contain_text("3/4")
    for rat in ("Wire rat 1", "Wire rat 2"):
        expect(fighter(anna, rat)).to_contain_text("down")

    # Round 2: Owl has a rat beside it, cannot shoot, and says nothing. The last rat does as before.
    boris.page.reload()
    expect(boris.page.get_by_role("button", name="Shoot")).to_have_count(0)
    anna.press("Full Attack")
    gm.page.reload()
    gm.press("Repeat the orders")
    gm.press("Throw the dice")
    enter(gm, "Ox strikes", "4 4 1 1")
    enter(gm, "Wire rat 3 strikes", "6 1 1")
    enter(gm, "Wire rat 3 fends", "6 1 1")
    gm.sees("The fight is over")
    gm.sees("still standing: Ox, Owl")
    anna.tab("Sheet")
    expect(anna.page.locator(".vitals .hp")).to_contain_text("2/4")
    expect(anna.page.locator(".vitals .actions")).to_contain_text("3/3")
