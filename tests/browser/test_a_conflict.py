import pytest
from playwright.sync_api import expect

from campaign.campaigns import members
from campaign.campaigns.create import create_campaign
from campaign.engine.execute import execute
from campaign.engine.schemas import command_reader, new_campaign_model
from campaign.models import User
from tests.support.person import PASSWORD, PHONE

pytestmark = pytest.mark.browser


@pytest.fixture
def table(person):
    """A GM on a laptop, and Kit's player on a phone, with real dice. Kit has no tokens, so no roll waits for one."""
    keeper, player = (User.objects.create_user(name, password=PASSWORD) for name in ("keeper", "anna"))
    campaign = create_campaign(
        keeper, new_campaign_model("fate")(name="Rooftops", system="fate", settings={"dice": "table"})
    )
    members.accept(player, members.invite(campaign.seats.get(), members.NewInvite()).code)
    for sheet in (
        {"name": "Kit", "player": "anna", "skills": {"strength": 2, "agility": 1, "deceit": 2}},
        {"name": "Sniper", "npc": True, "met": True, "skills": {"shooting": 3}},
    ):
        execute(
            keeper, campaign.id, command_reader("fate").validate_python({"type": "add_character", "tokens": 0} | sheet)
        )
    people = person("keeper"), person("anna", screen=PHONE)
    for somebody in people:
        somebody.log_in()
        somebody.press("Rooftops")
    return people


def enter(somebody, faces):
    somebody.fill(faces=faces)
    somebody.press("Enter the dice")


def zone(somebody, name):
    return somebody.page.locator(".zone", has=somebody.page.get_by_role("heading", name=name)).locator(".fighter")


def test_a_shot_from_the_roof_a_climb_sand_in_the_eyes_and_a_flight(table):
    gm, anna = table
    gm.press("Start a conflict")
    gm.fill_in("Zone 1", "Street")
    gm.fill_in("Zone 2", "Roof")
    gm.page.get_by_label("Add a link that differs").select_option(label="Street ↔ Roof")
    up, down = (gm.page.get_by_role("group", name=way) for way in ("Street → Roof", "Roof → Street"))
    up.get_by_label("Getting there").select_option("strength")
    up.get_by_label("Difficulty").select_option("2")
    down.get_by_label("Getting there").select_option("")
    down.get_by_label("Can shoot").check()
    gm.tick("Sniper")
    sniper = gm.page.locator(".entrants > li", has_text="Sniper")
    sniper.get_by_label("Zone").select_option(label="Roof")
    sniper.get_by_label("Order").fill("0")
    gm.press("Start a conflict")

    # The shot is 3 + 1, and the dodge 1 + 0: a point of stress and a mild consequence.
    gm.press("Attack")
    gm.fill(story="A bolt from behind the chimney.")
    gm.press("Roll it")
    enter(gm, "+000")
    anna.page.reload()
    anna.tab("Conflict")
    expect(anna.page.locator(".decision")).to_contain_text("A bolt from behind the chimney.")
    anna.fill(skill="agility")
    anna.press("Defend")
    for key in ("plus", "minus", "blank", "blank"):
        anna.press(key)
    anna.press("Enter the dice")
    anna.sees("damage 3")
    anna.front.locator("[name=way][value='1 mild']").check()
    anna.fill(mild="A grazed shoulder")
    anna.press("Take it")

    # There is no shot back, so Kit climbs: 2 + 0 against 2.
    anna.press("Attack")
    anna.sees("Sniper (out of reach)")
    anna.page.keyboard.press("Escape")
    anna.press("→ Roof")
    anna.press("Go")
    enter(anna, "0 0 + −")
    expect(zone(anna, "Roof").filter(has_text="Kit")).to_contain_text("A grazed shoulder")
    gm.page.reload()
    gm.press("Pass")

    # The sand is 2 + 1, against 0.
    anna.page.reload()
    anna.press("Create an advantage")
    anna.fill(name="Sand in the eyes", skill="deceit")
    anna.press("Roll it")
    enter(anna, "1,0,0,0")
    gm.page.reload()
    expect(gm.page.locator("[name=skill]")).to_have_value("agility")
    gm.fill(skill="perception")
    gm.press("Defend")
    enter(gm, "0000")
    gm.press("Pass")

    anna.page.reload()
    expect(anna.page.get_by_role("region", name="Advantages")).to_contain_text("Sand in the eyes")
    anna.press("Flee")
    anna.press("Flee")
    anna.sees("No conflict is on.")
    gm.tab("Table")
    expect(gm.page.get_by_label("Kit: Tokens")).to_have_value("1")


def test_a_zone_is_renamed_before_the_conflict_and_during_it(table):
    gm, _anna = table
    gm.press("Start a conflict")
    gm.fill_in("Zone 2", "Roof")
    gm.page.get_by_label("Add a link that differs").select_option(label="Here ↔ Roof")
    gm.page.get_by_role("group", name="Roof → Here").get_by_label("Can shoot").check()
    gm.tick("Sniper")
    gm.page.locator(".entrants > li", has_text="Sniper").get_by_label("Zone").select_option(label="Roof")
    gm.fill_in("Zone 2", "")
    expect(gm.page.locator(".link-row")).to_have_count(0)
    gm.fill_in("Zone 2", "Attic")
    expect(gm.page.get_by_role("group", name="Attic → Here").get_by_label("Can shoot")).to_be_checked()
    gm.press("Start a conflict")
    expect(zone(gm, "Attic")).to_contain_text("Sniper")

    gm.press("Redraw the zones")
    gm.fill_in("Zone 2", "")
    gm.sees("Where those in “Attic” go")
    gm.fill_in("Zone 2", "Tower")
    gm.sees("Tower → Here")
    gm.press("Save")
    expect(zone(gm, "Tower")).to_contain_text("Sniper")
    expect(gm.page.locator(".zone", has_text="Sniper")).to_contain_text("Here: an open way, a line of fire")
