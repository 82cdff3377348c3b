"""Articles and notes."""

import pytest

from campaign.models import Membership
from tests.support.lived import body_of, document_of, imported, seat_again
from tests.support.party import NOTHING, problem


def titles(scene, person=None, **query):
    return [each["title"] for each in scene.read("articles", by=person, **query)["results"]]


def readers(scene, title):
    return {person.name for person in (scene.anna, scene.boris, scene.spectator) if title in titles(scene, person)}


def revisions():
    return dict(Membership.objects.values_list("name", "revision"))


@pytest.fixture
def hatch(scene):
    return scene.make("write_article", title="The hatch", text="It is **warm**.", gm_text="It is a mouth.")


def test_an_article_is_secret_until_it_is_published_and_its_second_text_for_ever(scene, hatch):
    url = scene.url("api:article", hatch)
    assert problem(scene.anna.api("GET", url), 404) == problem(scene.anna.api("GET", url.replace(hatch, NOTHING)), 404)
    assert readers(scene, "The hatch") == set()

    scene.do("write_article", article=hatch, secret=False)
    seen = scene.read("article", hatch, by=scene.anna)
    assert (seen["html"], "gm_text" in seen) == ("<p>It is <strong>warm</strong>.</p>", False)
    assert scene.read("article", hatch)["gm_text"] == "It is a mouth."
    assert f'href="{scene.url("article", hatch)}"' in scene.anna.get(scene.url("story")).content.decode()
    for url in scene.url("article", hatch), scene.url("chronicle", secrets=1), scene.url("log", q="hatch"):
        assert b"The hatch" in (body := body_of(scene.anna.get(url)))
        assert b"mouth" not in body
    assert (titles(scene, scene.anna, q="mouths"), titles(scene, q="mouths")) == ([], ["The hatch"])
    assert scene.read("log", by=scene.anna, q="warmed")["articles"] == [hatch]


def test_only_a_change_that_a_player_can_see_redraws_their_pages(scene, hatch):
    scene.do("write_article", article=hatch, secret=False)
    before = revisions()
    scene.do("write_article", article=hatch, gm_text="It has teeth.")
    assert [name for name, now in revisions().items() if now != before[name]] == ["greta"]
    scene.do("write_article", article=hatch, text="It is hot.")
    assert all(now > before[name] for name, now in revisions().items())


@pytest.mark.parametrize("command", [{"type": "write_article", "secret": True}, {"type": "delete_article"}])
def test_taking_an_article_back_takes_its_title_out_of_the_story(scene, hatch, command):
    scene.do("write_article", article=hatch, secret=False)
    assert scene.send(scene.gm, command | {"article": hatch}).status_code == 201
    assert (readers(scene, "The hatch"), scene.log(scene.anna, q="hatch")) == (set(), [])


def test_the_story_keeps_no_earlier_title(scene, hatch):
    scene.do("write_article", article=hatch, secret=False)
    scene.do("write_article", article=hatch, title="The door")
    assert (scene.log(scene.anna, q="hatch"), len(scene.log(scene.anna, q="door"))) == ([], 1)


def test_links_outlast_a_renaming_and_an_unused_secret_title_does_not(scene, hatch):
    path = scene.make("write_article", title="The path", text="It ends at [[the hatch]].", secret=False)
    scene.do("write_article", article=hatch, title="The traitor's door")
    scene.do("write_article", article=hatch, title="The door", secret=False)
    assert scene.read("article", hatch, by=scene.anna)["linked_from"] == [path]
    assert b"href" not in scene.anna.post(scene.url("preview"), {"text": "[[The traitor's door]]"}).content


def test_one_published_to_a_room_is_for_who_reads_it_then(scene, hatch):
    cellar = scene.make("add_room", name="Cellar", private=True, members=["anna"])
    problem(scene.send(scene.gm, {"type": "write_article", "article": hatch, "room": cellar}), 400, "secret_with_room")
    scene.do("write_article", article=hatch, secret=False, room=cellar)
    scene.do("edit_room", room=cellar, members=["boris"])
    scene.do("write_article", article=hatch, secret=False, text="It is hot.")
    assert readers(scene, "The hatch") == {"anna"}
    scene.do("write_article", article=hatch, room=cellar)
    assert readers(scene, "The hatch") == {"anna", "boris"}
    assert "boris" not in scene.anna.open(scene.url("article", hatch)).text
    scene.do("reveal_room", room=cellar)
    assert readers(scene, "The hatch") == {"anna", "boris", "sam"}


def test_notes_are_for_their_owner_and_the_gm(scene, hatch):
    note = scene.make("write_article", by=scene.anna, title="Suspects", text="Blob")
    assert (readers(scene, "Suspects"), titles(scene)) == ({"anna"}, ["Suspects", "The hatch"])
    assert "Only you and the GM can read it." in scene.anna.open(scene.url("article", note)).text
    write = {"type": "write_article", "article": note}
    problem(scene.send(scene.gm, write | {"secret": False}), 422, "own_notes")
    for more in {"secret": False}, {"room": "first"}, {"gm_text": ""}, {"was": {"gm_text": ""}}:
        problem(scene.send(scene.anna, write | more), 403)
    problem(scene.send(scene.boris, write), 404)
    scene.do("write_article", article=hatch, secret=False)
    problem(scene.send(scene.anna, write | {"article": hatch}), 403)


def test_a_link_is_plain_text_to_one_who_may_not_know_of_it(scene):
    mill = scene.make("write_article", title="Старая мельница")
    text = "У [[старой мельницы]] ждут [[Zip]], [[Lurker]] и [[<никто>]]."
    river = scene.make("write_article", title="Река", text=text, secret=False)
    zip_ = f'<a class="known" href="{scene.url("sheet", scene.zip)}">Zip</a>'
    plain = f"<p>У старой мельницы ждут {zip_}, Lurker и &lt;никто&gt;.</p>"
    assert scene.read("article", river, by=scene.anna)["html"] == plain
    assert scene.read("article", river)["html"].count('class="unpublished"') == 2
    scene.says(text)
    assert scene.log(scene.anna)[0]["html"] == plain
    assert "У старой мельницы ждут Zip" in scene.read("copy", event=scene.log()[0]["id"], markup="text")["text"]

    scene.do("write_article", article=mill, secret=False, gm_text="Вниз по [[реке]].")
    assert scene.url("article", mill) in scene.log(scene.anna, kind="posts")[0]["html"]
    assert scene.read("article", mill, by=scene.anna)["linked_from"] == [river]
    assert [scene.read("article", river, by=each)["linked_from"] for each in (scene.anna, scene.gm)] == [[], [mill]]


BASE = "One.\n\nTwo.\n\nThree."


def test_two_edits_through_the_api_are_joined_or_the_second_is_refused(scene):
    write = {
        "type": "write_article",
        "article": scene.make("write_article", title="A", text=BASE),
        "was": {"text": BASE},
    }
    for text in BASE.replace("One", "1"), BASE.replace("Three", "3"):
        assert scene.send(scene.gm, write | {"text": text}).status_code == 201
    problem(scene.send(scene.gm, write | {"text": BASE.replace("One", "I")}), 409, "stale")
    assert scene.read("article", write["article"])["text"] == "1.\n\nTwo.\n\n3."
    versions = scene.read("versions", write["article"])["results"]
    assert [each["text"] for each in versions] == [BASE.replace("One", "1"), BASE]


def test_two_open_forms_lose_nothing(scene):
    note = scene.make("write_article", by=scene.anna, title="A", text=BASE)
    first, second, third = (
        scene.form("edit_article", by=by, article=note) for by in (scene.gm, scene.anna, scene.anna)
    )
    first.send(text=BASE.replace("One", "1"), gm_text="Hm.")
    second.send(text=BASE.replace("\n", "\r\n") + "\r\n\r\nFour.", title="B")
    article = scene.read("article", note)
    assert [article[name] for name in ("title", "text", "gm_text")] == ["B", "1.\n\nTwo.\n\nThree.\n\nFour.", "Hm."]
    page = third.submit(text=BASE.replace("One", "I"))
    assert (page.status, page.command_form()["text"].strip()[:2], "It now reads: 1." in page.text) == (409, "I.", True)


def test_an_earlier_version_can_be_brought_back(scene, hatch):
    scene.do("write_article", article=hatch, text="Oops")
    scene.form("restore_version", article=hatch, version=scene.read("versions", hatch)["results"][0]["id"]).send()
    assert scene.read("article", hatch)["text"] == "It is **warm**."
    assert "Oops" in scene.gm.open(scene.url("versions", hatch)).text


def test_an_import_keeps_who_reads_each_article(scene, hatch):
    cellar = scene.make("add_room", name="Cellar", private=True, members=["boris"])
    scene.do("write_article", article=hatch, text="It is hot.", secret=False, room=cellar)
    scene.do("write_article", by=scene.anna, title="Suspects")
    scene.do("write_article", title="The plot")
    twin = imported(scene, document_of(scene))
    seat_again(twin, scene.anna, scene.boris, scene.spectator)
    assert [readers(twin, title) for title in ("The hatch", "Suspects", "The plot")] == [{"boris"}, {"anna"}, set()]
    assert [each["text"] for each in twin.read("versions", hatch)["results"]] == ["It is **warm**."]


def test_the_premise_is_on_the_invite_page_only_if_the_gm_chooses(scene):
    url = scene.invite().get_absolute_url()
    scene.do("pin_notes", text="Mind the **hatch**.")
    assert "Mind the" not in scene.stranger.open(url).text
    assert "Mind the" in scene.anna.open(scene.url("log", q="minding")).text
    scene.form("pin_notes").send(on_invite=True)
    assert "<strong>hatch</strong>" in scene.stranger.get(url).content.decode()


def test_a_link_is_no_hiding_tag_and_a_titles_words_may_repeat(scene):
    keys = [scene.make("write_article", title=title) for title in ("Hidden Bora", "Hidden Bora Bora")]
    scene.says("[[Hidden Bora Bora]], by the [hidden door](https://example.org/)")
    assert [key in scene.log()[0]["html"] for key in keys] == [False, True]
