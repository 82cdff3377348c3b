"""Typed text is never lost."""

import pytest
from django.contrib.sessions.models import Session
from playwright.sync_api import expect

from campaign.models import Post
from tests.browser.person import PHONE
from tests.party import PASSWORD

pytestmark = pytest.mark.browser

WHISPER = "Не верь паромщику.\n\nОн *лжёт*."


def test_a_whisper_survives_a_reload_a_dropped_connection_and_an_expired_login(scene, arrive):
    anna = arrive(scene.anna, scene.url("log"), language="ru", screen=PHONE)
    box = anna.page.locator("#post-text")

    def is_as_typed():
        expect(box).to_have_value(WHISPER)
        expect(anna.page.locator("#post-speaker")).to_have_value("ooc")
        expect(anna.page.locator("[name=to]:checked")).to_have_value("boris")

    anna.fill(text=WHISPER)
    anna.page.locator("#post-speaker").press("End")
    anna.page.locator("#whisper summary").click()
    anna.tick("boris")
    anna.page.reload()
    is_as_typed()

    anna.context.set_offline(True)
    anna.press("Post")
    anna.sees("The server does not answer. What you typed is still here: try again.")
    is_as_typed()
    anna.context.set_offline(False)

    Session.objects.filter(pk=scene.anna.browser.cookies["sessionid"].value).delete()
    anna.page.reload()
    anna.fill(username="anna", password=PASSWORD)
    anna.press("Log in")
    is_as_typed()

    anna.press("Post")
    assert Post.objects.filter(text=WHISPER).count() == 1
    assert "паромщику" in scene.boris.open(scene.url("log")).text
    assert "паромщику" not in scene.spectator.open(scene.url("log")).text
    anna.page.reload()
    expect(box).to_have_value("")


def test_what_is_typed_while_a_post_is_on_its_way_stays(scene, arrive):
    anna = arrive(scene.anna, scene.url("log"))
    held = []
    anna.page.route("**/do/post/*", lambda route: held.append(route))
    anna.fill(text="First.")
    anna.control("Post").click()
    box = anna.page.locator("#post-text")
    box.press_sequentially("Second")
    while not held:
        anna.page.evaluate("0")
    held[0].continue_()
    expect(anna.page.locator(".move").first).to_contain_text("First.")
    expect(box).to_have_value("Second")


def test_a_draft_does_not_replace_a_newer_text(scene, arrive):
    gm = arrive(scene.gm, scene.url("log"))
    gm.press("Pin campaign notes")
    gm.fill(text="Mine")
    scene.do("pin_notes", text="Theirs")
    gm.page.goto(scene.url("table"))
    gm.press("Edit", gm.page.locator("#notes"))
    expect(gm.front.locator("[name=text]")).to_have_value("Theirs")
    expect(gm.front.locator(".rescued textarea")).to_have_value("Mine")


def test_a_form_that_is_a_page_of_its_own_keeps_its_draft_until_it_is_sent(scene, arrive):
    # Playwright's clock hides how a page was reached.
    anna = arrive(scene.anna, url := scene.url("fill_in", "post"), real_clock=True)
    anna.fill(text="Once")
    anna.tab("Rules")
    anna.page.goto(url)
    expect(anna.front.locator("[name=text]")).to_have_value("Once")
    anna.press("Post")
    anna.page.goto(url)
    expect(anna.front.locator("[name=text]")).to_have_value("")


def test_a_line_of_story_is_shown_when_its_box_has_gone(scene, arrive):
    anna = arrive(scene.anna, scene.url("sheet", scene.zip), screen=PHONE)
    anna.fill(story="I creep along the wall")
    scene.do("adjust", character=scene.zip, hp=0)
    anna.catch_up()
    expect(anna.page.locator(".rescued textarea")).to_have_value("I creep along the wall")
    expect(anna.page.locator(".rescued")).to_be_in_viewport()
