"""Pictures by button, paste and drop."""

import pytest
from playwright.sync_api import expect

from tests.support.person import PHONE
from tests.support.pictures import dot, planted, shown

pytestmark = pytest.mark.browser

BRING = """(box, [how, bytes]) => {
    const data = new DataTransfer();
    data.items.add(new File([new Uint8Array(bytes)], "dot.png", { type: "image/png" }));
    const options = { clipboardData: data, dataTransfer: data, bubbles: true, cancelable: true };
    box.dispatchEvent(how === "paste" ? new ClipboardEvent(how, options) : new DragEvent(how, options));
}"""


def choose(somebody, button, name, data):
    with somebody.page.expect_file_chooser() as chooser:
        somebody.page.get_by_role("button", name=button).click()
    chooser.value.set_files({"name": name, "mimeType": "image/png", "buffer": data})


def test_a_picture_gets_into_a_post_in_three_ways_and_opens_large(scene, arrive):
    anna = arrive(scene.anna, scene.url("story"), screen=PHONE)
    box, previewed = anna.page.locator("#post-text"), anna.page.locator(".preview img")
    anna.fill(text="Look:")
    choose(anna, "Add a picture", "map.svg", b"<svg/>")
    expect(anna.page.get_by_role("alert")).to_contain_text("map.svg: This file is not a JPEG")
    choose(anna, "Add a picture", "dot.png", dot())
    for count, how in enumerate(("paste", "drop"), 1):
        expect(previewed).to_have_count(count)
        box.evaluate(BRING, [how, list(dot())])
    expect(previewed).to_have_count(3)
    anna.press("Post for everybody")

    anna.page.locator(".post .picture").first.click()
    expect(anna.page.locator("#large-picture img")).to_have_js_property("naturalWidth", 40)
    anna.page.keyboard.press("Escape")
    expect(anna.page.locator("#large-picture")).to_have_count(0)
    assert scene.log()[0]["params"]["text"].startswith("Look:\n![](upload:")


def test_a_post_waits_for_its_picture(scene, arrive):
    anna, held = arrive(scene.anna, scene.url("story")), []
    anna.page.route("**/uploads/", lambda route: held.append(route))
    anna.fill(text="Look:")
    choose(anna, "Add a picture", "dot.png", dot())
    expect(anna.page.get_by_role("progressbar")).to_be_visible()
    anna.control("Post for everybody").click()
    expect(anna.page.locator("#post-text")).to_have_js_property(
        "validationMessage", "Wait until the picture is uploaded."
    )
    assert (len(held), scene.log(q="look")) == (1, [])


def test_a_portrait_is_set_on_the_sheet_and_shows_on_the_token(scene, arrive):
    anna = arrive(scene.anna, scene.url("sheet", scene.zip))
    choose(anna, "Add a portrait", "dot.png", dot())
    expect(anna.page.locator(".hero .portrait img")).to_have_js_property("naturalWidth", 192)
    anna.tab("Map")
    assert scene.sheet(scene.zip)["portrait"] in anna.page.locator("svg image").get_attribute("href")


def test_a_picture_far_out_of_view_is_not_loaded(scene, arrive):
    near, far = planted(scene), planted(scene)
    article = scene.make("write_article", title="Long", text=shown(near) + ("\n\n" + "More. " * 40) * 200 + shown(far))
    gm = arrive(scene.gm, scene.url("article", article))
    expect(gm.page.locator(".picture img").first).to_have_js_property("naturalWidth", 40)
    expect(gm.page.locator(".picture img").last).to_have_js_property("naturalWidth", 0)
