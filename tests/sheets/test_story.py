"""The Story page, and the home page's cards."""

import re

import pytest

from campaign.log import marks
from tests.campaign.transfer.test_formats import migrated, through_an_export


@pytest.fixture
def read_up(scene):
    for person in scene.anna, scene.boris:
        marks.start_afresh(scene.seat(person))
    return scene


def story(scene, person, **query):
    return person.open(scene.url("story", **query))


def numbers(page):
    return [int(number) for number in re.findall(r"Post (\d+)", page.text)]


def test_it_opens_at_the_first_unread_and_loads_earlier_and_later_parts(scene):
    keys = [scene.says(f"Post {number}") for number in range(120)]
    scene.anna.post(scene.url("read"), {"event": keys[59]})
    page = story(scene, scene.anna)
    assert numbers(page) == list(range(54, 90))
    assert page.text.index("Post 59") < page.text.index("New ↓") < page.text.index("Post 60")
    assert numbers(page := page.follow("↑ Earlier")) == list(range(24, 90))
    assert numbers(page := page.follow("↓ Read on")) == list(range(24, 120))
    assert (page.links("↓ Read on"), page.html.count("data-unread")) == ([], 60)


def test_ones_own_moves_are_never_what_it_opens_at(read_up):
    for number in range(60):
        read_up.says(f"Post {number}", by=read_up.anna)
    page = story(read_up, read_up.anna)
    assert (numbers(page)[-1], "New ↓" in page.text, page.html.count("data-unread")) == (59, False, 1)


def test_a_link_far_past_the_mark_reads_nothing(read_up):
    keys = [read_up.says(f"Post {number}") for number in range(20)]
    page = read_up.anna.open(read_up.url("event", keys[15]))
    assert (numbers(page), "data-unread" in page.html) == (list(range(9, 20)), False)
    assert numbers(page.follow("To the first unread")) == list(range(20))


def test_one_who_comes_back_is_told_what_befell_them_and_what_is_awaited(read_up):
    scene = read_up
    scene.do("adjust", character=scene.blob, hp=1, fed=False)
    scene.says("Beware of ||Zip||", to=["boris"])
    scene.says("Not for him", to=["anna"])
    scene.says("Where is @Blob?", by=scene.anna, room="talk")
    scene.do("end_turn")
    scene.says("Well?", awaits=["boris"])
    missed = story(scene, scene.boris).text.partition("Since you were here")[2].partition("New ↓")[0]
    expected = ["Blob goes hungry", "Blob falls", "greta whispers to you Beware of ▒▒▒", "anna mentions you"]
    assert [line for line in [*expected, "A post awaits your answer"] if line not in missed] == []
    assert "Zip" not in missed
    card = scene.boris.open("/")
    assert all(line in card.text for line in ("Unread: 3", "Blob: dying", "3 unread posts are for you"))
    assert card.links("The Gully") == [scene.url("story")]


def test_others_bare_moves_fold_and_ones_own_do_not(read_up):
    for action in "rest", "sleep":
        read_up.do(action, by=read_up.anna, character=read_up.zip)
    read_up.do("eat", by=read_up.anna, character=read_up.zip, item=read_up.rations)
    line = "<summary>Zip rests, sleeps and eats</summary>"
    assert [line in story(read_up, person).html for person in (read_up.boris, read_up.anna)] == [True, False]


def test_a_round_is_one_card_with_its_narration(scene):
    scene.fight()
    scene.do("declare", character=scene.zip, move="attack", target=scene.wolf)
    scene.press(scene.gm, {"type": "resolve_round", "story": ""}, story="It leaps")
    scene.all_dice_show(1)
    scene.do("close_round")
    for page in story(scene, scene.boris, end=1), scene.boris.open(scene.url("fight")):
        assert "It leaps" in page.text
        assert "Zip attacks Wolf in melee 0 to 0 → no damage" in page.text.partition("Die by die")[0]
        assert page.form("text")


@pytest.mark.parametrize("system", ["svalker", "fate"])
def test_the_gm_narrates_and_awaits_the_rooms_players_with_one_press(watched):
    watched.make("add_room", name="Cellar", characters=[watched.blob])
    form = watched.gm.open(watched.url("table")).form("text")
    form.values["await_all"] = ["on"]
    form.submit(text="Dawn")
    assert [wait["member"] for wait in watched.state()["awaited_posts"]] == ["anna"]


def test_a_check_and_the_days_end_carry_narration(scene):
    scene.form("check", character=scene.blob).submit(story="The ice creaks")
    scene.all_dice_show(6)
    scene.form("end_turn").submit(story="Night falls")
    assert [event["params"]["text"] for event in scene.log(kind="posts")] == ["Night falls", "The ice creaks"]


def test_a_search_marks_its_match_and_finds_only_the_sheets_that_one_sees(scene):
    scene.says("Взял верёвку")
    scene.do("adjust", character=scene.zip, history="Вьёт верёвки.")
    scene.do("adjust", character=scene.blob, gm_notes="Боится верёвок.")
    assert "<mark>верёвку</mark>" in scene.anna.open(scene.url("log", q="верёвка")).html
    found = [scene.read("log", by=person, q="верёвка")["sheets"] for person in (scene.anna, scene.gm)]
    assert found == [[scene.zip], [scene.zip, scene.blob]]


@pytest.mark.parametrize("upgraded", [migrated, through_an_export])
def test_an_old_text_is_copied_as_it_was_until_it_is_edited(scene, upgraded):
    event = scene.says("- one")
    scene.do("pin_notes", text="- two")
    copy = upgraded(scene)
    assert "• one" in copy.read("copy", event=event)["text"]
    assert "<li>two</li>" in copy.gm.open(copy.url("table")).html
    copy.do("edit_post", event=event, text="- one!")
    assert "- one!" in copy.read("copy", event=event)["text"]


def test_a_cached_card_follows_the_game_and_the_reading(read_up, settings):
    settings.CACHES = {**settings.CACHES, "cards": settings.IN_MEMORY | {"LOCATION": "this test"}}
    assert "Unread" not in read_up.anna.open("/").text
    event = read_up.says("Dawn")
    assert "Unread: 1" in read_up.anna.open("/").text
    read_up.anna.post(read_up.url("read"), {"event": event})
    assert "Unread" not in read_up.anna.open("/").text
    read_up.do("end_turn")
    assert re.search("The Gully Svalker · Day 2", read_up.anna.open("/").text)
