"""Reading and writing on the Story page."""

import pytest
from playwright.sync_api import expect

from campaign.log import marks
from tests.support.person import PHONE

pytestmark = pytest.mark.browser

PASTE = """(box, html) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/html", html);
    box.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""
PASTED = {
    '<b style="font-weight:normal"><p><span style="font-weight:700">Stop </span><span>there</span></p>'
    '<p><span style="font-style:italic">- Why?</span></p></b>': "**Stop** there\n\n*- Why?*",
    "<style>p{}</style><p>One\ntwo<br><b>th</b><strong>ree</strong></p><ul><li><p>a</p></li></ul>": (
        "One two\n**three**\n\n* a"
    ),
}


def test_only_what_has_been_on_the_screen_is_read(scene, arrive):
    marks.start_afresh(scene.seat(scene.anna))
    keys = [scene.says(f"Post {number}" + "\n\nMore." * 12) for number in range(32)]
    anna = arrive(scene.anna, scene.url("story"), screen=PHONE)
    expect(anna.page.get_by_text("Post 0")).to_be_in_viewport()

    def first_unread():
        with anna.page.expect_response("**/read/"):
            anna.page.clock.run_for(1600)
        return scene.read("rooms", by=scene.anna)["results"][0]["first_unread"]

    def scroll_to(text):
        anna.page.locator(".move", has_text=text).first.evaluate("move => move.scrollIntoView()")
        anna.page.evaluate("dispatchEvent(new Event('scroll'))")

    scroll_to("Post 29")
    assert first_unread() == keys[1]
    anna.press("Read on")
    expect(anna.page.get_by_text("Post 31")).to_be_attached()
    expect(anna.page.get_by_text("Post 30")).to_be_in_viewport()
    scroll_to("Post 1")
    assert first_unread() == keys[2]

    anna.page.locator(".move", has_text="Post 0").get_by_label("More").click()
    anna.press("Mark as unread")
    anna.sees("Unread: 32")


def test_the_buttons_pasting_and_a_reply_make_a_post(scene, arrive):
    asked = scene.says("It is ||the butler||")
    anna = arrive(scene.anna, scene.url("story"), screen=PHONE)
    expect(anna.page.get_by_text("the butler")).to_be_hidden()
    anna.page.get_by_role("button", name="Spoiler").first.press("Enter")
    expect(anna.page.get_by_text("the butler")).to_be_visible()

    box = anna.page.locator("#post-text")
    for html, markdown in PASTED.items():
        box.fill("")
        box.evaluate(PASTE, html)
        expect(box).to_have_value(markdown)
    box.fill("No way ")
    box.select_text()
    for style in ("Italic", "Bold", "Italic"):
        anna.press(style)
    box.press("End")
    anna.press("Mention")
    anna.press("Reply", anna.page.locator(".told").last)
    expect(box).to_have_value("**No way** @greta ")
    box.press("Control+Enter")
    expect(anna.page.locator(".move .quoted")).to_contain_text("It is ▒▒▒")
    assert (scene.log()[0]["params"]["text"], scene.log()[0]["reply_to"]) == ("**No way** @greta", asked)

    anna.settle()
    anna.fill(text="And now?")
    anna.press("Send, and await the GM")
    anna.press("Sleep")
    assert [wait["member"] for wait in scene.state()["awaited_posts"]] == ["greta"]
    assert scene.sheet(scene.zip)["actions_left"] == 2


def test_a_whisper_stays_one_when_it_answers_a_public_post(scene, arrive):
    scene.says("Who is there?")
    anna = arrive(scene.anna, scene.url("story", to="boris"))
    anna.fill(text="Not a word")
    anna.press("Reply", anna.page.locator(".told").last)
    expect(anna.page.locator("#post-box .replying")).to_contain_text("Who is there?")
    expect(anna.page.locator("#post-text")).to_have_value("Not a word")
    expect(anna.control("Whisper to boris and the GM")).to_be_visible()
