"""The pages of whole games, in both languages."""

import random
import re
from contextlib import suppress

import pytest

from campaign.engine.execute import execute
from campaign.models import Campaign
from rules.core.dice import Dice
from rules.core.refusals import Refusal
from rules.svalker.fight.rounds import ResolveRound
from tests.support.party import Party, Person
from tests.support.prose import assert_worded, in_russian
from tests.support.svalker.random_play import SECRET, random_command, random_house_rules
from tests.support.svalker_scene import FORMS, pages_for

pytestmark = [pytest.mark.one_database, pytest.mark.slow]


def assert_reads_well(page, language):
    assert_worded(page.text)
    assert in_russian(page.text.replace("Русский", "")) == (language == "ru"), page.url
    ids = [element.attrs["id"] for element in page.elements if "id" in element.attrs]
    assert len(ids) == len(set(ids)), page.url


def pick_a_fight(party):
    """Chance alone may bring none. Returns a newcomer, whose Luck will hold a round open, and an enemy."""
    if party.reader().game.fight:
        party.do("end_fight")
    party.all_dice_show(5)
    newt = party.make("add_character", name="Newt", player="anna", luck=3, strength=3, agility=3, instinct=3)
    game = party.reader().game
    fighters = [{"character": one.id} for one in game.characters if one.status != "dead"]
    party.do("start_fight", fighters=fighters, enemies=[{"beast": game.bestiary[0].id, "count": 2}])
    return newt, party.reader().game.fight.fighters[-1].character


@pytest.mark.parametrize(("seed", "language", "dice"), [(1, "en", "server"), (3, "ru", "table")])
def test_every_page_reads_well_after_a_random_game(db, seed, language, dice):
    rng = random.Random(seed)
    party = Party(**random_house_rules(rng) | {"dice": dice})
    for person in (party.gm, party.anna):
        person.speaks(language)

    def play_on(moves):
        for _ in range(moves):
            with suppress(Refusal):
                yield execute(party.gm.user, party.id, random_command(rng, party.reader().whole_game), dice=Dice(rng))

    def read_the_fight():
        for person in (party.gm, party.anna):
            assert_reads_well(page := person.open(party.url("fight")), language)
        assert SECRET not in page.html

    *_, entry = play_on(50)
    newt, enemy = pick_a_fight(party)
    party.do("declare", character=newt, move="attack", target=enemy)
    read_the_fight()
    execute(party.gm.user, party.id, ResolveRound(), dice=Dice(rng))
    assert party.reader().game.fight.rolling
    read_the_fight()
    for played in play_on(15):
        if played.command in ("resolve_round", "close_round"):
            read_the_fight()
    for url in [*pages_for(party, party.gm), party.url("fill_in", "end_turn"), party.url("report", entry.key)]:
        assert_reads_well(party.gm.open(url), language)
    for url in pages_for(party, party.anna):
        assert_reads_well(page := party.anna.open(url), language)
        assert SECRET not in page.html


@pytest.mark.parametrize("language", ["en", "ru"])
def test_every_form_reads_well(scene, language):
    scene.gm.speaks(language)
    for name, example in FORMS.items():
        assert_reads_well(scene.gm.open(scene.url("fill_in", name, **example.query(scene))), language)


def test_the_forms_of_an_empty_campaign_open(party):
    for name in ("check", "expose", "spot", "add_condition", "award_xp", "add_item", "give_items", "end_turn"):
        assert_reads_well(party.gm.open(party.url("fill_in", name)), "en")


@pytest.mark.parametrize("who", ["anna", "spectator"])
def test_no_link_leads_to_a_refusal(scene, who):
    person = getattr(scene, who)
    links = {link.partition("#")[0] for url in pages_for(scene, person) for link in person.open(url).links()}
    # One link to an event, and one to a square, stand for the rest.
    links = {re.sub(r"/log/\w+/|square=\w+", "…", link): link for link in sorted(links)}.values()
    assert len(links) > 10
    assert [link for link in links if person.get(link).status_code != 200] == []


@pytest.mark.parametrize("language", ["en", "ru"])
def test_the_sample_game_opens_mid_story_in_its_owners_language(db, language):
    owner = Person("olga", language=language)
    table = owner.open("/").form("Open a sample game" if language == "en" else "csrfmiddlewaretoken").submit()
    campaign = Campaign.objects.get()
    assert (table.url, campaign.language) == (campaign.get_absolute_url(), language)
    state = owner.api("GET", f"/api/v1/campaigns/{campaign.id}/state/").json()
    assert state["turn"] > 1
    assert state["your_move"] == "decision"
    names = [thing["name"] for one in state["characters"] for thing in (one, *one["items"])]
    assert {in_russian(name) for name in names} == {language == "ru"}
    for url in [
        *(f"characters/{one['id']}/" for one in state["characters"]),
        "",
        "log/",
        "map/",
        "book/",
        "do/end_turn/",
    ]:
        assert_reads_well(owner.open(table.url + url), language)


def posts(page):
    return [int(number) for number in re.findall(r"Post no\. (\d+)", page.text)]


def test_the_log_pages_back_within_its_filter(party):
    for number in range(60):
        party.do("post", text=f"Post no. {number}.")
    first = party.anna.open(party.url("log")).form("kind").submit(kind="posts")
    second = first.follow("Earlier")
    assert posts(first) + posts(second) == list(reversed(range(60)))
    assert "sits down" not in second.text
    assert not second.links("Earlier")
    assert posts(second.follow("↑ To the newest")) == posts(first)


def test_a_link_to_an_event_stays_true_as_the_log_grows(party):
    party.do("post", text="Post no. 1.")
    link = party.url("event", party.log()[0]["id"])
    assert link in party.anna.open(party.url("log")).links()
    party.do("post", text="Post no. 2.")
    assert re.search(r'is-post marked".*?Post no. (\d)', party.anna.open(link).html, re.DOTALL)[1] == "1"


def test_the_log_is_filtered_by_character_and_day(scene):
    scene.do("sleep", character=scene.zip)
    scene.do("end_turn")
    scene.do("rest", character=scene.zip)
    scene.do("rest", character=scene.blob)
    form = scene.anna.open(scene.url("log")).form("kind")
    text = form.submit(character=scene.zip, turn="2").text
    assert [line in text for line in ("Zip rests", "Blob rests", "Zip sleeps")] == [True, False, False]
    assert "Nothing fits" in form.submit(turn="9").text


def test_a_night_roll_settled_late_does_not_repeat_a_days_heading(scene):
    scene.do("adjust", character=scene.zip, disease={"stage": 1})
    scene.do("end_turn")
    scene.do("rest", character=scene.blob)
    (roll,) = scene.state()["open_rolls"]
    scene.do("enter_dice", roll=roll["id"], faces=[6] * roll["pool"])
    scene.do("rest", character=scene.zip)
    assert [event["turn"] for event in scene.log(kind="rolls")][:1] == [1]
    page = scene.anna.open(scene.url("log"))
    assert re.findall(r"<h2[^>]*>Day (\d)</h2>", page.html) == ["2", "1"]


def test_the_tables_undo_takes_back_what_it_names_and_not_a_later_move(scene):
    scene.do("set_weather", temperature=-2)
    page = scene.gm.open(scene.url("table"))
    scene.do("sleep", by=scene.anna, character=scene.zip)
    page.press("Undo")
    assert (scene.state()["weather"], scene.sheet(scene.zip)["actions_left"]) == (0, 2)
