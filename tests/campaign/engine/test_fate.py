"""Fate through the write path: refusals, undo, and the sample game."""

import re

import pytest

from campaign.models import Campaign
from tests.support.fate_scene import BLANKS
from tests.support.party import has, problem, stored, undone_after
from tests.support.svalker_scene import pages_for

pytestmark = pytest.mark.one_database


def assert_refused(fate, person, body, code):
    before, body = stored(), body | {"story": "With a flourish"}
    problem(fate.send(person, body), 422, code)
    assert fate.press(person, body).status_code == 422
    assert stored() == before


def test_an_unknown_skill_changes_nothing(fate):
    fate.conflict()
    attack = {"type": "attack", "character": fate.zip, "targets": [fate.wolf]}
    assert_refused(fate, fate.anna, attack | {"skill": "Juggling"}, "no_such_skill")
    assert fate.send(fate.anna, attack | {"skill": "рукопашная"}).status_code == 201


def test_a_move_out_of_turn_changes_nothing(fate):
    fate.conflict()
    for person in (fate.boris, fate.gm):
        assert_refused(fate, person, {"type": "move", "character": fate.blob, "zone": "Roof"}, "not_your_turn")


def test_a_short_absorption_changes_nothing(fate):
    fate.hit()
    for way in ({"stress": 2}, {"consequences": {"mild": "Bitten"}}, {"stress": 3}):
        assert_refused(fate, fate.anna, {"type": "absorb", "character": fate.zip} | way, "not_enough")


def test_the_numbers_and_items_of_an_accepted_sheet_are_the_gms(fate):
    bodies = [{"type": "revise", "character": fate.newt, "skills": {"will": 4}}, fate.example("add_item")]
    assert [fate.send(fate.anna, body).status_code for body in bodies] == [201, 201]
    fate.do("accept_character", character=fate.newt)
    assert [fate.send(fate.anna, body).status_code for body in bodies] == [403, 403]


def test_a_whole_conflict_is_undone_move_by_move(fate):
    history = []

    def do(kind, /, **fields):
        history.append((fate.records(), fate.state(fate.anna)))
        return fate.do(kind, **fields).reply

    def roll(kind, faces, /, **fields):
        key = do(kind, **fields)["roll"]["id"]
        do("enter_dice", roll=key, faces=faces)
        return key

    do("start_conflict", zones=["Yard"], fighters=[{"mob": fate.rat}, {"character": fate.zip}])
    rat = fate.state()["conflict"]["acting"]
    roll("attack", [1, 1, 1, 0], character=rat, skill="melee", targets=[fate.zip])
    do("keep", roll=roll("defend", BLANKS, character=fate.zip, skill="agility"))
    do("absorb", character=fate.zip, stress=1, consequences={"mild": "Bitten"})
    blow = roll("attack", BLANKS, character=fate.zip, skill="melee", targets=[rat])
    do("use_advantage", roll=blow, advantage=fate.cover, effect="bonus")
    do("spend_token", roll=blow, effect="bonus")
    do("keep", roll=blow)
    roll("defend", BLANKS, character=rat, skill="agility")
    do("give_verdict", character=fate.zip, target=rat, dies=True)
    assert (fate.state()["conflict"], fate.sheet(rat)["status"], fate.sheet(fate.zip)["tokens"]) == (None, "dead", 1)

    for before in reversed(history):
        fate.do("undo")
        assert (fate.records(), fate.state(fate.anna)) == before


def test_an_undone_flight_takes_back_its_token(fate):
    fate.hit()
    fate.do("absorb", character=fate.zip, consequences={"moderate": "Mauled"})
    with undone_after(fate):
        fate.do("flee", by=fate.anna, character=fate.zip)
        assert has(fate.sheet(fate.zip), tokens=3, fighting=False)


@pytest.mark.parametrize(("language", "title"), [("en", "The Salt Bell"), ("ru", "[а-яё ]+")])
def test_the_sample_game_waits_for_its_owner_to_defend(party, language, title):
    owner = party.gm
    owner.speaks(language)
    response = owner.api("POST", "/api/v1/campaigns/sample/", {"system": "fate"})
    party.id, party.system = response.json()["id"], "fate"
    assert re.fullmatch(title, Campaign.objects.get(id=party.id).name, re.IGNORECASE)
    (wait,) = party.state()["waiting"]
    assert (wait["for"], party.sheet(wait["character"])["player"]) == ("defence", owner.name)
    if language == "ru":
        assert re.findall("[A-Za-z]+", " ".join(told["text"] for told in party.log()).replace(owner.name, "")) == []
    for url in pages_for(party, owner):
        owner.open(url)
    assert owner.open(party.url("sheet", wait["character"])).form("skill").submit().status == 200
    assert wait not in party.state()["waiting"]


def test_a_player_cannot_sound_out_an_enemys_wounds_by_trying_to_treat_them(fate):
    fate.do("adjust", character=fate.wolf, mental={"consequences": {"severe": "Afraid of fire"}})
    treat = {"type": "treat", "character": fate.zip, "target": fate.wolf, "harm": "mental"}
    for severity in ("mild", "severe"):
        problem(fate.anna.api("POST", fate.url("api:preview"), treat | {"severity": severity}), 403)
    assert fate.send(fate.gm, treat | {"severity": "severe"}).status_code == 201


def test_a_full_stack_loses_nothing(fate):
    fate.do("add_item", characters=[fate.zip, fate.blob], name="Coin", quantity=9000)
    fate.do("hand_over", character=fate.zip, item=fate.pack(fate.zip)["Coin"]["id"], to=fate.blob)
    assert sum(item["quantity"] for item in fate.sheet(fate.blob)["items"]) == 18_000


def test_rebuilding_a_sheet_gives_no_spent_token_back(fate):
    for _ in range(2):
        fate.do("declare_detail", by=fate.anna, character=fate.newt, text="There is a ladder.")
    problem(fate.send(fate.anna, {"type": "revise", "character": fate.newt, "refresh": 1}), 422, "not_enough")


def test_only_the_gm_reads_an_enemys_wounds(fate):
    fate.conflict()
    fate.do("keep", roll=fate.rolls("attack", BLANKS, character=fate.zip, skill="melee", targets=[fate.wolf]))
    fate.rolls("defend", BLANKS, character=fate.wolf, skill="will")
    fate.do("absorb", character=fate.wolf, consequences={"mild": "Lame"})
    assert fate.log(q="Lame")[0]["text"] == "Wolf absorbs the damage → Lame (mild)"
    assert "Lame" in fate.gm.open(fate.url("conflict")).text
    assert "Wolf absorbs the damage" in [told["text"] for told in fate.log(fate.anna)]
    assert fate.log(fate.anna, q="Lame") == []
    assert not [url for url in pages_for(fate, fate.anna) if "Lame" in fate.anna.open(url).html]

    fate.do("end_conflict")
    fate.do("keep", roll=fate.rolls("treat", [1, 1, 0, 0], character=fate.zip, target=fate.wolf, severity="mild"))
    assert "heals after 1 long rest" in fate.log()[0]["text"]
    assert fate.log(fate.anna)[0]["text"] == "Zip treats Wolf: [+] [+] [0] [0] +2 Fair (Medicine 0, real dice)"


@pytest.mark.parametrize(
    ("lot", "told"), [({}, "Wolf stays taken out"), ({"recovers": True}, "Wolf gets up again")], ids=["stays", "up"]
)
def test_the_log_says_what_the_verdict_is(fate, lot, told):
    fate.victory()
    fate.do("give_verdict", character=fate.zip, target=fate.wolf, **lot)
    assert [each["text"] for each in fate.log(fate.anna)[:2]] == [told, "Zip decides the lot of Wolf"]
