"""A form that is sent twice, or after the game has changed under it."""

import pytest
from django.urls import reverse

from campaign.campaigns import members
from campaign.models import Campaign
from rules.core.commands import Role
from tests.campaign.accounts.test_route_access import IN_A_CAMPAIGN, SITE
from tests.support.pages import Form
from tests.support.party import PASSWORD, stored

# Those that store nothing of a campaign's, or only set a value to what is sent.
HARMLESS = {
    *("setup", "sign_up", "invite", "account", "login", "logout", "set_language", "set_mail", "preview", "fight_ahead"),
    *("password_change", "password_reset", "password_reset_confirm"),
    *("notifications", "change_channels", "unsubscribe", "set_discord"),
}
ROUTES = SITE | IN_A_CAMPAIGN
POSTED = {name: ROUTES[name] for name in ROUTES.keys() - HARMLESS if "POST" in ROUTES[name].levels and ":" not in name}


@pytest.mark.one_database
@pytest.mark.parametrize("name", sorted(POSTED))
def test_any_page_that_is_sent_twice_acts_once(scene, name):
    route = POSTED[name]
    args = route.args(scene)
    url = scene.url(name, *args) if name in IN_A_CAMPAIGN else reverse(name, args=args)
    Campaign.objects.update(archived=route.archived)
    body = (
        (route.body_in(scene) or {})
        | {"nonce": "n"}
        | ({"name": "Again", "language": "en"} if name == "new_campaign" else {})
    )
    before = stored()
    scene.gm.post(url, body)
    once = stored()
    assert scene.gm.post(url, body).status_code < 400
    assert before != once == stored()


def test_two_tabs_of_the_account_page_spare_each_others_changes(party):
    first, second = (party.anna.open("/accounts/").form("language") for _ in range(2))
    first.send(time_zone="Europe/Moscow")
    second.send(email="anna@example.org", current_password=PASSWORD)
    party.anna.user.refresh_from_db()
    assert (party.anna.user.time_zone, party.anna.user.email) == ("Europe/Moscow", "anna@example.org")


def test_a_role_that_has_changed_meanwhile_is_not_put_back_or_replaced_unseen(party):
    url = party.url("change_role", party.seat(party.anna).key)
    page = party.gm.open(party.url("settings"))
    form = next(Form(page, each) for each in page.all("form") if each.attrs.get("action") == url)
    members.change_role(party.gm.user, party.id, party.seat(party.anna).key, Role.SPECTATOR)
    assert (form.send().status_code, form.send(role="gm").status_code) == (302, 409)
    assert party.seat(party.anna).role == "spectator"


@pytest.mark.parametrize("name", ["accept_character", "adjust"])
def test_numbers_that_the_gm_was_not_shown_are_not_accepted(fate, name):
    form = fate.form(name, character=fate.newt)
    fate.do("revise", character=fate.newt, skills={"will": 4})
    page = form.submit(**{"accepted": True} if name == "adjust" else {})
    assert (page.status, fate.sheet(fate.newt)["accepted"]) == (409, False)
    assert page.command_form()["skill_will"] == "4" if name == "adjust" else "Will +4" in page.text
    page.command_form().send()
    assert fate.sheet(fate.newt)["accepted"]


def test_a_fighter_who_was_ticked_and_is_gone_is_not_dropped(scene):
    form = scene.form("start_fight")
    scene.do("archive_character", character=scene.blob)
    assert form.send().status_code == 409
    assert form.send(**{f"in-{scene.blob}": False}).status_code == 302


def test_yesterdays_button_does_nothing_today(scene):
    page = scene.anna.open(scene.url("sheet", scene.zip))
    scene.do("end_turn")
    assert page.press("Eat").status == 409


def test_a_pasted_text_is_refused_whole_rather_than_cut_short(scene):
    page = scene.gm.open(scene.url("fill_in", "adjust", character=scene.zip))
    assert "maxlength" not in page.html
    assert "the limit is 100, and this has 101" in page.command_form().submit(name="x" * 101).text
