"""Each form, sent as its page draws it, does what it says."""

import pytest

from campaign.models import Campaign
from tests.support.pages import Page
from tests.support.party import DIALOG, HTMX, has, stored

pytestmark = pytest.mark.one_database


def test_starting_a_campaign_with_house_rules(party):
    form = party.stranger.open("/").follow("Start a campaign").form("name")
    page = form.submit(name=" Winter ", language="ru", dice="table", natural_six=False, min_pool="0", foul_world="off")
    campaign = Campaign.objects.get(name="Winter")
    assert (page.url, campaign.language, campaign.seats.get().role) == (campaign.get_absolute_url(), "ru", "gm")
    assert has(campaign.house_rules, dice="table", natural_six=False, min_pool=0, foul_world="off", cold_illness=1)


def test_an_untouched_form_starts_a_campaign_with_the_default_rules(party):
    party.stranger.open("/new/svalker/").form("name").submit(name="Plain")
    assert Campaign.objects.get(name="Plain").house_rules == party.read("campaign")["settings"]


def test_a_player_makes_a_character_and_lands_on_its_sheet(party):
    form = party.anna.open(party.url("table")).follow("Make your svalker").command_form()
    page = form.submit(name="Zip", personality="Jumpy.\r\nLoud.", archetype="agile")
    sheet = party.sheet("Zip")
    assert page.url == party.url("sheet", sheet["id"])
    assert has(sheet, player="anna", archetype="agile", personality="Jumpy.\nLoud.")
    assert sheet["agility"] > max(sheet["strength"], sheet["instinct"])
    assert "Agile" not in party.boris.open(party.url("fill_in", "make_character")).text


def test_the_gm_adds_characters_with_given_or_rolled_stats_and_an_enemy(party):
    party.form("add_character").send(name="Zip", player="anna", strength="6", agility="1", instinct="2")
    assert has(party.sheet("Zip"), player="anna", strength=6, hp=6, agility=1, instinct=2, npc=False)
    party.form("add_character").send(name="Blob", archetype="strong")
    assert party.sheet("Blob")["strength"] >= 4
    party.form("add_enemy").send(name="Rat", max_hp="9", gm_notes="Shy")
    assert has(party.sheet("Rat"), npc=True, met=False, hp=9, gm_notes="Shy")
    assert "Rat" not in party.anna.open(party.url("table")).text
    party.gm.open(party.url("table")).press("Show to the players")
    assert "Rat" in party.anna.open(party.url("table")).text


def test_editing_a_sheet(scene):
    form = scene.form("adjust", character=scene.zip)
    form.send(name="Zap", strength="6", fed=True, stage="2", disease_strength="3")
    assert has(scene.sheet(scene.zip), name="Zap", hp=5, max_hp=6, fed=True, disease={"stage": 2, "strength": 3})
    scene.form("adjust", character=scene.zip).send(stage="0", fed=False)
    assert has(scene.sheet(scene.zip), disease=None, fed=False)


def test_the_sheets_form_fells_and_raises_a_character(scene):
    scene.form("adjust", character=scene.zip).send(hp="0")
    scene.form("adjust", character=scene.gnat).send(hp="2")
    assert (scene.sheet(scene.zip)["status"], scene.sheet(scene.gnat)["status"]) == ("dying", "active")


def test_a_cell_of_the_table_sets_its_one_value(scene):
    before = scene.sheet(scene.zip)
    response = scene.gm.open(scene.url("table")).form("luck").send(HTMX, luck="7")
    assert response.status_code == 204
    assert scene.sheet(scene.zip) == before | {"luck": 7}


def test_edit_forms_sent_untouched_change_nothing(scene):
    scene.do("adjust", character=scene.zip, disease={"stage": 2, "strength": 2}, history="One.\n\nTwo.")
    traits = {"effects": [{"on": "hunt", "dice": 1}, {"on": "hide", "pip": -1}], "tool_for": ["treat_wounds", "hunt"]}
    scene.do("edit_item", character=scene.zip, item=scene.tooth, stat="agility", **traits)
    scene.do("edit_catalogue", item=scene.lamp, **traits)
    before = (scene.records(), scene.read("campaign", by=scene.spectator))
    forms = [scene.form("adjust", character=key) for key in (scene.zip, scene.blob, scene.gnat, scene.wolf)]
    forms += [scene.form(name, character=scene.zip, item=scene.tooth) for name in ("describe", "pass_character")]
    forms += [scene.form("edit_item", character=scene.zip, item=scene.tooth)]
    forms += [scene.form(name, item=scene.lamp) for name in ("edit_catalogue", "configure", "set_weather")]
    for form in forms:
        assert form.send().status_code == 302
        assert (scene.records(), scene.read("campaign", by=scene.spectator)) == before, form.action


def test_a_form_left_open_does_not_overwrite_what_changed_meanwhile(scene):
    sheet, story = scene.form("adjust", character=scene.zip), scene.form("describe", scene.anna, character=scene.zip)
    item, rules = scene.form("edit_item", character=scene.zip, item=scene.rations), scene.form("configure")
    scene.do("eat", character=scene.zip, item=scene.rations)
    scene.do("adjust", character=scene.zip, hp=1, disease={"stage": 1}, personality="Grim")
    scene.do("configure", name="Winter", settings={"natural_six": False})
    sheet.send(luck="9")
    story.send(history="Long")
    item.send(name="Biscuits")
    rules.send(min_pool="3")
    zip_, details = scene.sheet(scene.zip), scene.read("campaign")
    assert has(zip_, luck=9, history="Long", hp=1, fed=True, personality="Grim", disease={"stage": 1, "strength": 1})
    assert scene.pack(scene.zip)["Biscuits"]["quantity"] == 2
    assert details["name"] == "Winter"
    assert has(details["settings"], min_pool=3, natural_six=False, dice="table")


def test_a_form_that_was_refused_once_still_spares_what_changed_meanwhile(scene):
    form = scene.form("adjust", character=scene.zip)
    scene.do("adjust", character=scene.zip, hp=1)
    form.submit(luck="many").command_form().send(luck="9")
    assert has(scene.sheet(scene.zip), luck=9, hp=1)


def test_a_form_opened_while_a_character_was_up_does_not_stop_its_dying_clock(scene):
    form = scene.form("adjust", character=scene.zip)
    scene.do("adjust", character=scene.zip, hp=0, dying_days=40)
    form.send(looks="Pale")
    assert has(scene.sheet(scene.zip), looks="Pale", status="dying", dying_days=40)


def test_an_items_form_left_open_keeps_an_effect_added_meanwhile(scene):
    form = scene.form("edit_item", character=scene.zip, item=scene.tooth)
    scene.do("edit_item", character=scene.zip, item=scene.tooth, effects=[{"on": "hunt", "dice": 1}])
    form.send(damage="2")
    assert has(scene.pack(scene.zip)["Tooth"], damage=2, effects=[{"on": "hunt", "dice": 1, "pip": 0}])


def test_passing_a_character_on(scene):
    scene.anna.open(scene.url("sheet", scene.zip)).follow("Pass to").command_form().send(player="boris")
    assert scene.sheet(scene.zip)["player"] == "boris"
    assert not scene.anna.open(scene.url("sheet", scene.zip)).all("button", "Sleep")
    scene.form("pass_character", scene.boris, character=scene.zip).send(player="")
    assert scene.sheet(scene.zip)["player"] is None


def test_an_item_with_effects_is_given_edited_and_taken(scene):
    effect = {"effects0_0": "hunt", "effects0_1": "+1", "effects1_0": "hide", "effects1_2": "−1"}
    scene.form("add_item", character=scene.blob).send(name="Spear", kind="weapon", equipped=True, **effect)
    spear = scene.pack(scene.blob)["Spear"]
    hunt, hide = {"on": "hunt", "dice": 1, "pip": 0}, {"on": "hide", "dice": 0, "pip": -1}
    assert has(spear, kind="weapon", equipped=True, effects=[hunt, hide])
    assert "Spear" not in scene.pack(scene.zip)
    about = {"character": scene.blob, "item": spear["id"]}
    scene.form("edit_item", **about).send(effects0_1="", equipped=False)
    assert has(scene.pack(scene.blob)["Spear"], equipped=False, effects=[hide])
    scene.form("remove_item", **about).send()
    assert scene.pack(scene.blob) == {}


def test_an_effect_needs_its_roll(scene):
    page = scene.form("add_item").submit(name="Spear", effects0_1="1")
    assert (page.status, "Fill in the first box" in page.text) == (400, True)


def test_part_of_a_stack_is_handed_over_or_taken(scene):
    about = {"character": scene.zip, "item": scene.rations}
    scene.form("hand_over", scene.anna, **about).send(to=scene.blob, quantity="1")
    scene.form("remove_item", **about).send(quantity="1")
    assert [scene.pack(key)["Rations"]["quantity"] for key in (scene.zip, scene.blob)] == [1, 1]


def test_the_catalogue_is_added_to_edited_handed_out_and_struck_from(scene):
    catalogue = scene.url("catalogue")
    scene.form("add_to_catalogue").send(name="Aardvark jerky", kind="food", quantity="4")
    key = next(item["id"] for item in scene.state()["catalogue"] if item["name"] == "Aardvark jerky")
    scene.form("edit_catalogue", item=key).send(badness="2")
    scene.form("give_items").send(characters=[scene.zip, scene.blob], items=[key, scene.lamp], **{scene.lamp: "2"})
    for character in (scene.zip, scene.blob):
        assert has(scene.pack(character)["Aardvark jerky"], quantity=4, badness=2)
        assert scene.pack(character)["Lamp"]["quantity"] == 2
    listed = scene.state()["catalogue"]
    scene.gm.open(catalogue).press("Remove")
    assert scene.state()["catalogue"] == listed[1:]


def test_a_condition_goes_to_the_whole_party_and_is_lifted_from_one(scene):
    scene.form("add_condition").send(
        characters=[scene.zip, scene.blob, scene.gnat],
        name="Wet",
        temperature="−1",
        dice="+1",
        turns="2",
        on=["hunt"],
        secret=True,
    )
    for key in (scene.zip, scene.blob, scene.gnat):
        wet = scene.sheet(key)["conditions"][-1]
        assert has(wet, name="Wet", temperature=-1, dice=1, turns=2, on=["hunt"], secret=True)
    assert scene.sheet(scene.wolf)["conditions"] == []
    scene.gm.open(scene.url("sheet", scene.zip)).press("Lift: Wet")
    assert [condition["name"] for condition in scene.sheet(scene.zip)["conditions"]] == ["Muddy"]


def test_a_check_shows_its_odds_and_then_is_rolled(scene):
    form, before = scene.form("check", character=scene.zip), stored()
    typed = {"stat": "agility", "difficulty": "2", "label": "jump"}
    # Two or more of three dice at 5 or 6: 7/27.
    assert "26%" in Page(scene.gm, scene.gm.post(form.action, form.filled(**typed) | {"preview": 1}, DIALOG)).text
    assert stored() == before
    form.send(**typed)
    (roll,) = scene.state(scene.anna)["open_rolls"]
    assert has(roll, character=scene.zip, pool=3, difficulty=2, label="jump")


@pytest.mark.parametrize(("button", "luck", "waits"), [("Keep it", 2, 0), ("+1 success", 1, 0), ("Reroll", 1, 1)])
def test_the_decision_on_a_roll(scene, button, luck, waits):
    scene.roll([6, 3, 2])
    assert "A decision waits for you" in scene.anna.open("/").text
    scene.anna.open(scene.url("sheet", scene.zip)).press(button)
    assert (scene.sheet(scene.zip)["luck"], len(scene.state()["open_rolls"])) == (luck, waits)


def test_exposure_and_a_spot_check_open_their_rolls(scene):
    scene.form("expose", character=scene.zip).send(strength="3")
    scene.gm.open(scene.url("table")).follow("Spot check").command_form().send(character=scene.wolf)
    infection, spot = scene.state()["open_rolls"]
    assert has(infection, character=scene.zip, purpose="infection", difficulty=3)
    assert has(spot, character=scene.wolf, purpose="spot", target_name="Blob")


def test_xp_carries_over_into_a_level(scene):
    scene.form("award_xp").send(characters=[scene.zip], amount="130")
    assert has(scene.sheet(scene.zip), level=2, xp=30)
    assert has(scene.sheet(scene.blob), level=1, xp=0)


def test_the_days_end_is_shown_first_and_a_line_can_be_waived(scene):
    before = stored()
    page = scene.gm.open(scene.url("table")).follow("End the day")
    assert "Zip eats: Rations" in page.text
    assert "Blob goes hungry" in page.text
    form, waive = page.command_form(), f"{scene.blob}:food"
    assert waive in [box.attrs.get("value") for box in page.all("input")]
    again = Page(scene.gm, scene.gm.post(form.action, form.filled(waive=waive) | {"preview": 1}, HTMX))
    assert stored() == before
    report = again.command_form().submit()
    assert "Zip eats: Rations" in report.text
    assert "Blob is spared" in report.text
    assert (scene.state()["turn"], scene.sheet(scene.blob)["hp"]) == (2, 4)
    assert report.press("Undo").status == 200
    assert scene.state()["turn"] == 1


def test_the_day_cannot_end_while_a_roll_lacks_its_dice(scene):
    form = scene.form("end_turn")
    scene.roll()
    assert form.send().status_code == 422
    page = scene.gm.open(scene.url("fill_in", "end_turn"))
    assert "The day cannot end" in page.text
    page.form("faces").send(faces="6 6 6")
    assert scene.form("end_turn").send().status_code == 302


def test_notes_are_pinned_for_all_and_not_overwritten_unseen(party):
    party.form("pin_notes").send(text="One.\r\nTwo.")
    late = party.form("pin_notes")
    party.form("pin_notes").send(text="Mind the hatch.")
    page = late.submit(text="Mine")
    assert (page.status, page.command_form()["text"]) == (409, "Mine")
    assert "Mind the hatch." in party.spectator.open(party.url("world")).text
    party.form("pin_notes").send(text="")
    assert party.read("campaign")["notes"] == ""


def test_a_spectator_posts_from_the_story(party):
    page = party.spectator.open(party.url("story")).form("text").submit(text="Bravo!")
    assert "Bravo!" in page.text
    assert party.log()[0]["text"] == "sam, out of character: Bravo!"


def test_house_rules_are_changed_shown_and_logged(party):
    form = party.gm.open(party.url("settings")).follow("Edit").command_form()
    assert form.submit(name="Winter", dice="table", natural_six=False).url == party.url("settings")
    assert has(party.read("campaign")["settings"], dice="table", natural_six=False, min_pool=1)
    for name in ("settings", "rules", "log"):
        assert "We roll real dice" in party.anna.open(party.url(name)).text
