"""A picture is for its uploader, the GMs, and those who may read something that shows it."""

import base64
import io
from datetime import timedelta

import pytest
from django.utils import timezone
from PIL import Image

from campaign.campaigns import members
from campaign.models import Upload
from campaign.uploads import sweeping
from tests.support.lived import body_of
from tests.support.party import NOTHING, Person, problem
from tests.support.pictures import dot, planted, shown


def fetchers(scene, upload):
    """By the pages and by the API, which must agree; "link" is the public one."""
    members.publish(scene.seat(scene.gm), public=True)
    link = f"{scene.seat(scene.gm).campaign.get_public_url()}uploads/{upload}/"
    found = {"link"} if Person().get(link).status_code == 200 else set()
    for person in scene.gm, scene.anna, scene.boris, scene.spectator:
        status = person.api("GET", scene.url("api:upload", upload)).status_code
        assert person.get(scene.url("upload", upload)).status_code == status in (200, 404)
        found |= {person.name} if status == 200 else set()
    return found


MEMBERS = {"greta", "anna", "boris", "sam"}
ALL = MEMBERS | {"link"}


def test_an_upload_is_stored_and_may_be_cached_privately(scene):
    made = scene.anna.api("POST", scene.url("api:uploads"), dot())
    assert (made.status_code, made.json()["width"], made.json()["height"]) == (201, 40, 30)
    fetched = scene.anna.get(scene.url("upload", made.json()["id"], small=1))
    assert (fetched["Content-Type"], fetched["Cache-Control"].split(",")[0]) == ("image/webp", "private")
    assert Image.open(io.BytesIO(fetched.content)).size == (192, 192)
    assert fetchers(scene, made.json()["id"]) == {"greta", "anna"}


def test_a_posts_picture_goes_with_its_readers_and_its_text(scene):
    upload = planted(scene)
    whisper = scene.says(shown(upload), to=["boris"])
    assert fetchers(scene, upload) == {"greta", "boris"}
    scene.do("retract", event=whisper)
    assert fetchers(scene, upload) == {"greta"}
    post = scene.says("Look")
    scene.do("edit_post", event=post, text=shown(upload))
    assert fetchers(scene, upload) == ALL
    scene.do("edit_post", event=post, text=f"`{shown(upload)}`")
    assert fetchers(scene, upload) == {"greta"}


def test_an_articles_picture_goes_with_its_open_text(scene):
    chart, plan = planted(scene), planted(scene)
    article = scene.make("write_article", title="Map", text=shown(chart), gm_text=shown(plan))
    assert fetchers(scene, chart) == {"greta"}
    scene.do("write_article", article=article, secret=False)
    assert (fetchers(scene, chart), fetchers(scene, plan)) == (ALL, {"greta"})
    scene.do("write_article", article=article, text="")
    assert fetchers(scene, chart) == {"greta"}


def test_a_portrait_a_room_and_the_premise_show_theirs_to_who_sees_them(scene):
    lurker, zip_, cellar, premise = (planted(scene) for _ in range(4))
    scene.do("set_portrait", character=scene.lurker, upload=lurker)
    scene.do("set_portrait", character=scene.zip, upload=zip_)
    scene.do("add_room", name="Cellar", private=True, characters=[scene.zip], description=shown(cellar))
    scene.do("pin_notes", text=shown(premise))
    found = [fetchers(scene, upload) for upload in (lurker, zip_, cellar, premise)]
    assert found == [{"greta"}, ALL, {"greta", "anna"}, MEMBERS]
    assert scene.sheet(scene.zip, by=scene.boris)["portrait"] == zip_


def test_naming_anothers_upload_is_like_naming_none(scene):
    def answers(upload):
        bodies = [
            {"type": "post", "text": shown(upload)},
            {"type": "edit_post", "event": scene.says("Hello", by=scene.anna), "text": shown(upload)},
            {"type": "write_article", "title": "Mine", "text": shown(upload)},
            {"type": "rest", "character": scene.zip, "story": shown(upload)},
            {"type": "set_portrait", "character": scene.zip, "upload": upload},
        ]
        assert scene.anna.post(scene.url("preview"), {"text": shown(upload)}).status_code == 404
        return [problem(scene.send(scene.anna, body), 404) for body in bodies]

    assert answers(secret := planted(scene)) == answers(NOTHING)
    assert fetchers(scene, secret) == {"greta"}


def test_a_page_loads_a_picture_lazily_in_a_box_of_its_size_beside_the_portrait(scene):
    face, chart = planted(scene), planted(scene)
    scene.says(f'![a "map" <b>](upload:{chart}) ![](https://example.org/a.png)', character=scene.zip)
    scene.do("set_portrait", character=scene.zip, upload=face)
    html = scene.boris.get(scene.url("story")).content.decode()
    image = f'<img src="{scene.url("upload", chart)}" alt="a &quot;map&quot; &lt;b&gt;" width="40" height="30"'
    assert f'{image} loading="lazy">' in html
    assert f'<img src="{scene.url("upload", face, small=1)}"' in html
    assert 'src="https://example.org' not in html
    assert scene.url("api:upload", chart) in scene.log(kind="posts")[0]["html"]


def test_the_chronicle_carries_each_public_picture_once(scene):
    chart = planted(scene)
    for text, to in (shown(chart), None), (shown(chart), None), (shown(planted(scene)), ["anna"]):
        scene.says(text, to=to)
    html = body_of(scene.gm.get(scene.url("chronicle"))).decode()
    assert html.count(base64.b64encode(dot("WEBP")).decode()) == html.count(f'href="#picture-{chart}"') == 1


def test_a_full_campaign_refuses_more_until_something_unused_can_go(scene, settings):
    settings.PICTURE_MEGABYTES = 1
    article = scene.make("write_article", title="Map", text=shown(planted(scene)))
    Upload.objects.update(size=1024 * 1024, created=timezone.now() - timedelta(hours=2))
    assert scene.read("campaign")["pictures"] == {"used": 1024 * 1024, "limit": 1024 * 1024}
    assert "1 MB" in problem(scene.gm.api("POST", scene.url("api:uploads"), dot()), 422, "too_many")["message"]
    scene.do("write_article", article=article, text="")
    assert scene.gm.api("POST", scene.url("api:uploads"), dot()).status_code == 201


@pytest.mark.parametrize(("days", "loose_is_kept"), [(6, True), (7, False)])
def test_only_what_nothing_has_shown_for_a_week_is_swept(scene, days, loose_is_kept):
    loose, *used = (planted(scene) for _ in range(10))
    post, portrait, archived, room, premise, text, gm_text, version, draft = used
    sweeping.sweep(now := timezone.now())
    scene.says(shown(post))
    scene.do("set_portrait", character=scene.zip, upload=portrait)
    scene.do("set_portrait", character=scene.blob, upload=archived)
    scene.do("archive_character", character=scene.blob)
    scene.do("edit_room", room="first", description=shown(room))
    scene.do("pin_notes", text=shown(premise))
    article = scene.make("write_article", title="Map", text=shown(version))
    scene.do("write_article", article=article, text=shown(text), gm_text=shown(gm_text))
    scene.gm.user.drafts.create(campaign_id=scene.id, key="a", sequence=1, content={"text": shown(draft)})
    sweeping.sweep(now + timedelta(days=days))
    assert set(Upload.objects.values_list("key", flat=True)) == {*used, *[loose] * loose_is_kept}


def test_a_merge_cannot_turn_code_into_anothers_picture(scene):
    secret, note = planted(scene), scene.make("write_article", by=scene.anna, title="Mine", text="a\nb")
    texts = {"was": {"text": "```\na\nb"}, "text": f"```\na\nb\n{shown(secret)}"}
    problem(scene.send(scene.anna, {"type": "write_article", "article": note, **texts}), 404)
    assert fetchers(scene, secret) == {"greta"}
