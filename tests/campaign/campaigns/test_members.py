"""Invites, roles and leaving."""

from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.models import Invite, User
from rules.core.commands import Role
from tests.support.lived import exported, imported
from tests.support.party import NOTHING, PASSWORD, Person, problem, stored


def accept(person, code):
    return person.api("POST", f"/api/v1/invites/{code}/accept/")


def roles(party, by=None):
    return {member["username"]: member["role"] for member in party.read("campaign", by=by)["members"]}


def member(party, person):
    return party.url("api:member", party.seat(person).key)


@pytest.mark.parametrize("role", ["player", "gm", "spectator"])
def test_a_link_made_on_the_settings_page_seats_a_newcomer_in_its_role(party, role):
    Invite.objects.all().delete()
    page = party.gm.open(party.url("settings")).form("days").submit(role=role)
    link = page.all("input", "Invite link")[0].attrs["value"]
    form = Person().open(link).form("username")
    table = form.submit(username="Ёжик", password1=PASSWORD, password2=PASSWORD)
    assert table.url == party.url("table")
    assert roles(party)["Ёжик"] == role


def test_opening_a_link_does_not_join_until_the_button_is_pressed(party):
    page = party.stranger.open(party.invite().get_absolute_url())
    assert "stan" not in roles(party)
    page.press("Join")
    assert roles(party)["stan"] == "player"


def test_only_the_gm_sees_the_links(party):
    code = party.invite(Role.GM).code
    assert code in party.gm.open(party.url("settings")).html
    assert code not in party.anna.open(party.url("settings")).html


def test_an_expired_or_revoked_invite_is_like_none(party):
    expired, revoked = party.invite().code, party.invite().code
    party.gm.open(party.url("settings")).press("Revoke")
    Invite.objects.filter(code=expired).update(expires=timezone.now() - timedelta(seconds=1))
    for code in (expired, revoked):
        assert problem(accept(party.stranger, code), 404) == problem(accept(party.stranger, NOTHING), 404)
        account = {"username": "late", "password1": PASSWORD, "password2": PASSWORD}
        assert Person().post(f"/invite/{code}/", account).status_code == 404
        assert code not in str(party.read("invites"))
    assert not User.objects.filter(username="late").exists()


def test_an_invite_lasts_the_days_asked_for(party):
    code = party.gm.api("POST", party.url("api:invites"), {"days": 3}).json()["code"]
    invite = Invite.objects.get(code=code)
    assert round((invite.expires - invite.created) / timedelta(days=1)) == 3


def test_an_invite_promotes_and_never_demotes(party):
    code = party.invite().code
    for person in (party.gm, party.anna, party.spectator):
        assert accept(person, code).status_code == 200
    assert roles(party) == {"greta": "gm", "anna": "player", "boris": "player", "sam": "player"}


def test_an_old_link_reverses_neither_a_demotion_nor_a_removal(party):
    code = party.invite().code
    party.gm.api("PATCH", member(party, party.anna), {"role": "spectator"})
    accept(party.anna, code)
    assert roles(party)["anna"] == "spectator"
    party.gm.api("DELETE", member(party, party.boris))
    problem(accept(party.boris, code), 404)


def test_a_demoted_member_cannot_leave_and_come_back_by_the_old_link(party):
    code = party.invite(Role.GM).code
    accept(party.anna, code)
    party.gm.api("PATCH", member(party, party.anna), {"role": "spectator"})
    party.anna.api("DELETE", member(party, party.anna))
    accept(party.anna, code)
    assert roles(party).get("anna") != "gm"


@pytest.mark.parametrize(
    ("before", "after", "left"),
    [
        (Role.GM, Role.PLAYER, {Role.PLAYER, Role.SPECTATOR}),
        (Role.GM, Role.SPECTATOR, {Role.SPECTATOR}),
        (Role.PLAYER, Role.SPECTATOR, {Role.SPECTATOR}),
        (Role.SPECTATOR, Role.PLAYER, set(Role)),
    ],
)
def test_a_demotion_revokes_the_invites_to_higher_roles(party, before, after, left):
    carl = party.join("carl", before)
    codes = {role: party.invite(role).code for role in Role}
    assert party.gm.api("PATCH", member(party, carl), {"role": after}).status_code == 200
    assert {role for role, code in codes.items() if accept(party.stranger, code).status_code == 200} == left


def test_the_gm_changes_a_role_and_removes_a_member_on_the_page(scene):
    scene.gm.post(scene.url("change_role", scene.seat(scene.boris).key), {"role": "gm"})
    scene.gm.open(scene.url("settings")).press("Remove")
    assert roles(scene) == {"greta": "gm", "boris": "gm", "sam": "spectator"}
    assert scene.sheet(scene.zip)["player"] is None
    assert "The Gully" not in scene.anna.open("/").text
    assert scene.send(scene.boris, scene.example("sleep")).status_code == 201


def test_a_player_leaves_and_the_posts_stay(party):
    party.do("post", by=party.anna, text="Farewell")
    assert party.anna.open(party.url("settings")).press("Leave").url == "/"
    assert "anna" not in roles(party)
    assert party.log(kind="posts")[0]["text"] == "anna, out of character: Farewell"


def test_the_last_gm_stays_until_there_is_another(party):
    own = member(party, party.gm)
    problem(party.gm.api("DELETE", own), 422)
    problem(party.gm.api("PATCH", own, {"role": "player"}), 422)
    assert party.gm.post(party.url("remove_member", party.seat(party.gm).key)).status_code == 422
    party.gm.api("PATCH", member(party, party.anna), {"role": "gm"})
    assert party.gm.api("DELETE", own).status_code == 204
    problem(party.anna.api("DELETE", member(party, party.anna)), 422)


def seat_link(party, key):
    return party.gm.api("POST", party.url("api:invites"), {"seat": key}).json()["code"]


def annas_empty_seat(party):
    """The code of a link to it."""
    key = party.seat(party.anna).key
    party.anna.api("DELETE", party.url("api:member", key))
    return seat_link(party, key)


def test_whoever_holds_a_seat_edits_its_posts_and_under_another_name_is_named(party):
    post = party.says("Farewell", by=party.anna)
    accept(party.stranger, annas_empty_seat(party))
    assert party.log(party.boris)[0]["text"] == "stan takes the seat of anna (Player)"
    party.stranger.open(party.url("log")).follow("Edit").command_form().submit(text="So long")
    problem(party.send(party.boris, {"type": "edit_post", "event": post, "text": "Mine"}), 403)

    copy, byline = imported(party, exported(party)), "anna, out of character (edited by stan)"
    for game in party, copy:
        [event] = game.log(q="so long")
        assert (event["author"], event["text"]) == ("anna", f"{byline}: So long")
        assert byline in game.gm.open(game.url("log")).text
        assert byline in game.read("copy", event=post)["text"]
        assert byline in game.gm.get(game.url("chronicle")).getvalue().decode()

    accept(party.anna, seat_link(copy, party.seat(party.stranger).key))
    copy.do("edit_post", by=party.anna, event=post, text="Farewell")
    assert copy.log(q="farewell")[0]["text"] == "anna, out of character: Farewell"


def test_a_seats_link_says_whose_seat_it_is(scene):
    link = f"/invite/{annas_empty_seat(scene)}/"
    for person in Person(), scene.stranger:
        text = person.open(link).text
        assert ("the seat of anna" in text, "Its characters: Zip." in text, "give it up" in text) == (True, True, False)


def test_one_who_came_back_by_the_general_link_can_choose_to_take_their_old_seat(scene):
    link = f"/invite/{annas_empty_seat(scene)}/"
    drawn_before = scene.anna.open(link)
    scene.anna.open(scene.invite().get_absolute_url()).press("Join")
    warning = drawn_before.press("Join")
    assert "You already have a seat here" in warning.text
    assert not scene.sheet(scene.zip, scene.anna)["mine"]
    warning.press("Give up my seat")
    assert scene.sheet(scene.zip, scene.anna)["mine"]


def test_the_api_swaps_seats_only_when_told_to_and_never_of_one_who_plays(scene):
    url = f"/api/v1/invites/{annas_empty_seat(scene)}/accept/"
    before = stored()
    assert "seat of anna" in problem(scene.spectator.api("POST", url), 422, "already_seated")["message"]
    problem(scene.boris.api("POST", url, {"give_up_seat": True}), 422, "already_seated")
    assert stored() == before
    assert scene.spectator.api("POST", url, {"give_up_seat": True}).json()["role"] == "player"
    assert [event["code"] for event in scene.log()[:2]] == ["member_joins", "member_leaves"]


def test_a_used_link_leads_its_user_to_the_table_and_tells_others_that_it_is_used(party):
    code = annas_empty_seat(party)
    party.stranger.open(f"/invite/{code}/").press("Join")
    Invite.objects.update(expires=timezone.now())
    assert party.stranger.open(f"/invite/{code}/").url == party.url("table")
    assert accept(party.stranger, code).status_code == 200
    for person in Person(), party.anna, party.boris:
        assert "has been used" in person.open(f"/invite/{code}/", 404).text
    party.gm.api("DELETE", member(party, party.stranger))
    problem(accept(party.stranger, code), 404)


def test_an_archived_campaign_seats_nobody(party):
    codes = [party.invite(Role.GM).code, annas_empty_seat(party)]
    party.gm.api("PATCH", party.url("api:campaign"), {"archived": True})
    before = roles(party)
    for code in codes:
        for person in party.stranger, party.spectator:
            problem(accept(person, code), 422, "archived")
        assert "in the archive" in Person().open(f"/invite/{code}/", 422).text
        Person().post(f"/invite/{code}/", {"username": "olga", "password1": PASSWORD, "password2": PASSWORD})
    problem(party.gm.api("POST", party.url("api:invites")), 422, "archived")
    assert (roles(party), User.objects.filter(username="olga").exists()) == (before, False)

    party.gm.api("PATCH", party.url("api:campaign"), {"archived": False})
    assert accept(party.stranger, codes[0]).status_code == 200


def test_links_to_empty_seats_outlive_a_players_removal_and_not_a_gms(party):
    co_gm, key = party.join("gleb", "gm"), party.seat(party.anna).key
    party.anna.api("DELETE", party.url("api:member", key))
    code = seat_link(party, key)
    for person, left in [(party.boris, [code]), (co_gm, [])]:
        party.gm.api("DELETE", party.url("api:member", party.seat(person).key))
        assert [invite["code"] for invite in party.read("invites")["results"]] == left


@pytest.mark.parametrize(("name", "typed"), [("a" * 150, "A" * 150), ("Йорик", " и\u0306орик")])
def test_a_member_is_named_alike_wherever_a_command_takes_one(party, name, typed):
    party.join(name)
    zip_ = party.make("add_character", name="Zip", player=typed)
    party.do("pass_character", character=zip_, player=typed)
    room = party.make("add_room", name="Cellar", private=True, members=[typed])
    party.do("post", text="Psst", room=room, to=[typed], awaits=[typed])
    state = party.read("state")
    assert (state["characters"][0]["player"], state["awaited_posts"][0]["member"]) == (name, name)
