"""An audience never changes by itself."""

import pytest
from playwright.sync_api import expect

from campaign.campaigns import members
from campaign.models import Post
from tests.support.person import PHONE

pytestmark = pytest.mark.browser

TO_BORIS = "Whisper to boris and the GM"


def readers_of(scene, text):
    people = [scene.gm, scene.anna, scene.boris, scene.spectator]
    return [person.name for person in people if scene.log(person, q=text)]


def start_whispering(anna):
    anna.page.locator("#whisper summary").click()
    anna.press("Whisper to boris")


def test_what_follows_a_whisper_is_a_whisper_and_so_is_its_reply(scene, arrive):
    anna = arrive(scene.anna, scene.url("story"), screen=PHONE)
    start_whispering(anna)
    for text in ("Psst", "Moreover"):
        anna.fill(text=text)
        anna.press(TO_BORIS)
        anna.reload()

    boris = arrive(scene.boris, scene.url("story"))
    boris.press("Reply")
    boris.fill(text="Understood")
    boris.press("Whisper to anna and the GM")
    for text in ("Psst", "Moreover", "Understood"):
        assert readers_of(scene, text) == ["greta", "anna", "boris"]


def test_a_text_goes_along_into_a_whisper_and_never_comes_back_out(scene, arrive):
    anna = arrive(scene.anna, scene.url("story"))
    box = anna.page.locator("#post-text")
    anna.fill(text="Between us")
    start_whispering(anna)
    expect(box).to_have_value("Between us")
    anna.page.go_back()
    expect(anna.page.locator(".draft")).to_contain_text("Whisper to boris")
    expect(box).to_have_value("")
    anna.press("Go on with it")
    anna.press(TO_BORIS)
    assert readers_of(scene, "Between us") == ["greta", "anna", "boris"]


def test_back_after_a_change_of_members_finds_the_same_addressee(scene, arrive):
    anna = arrive(scene.anna, scene.url("story", to="sam"))
    anna.fill(text="Between us")
    anna.tab("Rules")
    members.remove(scene.gm.user, scene.id, scene.seat(scene.boris).key)
    scene.boris = scene.join("bella")
    anna.page.go_back()
    expect(anna.page.locator("#post-text")).to_have_value("Between us")
    anna.press("Whisper to sam and the GM")
    assert readers_of(scene, "Between us") == ["greta", "anna", "sam"]


def test_a_whisper_to_one_who_has_left_is_not_sent_even_to_the_seats_next_holder(scene, arrive):
    anna = arrive(scene.anna, scene.url("story", to="boris"))
    anna.fill(text="Between us")
    seat = scene.seat(scene.boris)
    members.remove(scene.gm.user, scene.id, seat.key)
    members.accept(scene.stranger.user, members.invite(scene.seat(scene.gm), members.NewInvite(seat=seat.key)).code)
    anna.catch_up()
    anna.sees("This cannot be sent. Not in this room: %(names)s.", names="boris")
    anna.press(TO_BORIS)
    expect(anna.page.locator(".problem")).to_contain_text("no member called “boris”")
    expect(anna.page.locator("#post-text")).to_have_value("Between us")
    assert not Post.objects.exists()


def test_a_post_does_not_fall_to_another_speaker(scene, arrive):
    anna = arrive(scene.anna, scene.url("story"))
    anna.fill(text="I draw my knife")
    scene.do("pass_character", character=scene.zip, player="boris")
    anna.catch_up()
    expect(anna.page.locator("#post-speaker")).to_have_value(scene.zip)
    anna.press("Post")
    expect(anna.page.locator(".problem")).to_contain_text("no longer on offer")
    assert not Post.objects.exists()


def test_secrets_cannot_be_copied_once_they_are_unticked(scene, arrive):
    scene.do("post", text="Aloud")
    scene.do("post", text="Psst", to=["anna"])
    gm = arrive(scene.gm, scene.url("log"))
    text, copy = gm.page.locator("#copied"), gm.page.locator("dialog [data-copy]")
    gm.press("Copy")
    gm.tick("With the secrets")
    expect(copy).to_have_text("Copy, with the secrets")
    assert "Psst" in text.input_value()
    with gm.slow_line("**/copy/*"):
        gm.tick("With the secrets", on=False)
        expect(copy).to_be_disabled()
        expect(text).to_have_value("")
    expect(copy).to_be_enabled()
    assert "Aloud" in text.input_value()
    assert "Psst" not in text.input_value()


def test_making_somebody_a_gm_asks_first(scene, arrive):
    gm = arrive(scene.gm, scene.url("settings"))
    asked = []
    gm.page.on("dialog", lambda question: asked.append(question.message))
    gm.page.get_by_label("Role: anna").select_option("gm")
    gm.press("Save", gm.page.locator("form.unsaved"))
    assert asked == ["As a GM, anna will read every secret and every whisper. Go on?"]
    expect(gm.page.locator(".notice")).to_contain_text(["Saved."])
    assert scene.seat(scene.anna).is_gm


def test_a_line_of_story_begun_in_secret_needs_a_second_press_once_the_room_is_revealed(scene, arrive):
    cellar = scene.make("add_room", name="Cellar", private=True, characters=[scene.zip])
    anna = arrive(scene.anna, scene.url("sheet", scene.zip))
    anna.sees("Read by %(names)s and the GM.", names="anna")
    anna.fill(story="I will betray Blob")
    scene.do("reveal_room", room=cellar)
    anna.catch_up()
    anna.press("Sleep")
    expect(anna.page.locator(".problem")).to_contain_text("Who reads this has changed")
    assert not Post.objects.exists()
    anna.press("Sleep")
    assert Post.objects.get().text == "I will betray Blob"
