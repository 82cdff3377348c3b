"""A fight, played with the forms and buttons that its pages draw."""

import json

import pytest

from campaign.models import Campaign
from tests.support.party import HTMX, Person, has, problem, rolled_back, stored, undone_after
from tests.support.prose import assert_worded
from tests.support.svalker_scene import B1, C3

pytestmark = pytest.mark.one_database


def fight(party, by=None, **query):
    return (by or party.gm).open(party.url("fight", **query))


def line(party, detail, by=None):
    return {fighter["name"]: fighter[detail] for fighter in party.state(by)["fight"]["fighters"]}


def rolls(party):
    return {(roll["name"], roll["purpose"]): roll for roll in party.state()["open_rolls"]}


def type_dice(party, **faces):
    """A fighter's faces by its name, on the GM's page. The rest show 1."""
    for (name, purpose), roll in rolls(party).items():
        wanted = faces.get(name, []) if purpose.startswith(("attack", "flee")) else []
        party.do("enter_dice", roll=roll["id"], faces=(wanted + [1] * roll["pool"])[: roll["pool"]])


def test_a_fight_starts_with_those_on_the_square_and_three_numbered_rats(scene):
    form = fight(scene).follow("Start a fight").command_form()
    rats = {f"in-{scene.rat}": "3", f"position-{scene.rat}": "−4", f"surprised-{scene.rat}": True}
    with undone_after(scene):
        page = form.submit(**rats, **{f"in-{scene.gnat}": False, f"position-{scene.wolf}": "0"})
        assert page.url == scene.url("fight")
        places = {"Zip": 0, "Blob": 0, "Wolf": 0, "Rat 1": -4, "Rat 2": -4, "Rat 3": -4}
        assert line(scene, "position", scene.anna) == places
        assert [name for name, side in line(scene, "side").items() if side == "party"] == ["Zip", "Blob"]
        assert [name for name, late in line(scene, "surprised").items() if late] == ["Rat 1", "Rat 2", "Rat 3"]
        assert has(scene.sheet("Rat 3"), hp=1, agility=2, square=B1)
        assert list(scene.pack("Rat 3")) == ["Tooth"]
        assert "Yet to declare: Zip, Blob, Wolf " in fight(scene, scene.spectator).text


def test_a_fight_with_one_side_is_refused(scene):
    before = stored()
    page = scene.form("start_fight").submit(**{f"in-{scene.wolf}": False})
    assert (page.status, "two sides" in page.text) == (422, True)
    assert stored() == before


def test_latecomers_are_numbered_on_and_take_any_side(brawl):
    form = fight(brawl).follow("+ Add latecomers").follow("Show the GM's other characters (1)").command_form()
    assert f"in-{brawl.zip}" not in form.values
    assert form.send().status_code == 400
    brawl.do("place", character=brawl.lurker, square=B1)
    form.send(**{f"in-{brawl.rat}": "1", f"in-{brawl.lurker}": True, f"side-{brawl.lurker}": "party"})
    assert has(line(brawl, "side", brawl.anna), **{"Rat 3": "enemies", "Lurker": "party"})


def test_the_gm_moves_a_fighter_takes_one_out_and_ends_the_fight(brawl):
    page, before = fight(brawl), stored()
    form = page.follow("Move: Wolf").command_form()
    form.send()
    assert stored() == before
    with undone_after(brawl):
        form.send(position="-2")
        assert line(brawl, "position") == {"Zip": 0, "Blob": 0, "Wolf": -2, "Rat 1": 3, "Rat 2": 3}
    with undone_after(brawl, moves=2):
        page.press("Take out: Blob")
        assert list(line(brawl, "side")) == ["Zip", "Wolf", "Rat 1", "Rat 2"]
        assert brawl.send(brawl.boris, {"type": "rest", "character": brawl.blob}).status_code == 201
    with undone_after(brawl, moves=2):
        assert "The fight is over" in page.press("End the fight").text
        assert brawl.send(brawl.gm, {"type": "end_turn"}).status_code == 201


def test_a_player_picks_the_target_and_the_stats(brawl):
    brawl.do("place_fighter", character=brawl.rats[1], position=0)
    brawl.do("place_fighter", character=brawl.wolf, position=0)
    brawl.do("declare", character=brawl.wolf, move="attack", target=brawl.blob)
    page = fight(brawl, brawl.boris)
    for choice in (f"target={brawl.rats[1]}", "stat=agility", "melee_defence=agility"):
        page = brawl.boris.open(next(link for link in page.links() if choice in link.split("#")[0].split("?")[-1]))
    page.press("Strike")
    assert has(line(brawl, "order", brawl.boris)["Blob"], move="attack", target=brawl.rats[1])
    brawl.do("resolve_round")
    assert [rolls(brawl)["Blob", purpose]["pool"] for purpose in ("attack_melee", "defence_melee")] == [3, 3]


def test_a_stat_that_is_only_being_looked_at_takes_the_tick_off_the_move(brawl):
    page = fight(brawl, brawl.boris).press("Retreat")
    assert page.all("button", "✓ Retreat")
    assert not brawl.boris.open(brawl.url("fight", melee_defence="agility")).all("button", "✓")


def test_a_declaration_can_be_changed_until_the_dice_are_thrown(brawl):
    page = fight(brawl, brawl.anna)
    assert page.press("Retreat").all("button", "✓ Retreat")
    marked = page.press("Approach and strike").all("button", "✓")
    assert [button.text for button in marked] == ["✓ Approach and strike"]
    fight(brawl).press("Throw the dice")
    before = stored()
    late = page.press("Flee")
    assert (late.status, "S38" in late.text) == (422, True)
    assert stored() == before
    type_dice(brawl)
    brawl.do("close_round")
    assert line(brawl, "position")["Zip"] == 1
    assert page.press("Flee").status == 409


def test_a_player_is_shown_only_legal_moves(brawl):
    brawl.do("place_fighter", character=brawl.wolf, position=0)
    page = fight(brawl, brawl.anna, target=brawl.rats[0])
    commands = [json.loads(button.attrs["value"]) for button in page.all("button") if "form" in button.attrs]
    assert {command.get("move") for command in commands} >= {"approach", "full_defence", "retreat", "flee"}
    assert not page.all("button", "Throw")
    for command in commands:
        with rolled_back():
            assert brawl.send(brawl.anna, command).status_code == 201, command


def test_a_weapon_taken_up_after_declaring_is_the_one_that_is_used(brawl):
    gun = {"name": "Gun", "kind": "weapon", "reach": "ranged", "damage": 2, "equipped": False}
    brawl.do("add_item", character=brawl.zip, **gun)
    page = fight(brawl, brawl.anna).press("Throw junk").press("Equip")
    assert page.all("button", "✓ Shoot")
    brawl.do("resolve_round")
    type_dice(brawl, Zip=[5])
    brawl.do("close_round")
    assert brawl.sheet(brawl.wolf)["hp"] == 4 - 2


def test_the_gm_orders_several_at_once_and_sees_the_odds(brawl):
    brawl.do("declare", character=brawl.wolf, move="retreat")
    brawl.do("declare", character=brawl.blob, move="full_attack", target=brawl.wolf)
    form, before = fight(brawl).follow("Orders for several").command_form(), stored()
    # Two dice of junk succeed on sixes, and Blob has no defence: 1 − (5/6)².
    preview = brawl.gm.post(form.action, form.filled(move="attack", target=brawl.blob) | {"preview": 1}, HTMX)
    assert preview.status_code == 200
    assert "31%" in preview.content.decode()
    assert stored() == before
    form.send(move="attack", target=brawl.blob)
    assert fight(brawl).text.count("attacks Blob from afar · wounds 31% · fells 0%") == 2
    assert line(brawl, "order")["Wolf"]["move"] == "retreat"
    assert line(brawl, "declared", brawl.anna) == {"Zip": False} | dict.fromkeys(
        ("Blob", "Wolf", "Rat 1", "Rat 2"), True
    )


def test_the_gm_throws_keeps_an_absent_players_roll_and_repeats_the_orders(brawl):
    brawl.do("declare", characters=brawl.rats, move="attack", target=brawl.zip)
    brawl.do("declare", character=brawl.blob, move="retreat")
    assert not fight(brawl).all("button", "Repeat")
    page = fight(brawl).press("Throw the dice")
    assert page.press("Keep all the rolls").status == 422
    type_dice(brawl, **{"Rat 1": [6, 5]})
    waiting = fight(brawl, brawl.anna)
    assert ("Waiting for: Zip" in waiting.text, bool(waiting.all("button", "Reroll"))) == (True, True)
    assert brawl.sheet(brawl.zip)["hp"] == 3
    page = page.press("Keep all the rolls")
    assert has(brawl.sheet(brawl.zip), hp=2, luck=2)
    assert "Rat 1 against Zip: 1 to 0" in page.text
    page.press("Repeat the orders")
    assert [name for name, declared in line(brawl, "declared").items() if declared] == ["Rat 1", "Rat 2"]
    assert has(line(brawl, "order")["Rat 2"], move="attack", target=brawl.zip)


def test_a_target_taken_out_in_mid_round_is_still_named(brawl):
    brawl.do("place_fighter", character=brawl.wolf, position=0)
    brawl.do("declare", characters=[brawl.zip, brawl.blob], move="attack", target=brawl.wolf)
    page = fight(brawl).press("Throw the dice").press("Take out: Wolf")
    assert "attacks Wolf in melee" in page.text
    type_dice(brawl)
    assert_worded(fight(brawl).text)


ILLEGAL = {
    "a friend": ("S40", None, {"move": "attack", "target": "blob"}),
    "nobody": ("S40", None, {"move": "attack"}),
    "an onlooker": ("S43", None, {"move": "approach", "target": "gnat"}),
    "a shot on the run": ("S43", None, {"move": "approach", "target": "wolf", "reach": "ranged"}),
    "a shot by Strength": ("S39", None, {"move": "attack", "target": "wolf", "stat": "strength"}),
    "a shot in melee": (
        "S40",
        ("place_fighter", {"position": 3}),
        {"move": "full_attack", "target": "wolf"},
    ),
    "surprised": ("S47", ("place_fighter", {"surprised": True}), {"move": "flee"}),
    "fallen": ("S47", ("adjust", {"hp": 0}), {"move": "flee"}),
    "too ill": ("S47", ("adjust", {"hp": 4, "disease": {"stage": 4}}), {"move": "flee"}),
}


def assert_refused_by(rule, party, command):
    before = stored()
    message = problem(party.send(party.anna, command), 422)["message"]
    assert rule in message
    assert_worded(message)
    assert rule in party.press(party.anna, command, HTMX).content.decode()
    assert stored() == before


@pytest.mark.parametrize("case", ILLEGAL)
def test_an_illegal_declaration_names_its_rule_and_changes_nothing(brawl, case):
    rule, ruling, order = ILLEGAL[case]
    if ruling:
        brawl.do(ruling[0], character=brawl.zip, **ruling[1])
    target = {"target": getattr(brawl, order["target"])} if "target" in order else {}
    assert_refused_by(rule, brawl, {"type": "declare", "character": brawl.zip} | order | target)


def test_a_sleeper_cannot_declare_and_a_fighter_takes_no_action_of_the_day(scene):
    scene.do("sleep", character=scene.zip)
    scene.fight()
    assert_refused_by("S47", scene, scene.example("declare"))
    assert_refused_by("S37", scene, scene.example("hunt"))


def test_one_illegal_order_among_several_gives_none(brawl):
    brawl.do("place_fighter", character=brawl.rats[1], position=0)
    brawl.do("place_fighter", character=brawl.blob, position=-1)
    before = stored()
    page = brawl.form("declare").submit(move="attack", target=brawl.blob)
    assert (page.status, "S40" in page.text) == (422, True)
    assert stored() == before


def test_taking_back_a_round_restores_everything_and_spares_those_elsewhere(brawl):
    newt = brawl.make("add_character", name="Newt", player="boris", square=C3, luck=0)
    brawl.do("declare", character=brawl.zip, move="attack", target=brawl.rats[0])
    brawl.do("declare", character=brawl.blob, move="flee")
    brawl.do("declare", characters=[brawl.wolf, *brawl.rats], move="attack", target=brawl.zip)
    with rolled_back():
        brawl.do("sleep", by=brawl.boris, character=newt)
        wanted = brawl.records()

    fight(brawl).press("Throw the dice")
    brawl.do("sleep", by=brawl.boris, character=newt)
    type_dice(brawl, Wolf=[6], Blob=[6])
    brawl.do("spend_luck", by=brawl.anna, roll=rolls(brawl)["Zip", "attack_ranged"]["id"], effect="success")
    page = fight(brawl).press("Keep all the rolls")
    assert has(brawl.sheet(brawl.zip), hp=2, luck=1)
    assert ("Blob" in line(brawl, "side"), brawl.sheet("Rat 1")["status"]) == (False, "dying")
    (ground,) = (square for square in brawl.state(brawl.anna)["squares"] if square["label"] == "B1")
    assert "Tooth" in [item["name"] for item in ground["items"]]

    page = page.press("Take back the round")
    assert brawl.records() == wanted
    assert ("Round 1" in page.text, "gets away" in page.text) == (True, False)


def test_the_round_that_ended_the_fight_is_taken_back_too(scene):
    scene.fight()
    scene.do("declare", character=scene.zip, move="attack", target=scene.wolf)
    before = scene.records()
    scene.do("resolve_round")
    type_dice(scene, Zip=[6, 6, 6, 6])
    page = fight(scene).press("Keep all the rolls")
    assert "There is no fight on" in page.text
    assert page.text.index("The fight is over") < page.text.index("Die by die")
    page.press("Take back the round")
    assert scene.records() == before


def test_a_kind_of_enemy_is_added_edited_and_removed(scene):
    def toad():
        (found,) = (beast for beast in scene.state()["bestiary"] if beast["id"] != scene.rat)
        return found

    form = scene.gm.open(scene.url("bestiary")).follow("+ Add").command_form()
    claws = {"claws": "Spit", "reach": "ranged", "damage": "2"}
    form.send(name="Toad", strength="2", max_hp="7", flee_difficulty="1", gear=[scene.lamp], **claws)
    assert has(toad(), name="Toad", strength=2, max_hp=7, flee_difficulty=1)
    spit, lamp = toad()["items"]
    assert lamp["name"] == "Lamp"
    assert has(spit, name="Spit", kind="weapon", reach="ranged", damage=2, innate=True, equipped=True)
    scene.form("edit_bestiary", beast=toad()["id"]).send(kept=["0"], max_hp="", agility="5")
    assert has(toad(), items=[spit], max_hp=None, agility=5, strength=2)
    scene.gm.open(scene.url("bestiary")).press("Remove")
    assert len(scene.state()["bestiary"]) == 1


def test_an_untouched_edit_keeps_a_kind_of_enemy_the_same(party):
    box = {"name": "Stove", "quantity": 2, "identify_needs": 3, "unknown_name": "Box"}
    party.do("add_to_bestiary", name="Toad", luck=2, flee_difficulty=2, looks="One.\n\nTwo.", items=[box])
    before, links = party.records(), party.gm.open(party.url("bestiary")).links("Edit")
    assert len(links) > 3
    for link in links:
        assert party.gm.open(link).command_form().send().status_code == 302
    assert party.records() == before


def test_the_sample_games_enemy_is_fought_to_the_end(db, monkeypatch):
    owner = Person("olga")
    owner.open("/").form("Open a sample game").submit()
    page = owner.open(Campaign.objects.get().get_absolute_url()).follow("Start a fight").command_form().submit()
    assert ("Round 1" in page.text, "Rag hound" in page.text) == (True, True)
    # Every die is a six, and the hound gives up its defence.
    monkeypatch.setattr("rules.core.dice.Dice.roll", lambda dice, sides=6: sides)
    page = page.follow("Rag hound", nth=-1).press("Full Attack")
    page = owner.open(page.url.partition("?")[0]).press("Full Attack").press("Throw the dice")
    if page.all("button", "Keep all the rolls"):
        page = page.press("Keep all the rolls")
    assert "The fight is over" in page.text


def test_a_fight_across_squares_is_asked_about_first_and_logged_for_the_gm(scene):
    page = scene.form("start_fight", all=1).submit(**{f"in-{scene.lurker}": True})
    assert (page.status, "B1: Zip, Blob, Gnat, Wolf; C3: Lurker" in page.text) == (400, True)
    assert scene.state()["fight"] is None
    page.command_form().send(apart=True)
    assert ["C3: Lurker" in scene.log(by)[0]["text"] for by in (scene.gm, scene.anna)] == [True, False]


def test_a_latecomer_from_another_square_is_asked_about_too(brawl):
    page = brawl.form("join_fight", all=1).submit(**{f"in-{brawl.lurker}": True})
    assert (page.status, "C3: Lurker" in page.text) == (400, True)


@pytest.mark.parametrize("on_a_map", [True, False])
def test_an_enemy_that_got_away_is_gone_until_the_gm_brings_it_back(scene, on_a_map):
    if not on_a_map:
        scene.without_a_map()
    scene.fight()
    scene.do("declare", character=scene.wolf, move="flee")
    scene.do("resolve_round")
    type_dice(scene, Wolf=[6])
    scene.do("close_round")
    assert has(scene.sheet(scene.wolf), square=None, got_away=True)
    assert f"in-{scene.wolf}" not in scene.form("start_fight").filled()
    form = scene.form("start_fight", all=1)
    assert (form[f"in-{scene.zip}"], form[f"in-{scene.wolf}"]) == ("on", "")
    form.send(**{f"in-{scene.wolf}": True})
    assert has(scene.sheet(scene.wolf), square=B1 if on_a_map else None, got_away=False)


@pytest.mark.parametrize(("surprised", "words"), [(True, "caught by surprise"), (False, "not caught by surprise")])
def test_a_change_of_surprise_is_logged_as_one(brawl, surprised, words):
    brawl.do("place_fighter", character=brawl.wolf, surprised=surprised)
    assert brawl.log()[0]["text"].endswith(f"→ {words}")
