"""Typed text is never lost."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaign.campaigns import lifecycle
from campaign.models import Post
from tests.support.hosting.games import until
from tests.support.party import PASSWORD, has
from tests.support.person import PHONE

pytestmark = pytest.mark.browser

WHISPER = "Не верь паромщику.\n\nОн *лжёт*."
LONG = "The ferry creaks, and the fog comes down over the water."
IS_BACK = "This is your draft. It has not been sent."


def box(somebody):
    return somebody.page.locator("#post-text")


def aside(somebody):
    return somebody.front.locator(".draft textarea")


def test_a_whisper_survives_a_reload_a_dropped_connection_and_an_expired_login(scene, arrive):
    anna = arrive(scene.anna, scene.url("story", to="boris"), language="ru", screen=PHONE)
    send = anna.page.locator("#post-box .primary")

    def is_as_typed():
        expect(box(anna)).to_have_value(WHISPER)
        expect(anna.page.locator("#post-speaker")).to_have_value("ooc")
        expect(send).to_contain_text("boris")

    anna.fill(text=WHISPER, speaker="ooc")
    anna.reload()
    is_as_typed()

    anna.context.set_offline(True)
    send.click()
    anna.sees("The server does not answer. What you typed is still here: try again.")
    is_as_typed()
    anna.context.set_offline(False)

    Session.objects.filter(pk=scene.anna.browser.cookies["sessionid"].value).delete()
    anna.page.reload()
    anna.fill(username="anna", password=PASSWORD)
    anna.press("Log in")
    is_as_typed()

    send.click()
    anna.settle()
    assert Post.objects.filter(text=WHISPER).count() == 1
    assert "паромщику" in scene.boris.open(scene.url("story")).text
    assert "паромщику" not in scene.spectator.open(scene.url("story")).text
    anna.reload()
    expect(box(anna)).to_have_value("")


def test_a_post_begun_on_a_phone_is_finished_on_a_laptop(scene, arrive):
    phone = arrive(scene.anna, scene.url("story"), screen=PHONE)
    phone.fill(text=LONG)
    phone.put_away()
    laptop = arrive(scene.anna, scene.url("story"))
    expect(box(laptop)).to_have_value(LONG)
    laptop.sees(IS_BACK)
    laptop.fill(text=f"{LONG} We push off.")
    laptop.press("Post")
    laptop.put_away()
    assert scene.read("drafts", by=scene.anna)["results"] == []

    phone.show_tab(True)
    phone.sees("This draft has since been sent, changed or discarded somewhere else.")
    expect(box(phone)).to_have_value(LONG)


def test_what_was_typed_offline_reaches_the_server_with_the_next_page(scene, arrive):
    anna = arrive(scene.anna, scene.url("story"))
    anna.context.set_offline(True)
    anna.fill(text=LONG)
    anna.page.close()
    anna.context.set_offline(False)
    anna = anna.second_tab(scene.url("rules"))
    assert [draft["content"]["text"] for draft in scene.read("drafts", by=scene.anna)["results"]] == [LONG]
    assert anna.page.evaluate("localStorage.length") == 0


@pytest.mark.parametrize("second_opens_first", [True, False])
def test_a_quick_post_from_a_second_tab_spares_a_long_one(scene, arrive, second_opens_first):
    first = arrive(scene.anna, url := scene.url("story"))
    second = first.second_tab(url) if second_opens_first else None
    first.fill(text=LONG)
    second = second or first.second_tab(url)
    second.fill(text="Back in five.")
    second.press("Post")
    expect(box(second)).to_have_value("")
    first.reload()
    expect(box(first)).to_have_value(LONG)
    assert [post.text for post in Post.objects.all()] == ["Back in five."]


def test_two_drafts_of_one_form_can_be_swapped_and_discarded(scene, arrive):
    first = arrive(scene.anna, url := scene.url("story"))
    second = first.second_tab(url)
    first.fill(text=LONG)
    first.put_away()
    second.fill(text="Another.")
    second.reload()
    expect(box(second)).to_have_value("Another.")
    second.press("Go on with it")
    expect(box(second)).to_have_value(LONG)
    expect(aside(second)).to_have_value("Another.")
    second.press("Discard", second.page.locator(".draft"))
    second.press("Discard")
    second.reload()
    expect(box(second)).to_have_value("")
    expect(aside(second)).to_have_count(0)


@pytest.mark.parametrize("then", ["reloads", "catches up", "fiddles and presses again"])
def test_a_post_whose_reply_was_lost_is_not_doubled(scene, arrive, then):
    anna = arrive(scene.anna, scene.url("story"))
    anna.fill(text=LONG)
    anna.lose_the_reply()
    anna.press("Post")
    expect(box(anna)).to_have_value(LONG)
    if then == "reloads":
        anna.reload()
    elif then == "catches up":
        anna.catch_up()
    else:
        anna.fill(text=f"{LONG} ")
        anna.reload()
        anna.press("Post")
        anna.sees("That had already been sent, so it was not done twice.")
    expect(box(anna)).to_have_value("")
    expect(anna.page.locator(".problem")).to_have_count(0)
    assert Post.objects.count() == 1


def test_a_draft_that_is_rubbed_out_or_cancelled_in_a_second_tab_is_kept_for_the_first(scene, arrive):
    first = arrive(scene.gm, url := scene.url("table"))
    first.fill(text=LONG)
    first.press("Write the premise")
    first.fill(text="Mind the hatch.")
    second = first.second_tab(url)
    box(second).focus()
    for _letter in LONG:
        second.page.keyboard.press("Backspace")
    second.page.keyboard.type("brb")
    second.press("Post")
    second.press("Write the premise")
    second.fill(text="Mind the hatch. Or not.")
    second.press("Cancel")

    first.reload()
    expect(box(first)).to_have_value(LONG)
    first.press("Write the premise")
    expect(first.front.locator("[name=text]")).to_have_value("Mind the hatch.")


def test_a_long_russian_draft_reaches_the_server_and_a_failed_save_is_tried_again(scene, arrive):
    anna = arrive(scene.anna, scene.url("story"))
    anna.page.route("**/drafts/*", lambda route: route.abort(), times=1)
    anna.fill(text="Туман. " * 1200)
    with anna.page.expect_event("requestfailed"):
        anna.page.clock.run_for(2000)
    until(lambda: anna.page.clock.run_for(20_000) or not anna.page.evaluate("localStorage.length"))
    anna.fill(text="Туман. " * 1300)
    anna.put_away()
    assert scene.read("drafts", by=scene.anna)["results"][0]["content"]["text"] == "Туман. " * 1300


def test_a_draft_that_comes_late_does_not_untick_secret(scene, arrive):
    gm = arrive(scene.gm, scene.url("fill_in", "free_roll"))
    gm.fill(dice="2d6")
    gm.put_away()
    with gm.slow_line("**/drafts/*"):
        gm.page.reload()
        gm.fill(secret=True)
    expect(aside(gm)).to_have_value("Dice: 2d6")
    expect(gm.front.locator("[name=secret]")).to_be_checked()


def test_the_same_words_can_be_posted_twice_on_purpose(scene, arrive):
    anna = arrive(scene.anna, scene.url("story"))
    for _ in range(2):
        anna.fill(text="Knock.")
        anna.press("Post")
    assert Post.objects.count() == 2


def test_what_is_typed_while_a_post_is_on_its_way_stays(scene, arrive):
    anna = arrive(scene.anna, scene.url("story", end=1))
    anna.fill(text="First.")
    with anna.slow_line("**/do/post/*"):
        anna.control("Post").click()
        box(anna).press_sequentially("Second")
    expect(anna.page.locator(".move").last).to_contain_text("First.")
    expect(box(anna)).to_have_value("Second")
    anna.reload()
    expect(box(anna)).to_have_value("Second")


def test_a_half_typed_post_outlives_the_campaigns_archiving(scene, arrive):
    anna = arrive(scene.anna, scene.url("story"))
    anna.fill(text=LONG)
    lifecycle.set_archived(scene.gm.user, scene.id, archived=True)
    anna.catch_up()
    expect(aside(anna)).to_have_value(LONG)
    anna.reload()
    expect(aside(anna)).to_have_value(LONG)
    lifecycle.set_archived(scene.gm.user, scene.id, archived=False)
    anna.catch_up()
    expect(box(anna)).to_have_value(LONG)


def test_logging_out_leaves_no_draft_in_the_browser_or_in_its_other_tabs(scene, arrive):
    anna = arrive(scene.anna, scene.url("story", to="boris"))
    anna.page.route("**/drafts/*", lambda route: route.abort())
    anna.fill(text=WHISPER)
    assert anna.page.evaluate("localStorage.length") == 1
    other = anna.second_tab("/accounts/")
    asked = []
    other.page.on("dialog", lambda question: asked.append(question.message))
    other.press("Log out")
    assert asked == ["A draft has not reached the server yet. Log out, and lose it?"]
    expect(anna.page.get_by_role("heading", name="Log in")).to_be_visible()
    assert "паромщику" not in other.page.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_a_draft_does_not_replace_a_newer_text(scene, arrive):
    gm = arrive(scene.gm, scene.url("world"))
    gm.press("Write the premise")
    gm.fill(text="Mine")
    scene.do("pin_notes", text="Theirs")
    gm.open(scene.url("table"))
    gm.page.locator("#notes summary").click()
    gm.press("Edit", gm.page.locator("#notes"))
    expect(gm.front.locator("[name=text]")).to_have_value("Theirs")
    expect(aside(gm)).to_have_value("Mine")


def test_a_sheets_draft_neither_revives_nor_cures(scene, arrive):
    gm = arrive(scene.gm, scene.url("sheet", scene.zip))
    gm.press("Edit the sheet")
    gm.fill(looks="Pale")
    gm.press("Close")
    scene.do("adjust", character=scene.zip, hp=0, disease={"stage": 2, "strength": 3})
    gm.press("Edit the sheet")
    gm.sees(IS_BACK)
    gm.press("Save")
    assert has(scene.sheet(scene.zip), looks="Pale", hp=0, status="dying", disease={"stage": 2, "strength": 3})


def test_an_items_draft_does_not_put_it_back_in_hand(scene, arrive):
    gm = arrive(scene.gm, url := scene.url("fill_in", "edit_item", character=scene.zip, item=scene.tooth))
    gm.fill(description="Chipped")
    scene.do("unequip", character=scene.zip, item=scene.tooth)
    gm.open(url)
    gm.press("Save")
    assert has(scene.pack(scene.zip)["Tooth"], description="Chipped", equipped=False)


def test_a_conditions_draft_comes_back_whole_even_after_an_error(scene, arrive):
    gm = arrive(scene.gm, scene.url("table"))
    gm.press("Condition")
    gm.fill(name="Cursed", dice="-2", turns="soon", secret=True)
    gm.tick("Blob")
    gm.press("Give")
    gm.fill(turns="3")
    gm.reload()
    gm.press("Condition")
    gm.press("Give")
    assert has(scene.sheet(scene.blob)["conditions"][0], name="Cursed", dice=-2, turns=3, secret=True)


def test_a_draft_whose_choice_is_gone_is_shown_and_not_filled_in(scene, arrive):
    gm = arrive(scene.gm, scene.url("table"))
    gm.press("Condition")
    gm.fill(name="Cursed")
    gm.tick("Blob")
    gm.press("Close")
    scene.do("archive_character", character=scene.blob)
    gm.press("Condition")
    expect(gm.front.locator("[name=name]")).to_have_value("")
    expect(aside(gm)).to_have_value("☑ Blob\nWhat it is called: Cursed")

    gm.open(scene.url("settings"))
    expect(aside(gm)).to_have_count(1)


def test_a_line_of_story_is_shown_when_its_box_has_gone(scene, arrive):
    anna = arrive(scene.anna, scene.url("sheet", scene.zip), screen=PHONE)
    anna.fill(story="I creep along the wall")
    scene.do("adjust", character=scene.zip, hp=0)
    anna.catch_up()
    expect(aside(anna)).to_have_value("I creep along the wall")
    expect(aside(anna)).to_be_in_viewport()


def test_a_line_of_story_waits_for_its_own_character_and_for_a_move_that_takes_it(scene, arrive):
    gm = arrive(scene.gm, url := scene.url("sheet", scene.zip))
    story = gm.page.locator("#story-box")
    gm.fill(story="I curl up")
    gm.press("Put away")
    gm.open(scene.url("sheet", scene.blob))
    expect(story).to_have_value("")
    gm.open(url)
    expect(story).to_have_value("I curl up")
    gm.lose_the_reply()
    gm.press("Sleep")
    gm.reload()
    expect(story).to_have_value("")
    assert [post.text for post in Post.objects.all()] == ["I curl up"]
