"""Nobody waits in the dark: who must do what, and how each comes to know."""

import re

import pytest

from campaign.models import User
from tests.support.due import send_what_is_due
from tests.support.games import SCENES
from tests.support.party import HTMX, Person

pytestmark = pytest.mark.one_database


def owed(party, person=None):
    return {(each.player, each.character.name): each.what for each in party.reader(person).awaited()}


def title(person, url):
    return re.search("<title>(.*?)</title>", person.open(url).html, re.DOTALL)[1].strip()


def pulse(html):
    return re.search('data-pulse="([^"]+)"', html)[1]


@pytest.fixture
def day(party):
    """Zip and Blob have their whole day before them."""
    stats = {"strength": 3, "agility": 3, "instinct": 3, "luck": 1}
    party.zip = party.make("add_character", name="Zip", player="anna", **stats)
    party.blob = party.make("add_character", name="Blob", player="boris", **stats)
    return party


def test_a_player_is_awaited_until_done_for_today_and_again_tomorrow(day):
    assert owed(day).keys() == {("anna", "Zip"), ("boris", "Blob")}
    day.anna.open(day.url("sheet", day.zip)).press("Done for today")
    assert owed(day).keys() == {("boris", "Blob")}
    assert (day.state(day.anna)["your_move"], day.state()["your_move"]) == (None, None)
    day.do("done", by=day.boris)
    assert "end the day" in day.gm.open("/").text
    day.do("end_turn", waive=[{"character": key, "step": "food"} for key in (day.zip, day.blob)])
    assert owed(day).keys() == {("anna", "Zip"), ("boris", "Blob")}


def test_being_done_does_not_excuse_a_decision(day):
    day.do("done", by=day.anna)
    day.do("check", character=day.zip, stat="agility", difficulty=4)
    assert day.state(day.anna)["your_move"] == "decision"
    for person, url in [(day.gm, day.url("table")), (day.boris, "/")]:
        assert "decides on Luck" in person.open(url).text


def test_the_title_is_marked_while_it_is_ones_move(day):
    urls = ["/", day.url("sheet", day.zip), day.url("log")]
    marked = [title(day.anna, url) for url in urls]
    day.do("done", by=day.anna)
    for url, before in zip(urls, marked, strict=True):
        assert before != title(day.anna, url)
        assert before.endswith(title(day.anna, url))


def test_home_and_the_public_page_learn_of_what_their_readers_may_see_and_of_nothing_else(day):
    link = day.gm.api("PATCH", day.url("api:campaign"), {"public": True}).json()["public_url"]
    polls = [(person, pulse(person.open(url).html)) for person, url in [(day.anna, "/"), (Person(), link)]]
    day.says("Psst", to=["boris"])
    day.do("adjust", character=day.zip, gm_notes="Knows")
    assert [person.get(url).status_code for person, url in polls] == [204, 204]
    day.says("Dawn")
    assert [person.get(url).status_code for person, url in polls] == [205, 205]


def test_the_sheet_that_comes_with_a_reply_is_current(day):
    headers = HTMX | {"X-Page": day.url("sheet", day.zip)}
    poll = pulse(day.press(day.anna, {"type": "sleep", "character": day.zip}, headers).content.decode())
    assert day.anna.get(poll).status_code == 204
    day.do("sleep", character=day.blob)
    assert day.anna.get(poll).status_code == 205


@pytest.mark.parametrize("system", SCENES)
def test_a_page_learns_of_a_change_that_shows_on_it_and_is_not_in_its_log(watched):
    scene = watched
    for command, fields in [("adjust", {"character": scene.wolf, "name": "Werewolf"}), ("undo", {})]:
        poll = pulse(scene.anna.open(scene.url("table")).html)
        scene.do(command, **fields)
        assert scene.anna.get(poll).status_code == 205
    poll = pulse(scene.anna.open(scene.url("table")).html)
    scene.do("adjust", character=scene.lurker, name="Dragon")
    scene.do("undo")
    assert scene.anna.get(poll).status_code == 204


def test_the_gm_is_awaited_for_a_player_who_has_become_a_spectator(fate):
    fate.attacked()
    assert ("anna", "Zip") in owed(fate)
    fate.gm.api("PATCH", fate.url("api:member", fate.seat(fate.anna).key), {"role": "spectator"})
    assert owed(fate).keys() == {(None, "Zip")}


def test_a_death_awaits_the_gm_and_not_the_player(day):
    day.do("adjust", character=day.zip, hp=0, dying_days=0)
    assert (None, "Zip") in owed(day)


def test_a_new_decision_is_mailed_though_an_older_one_still_waits(fate, settings, mailoutbox):
    fate.compelled()
    settings.MAIL_IS_SET_UP = True
    User.objects.update(email="somebody@example.org")
    fate.anna.api("PATCH", fate.url("api:campaign"), {"mail": True})
    fate.roll(secret=True)
    send_what_is_due()
    assert mailoutbox == []
    fate.attacked()
    send_what_is_due()
    assert len(mailoutbox) == 1


def test_undoing_a_day_takes_back_the_standing_orders_that_ran_in_it(day):
    day.do("set_orders", character=day.zip, orders=[{"type": "hunt"}, {"type": "sleep"}])
    before = day.records()
    night = day.do("end_turn", orders=[day.zip])
    assert {"hunt", "sleep"} <= {event.code for event in night.events.all()}
    day.do("undo")
    assert day.records() == before
