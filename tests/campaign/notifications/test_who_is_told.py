"""Who is told what, and when, by push."""

from datetime import UTC, datetime, time, timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from campaign.campaigns import members
from campaign.models import Membership, Message, User
from campaign.notifications import wishes
from campaign.notifications.channels import push
from tests.support.due import route, send_what_is_due
from tests.support.party import problem

WISHES = "/api/v1/me/notifications/"


def told(pushes):
    send_what_is_due()
    return [each["body"] for each in pushes.take()]


def read_all(scene):
    scene.anna.api("POST", scene.url("api:read", "first"), {"event": scene.log(scene.anna)[0]["id"]})


def test_a_message_says_who_where_and_what_and_links_there(scene, pushes):
    key = scene.says("@Zip, it is ~~safe~~ **not**. ||Run.||", by=scene.boris, character=scene.blob)
    send_what_is_due()
    (message,) = pushes.take()
    assert message["title"] == "News in “The Gully”"
    assert message["body"] == "Blob mentions you, in “Main scene”: @Zip, it is ~~safe~~ not. ▒▒▒"
    assert message["link"].endswith(scene.url("event", key))


def test_it_quotes_no_whisper_and_names_nothing_of_a_private_room(scene, pushes):
    scene.says("The ferryman lies", to=["anna"])
    assert told(pushes) == ["greta whispers to you, in “Main scene”"]
    cellar = scene.make("add_room", name="Cellar", private=True, characters=[scene.zip, scene.wolf])
    scene.says("Grr, @anna", character=scene.wolf, room=cellar)
    scene.fight()
    assert told(pushes) == ["It is your move\ngreta mentions you"]


def test_a_burst_is_one_message_and_the_next_waits_two_minutes(scene, pushes):
    for number in range(8):
        scene.says(f"@anna {'слово ' * 100}{number}")
    route()
    assert Message.objects.get().due - timezone.now() <= timedelta(seconds=5)
    (body,) = told(pushes)
    assert body.endswith(("слово…", "you,…", "in…", "”:…"))
    scene.says("@anna?")
    route()
    assert Message.objects.get().due - timezone.now() > timedelta(seconds=100)


def test_only_a_new_move_that_another_has_caused_is_told(scene, pushes):
    scene.says("Chatter", by=scene.boris)
    scene.do("check", by=scene.anna, character=scene.zip, stat="agility")
    Message.objects.filter(seat__name="boris").delete()
    assert told(pushes) == []
    scene.says("More chatter", by=scene.boris)
    assert told(pushes) == []
    scene.all_dice_show(2)
    assert told(pushes) == ["A decision waits for you"]


def test_every_post_is_for_those_who_wish_it(scene, pushes):
    assert scene.anna.api("PATCH", WISHES, {"told_of": ["post"]}).json()["told_of"] == ["post"]
    scene.says("Mine", by=scene.anna)
    scene.says("For Boris", to=["boris"])
    scene.says("Dawn")
    assert told(pushes) == ["greta writes, in “Main scene”: Dawn"]
    scene.anna.api("PATCH", WISHES, {"told_of": []})
    scene.says("Well?", awaits=["anna"])
    assert told(pushes) == []


@pytest.mark.parametrize(
    ("topic", "words"), [("whisper", "whispers to"), ("mention", "mentions"), ("reply", "replies to")]
)
def test_a_post_with_several_reasons_is_told_for_any_that_is_wished(scene, pushes, topic, words):
    hers = scene.says("Hello?", by=scene.anna)
    scene.anna.api("PATCH", WISHES, {"told_of": [topic]})
    scene.says("@anna, hush", to=["anna"], awaits=["anna"], reply_to=hers)
    assert told(pushes) == [f"greta {words} you, in “Main scene”"]


def test_what_awaits_comes_first_after_any_number_of_posts(scene, pushes):
    for number in range(52):
        scene.says(f"@anna {number}", by=scene.boris)
    scene.says("Well?", awaits=["anna"])
    assert told(pushes)[0].startswith("greta awaits your answer")


def test_a_mention_that_an_edit_adds_is_told_once(scene, pushes):
    key = scene.says("Who?")
    for text, times in ("Who? @anna", 1), ("You, @anna", 0):
        scene.do("edit_post", event=key, text=text)
        assert len(told(pushes)) == times


def test_a_move_that_was_seen_is_not_told_and_starts_no_pause(scene, pushes):
    scene.says("Chatter", by=scene.boris, room="talk")
    route()
    scene.roll()
    read_all(scene)
    assert told(pushes) == []
    scene.says("@anna?")
    route()
    assert Message.objects.get().due - timezone.now() <= timedelta(seconds=5)


def test_the_gm_is_told_when_only_their_own_characters_are_left(scene, pushes):
    push.subscribe(scene.gm.user, push.Device(**pushes.new_browser(push.public_key())), "Laptop")
    scene.fight()
    told(pushes)
    scene.do("done", by=scene.boris)
    assert told(pushes) == []
    scene.do("declare", by=scene.anna, character=scene.zip, move="flee")
    assert told(pushes) == ["Declare your move in the fight"]


def test_a_cause_that_keeps_failing_is_dropped_and_the_next_is_told(scene, pushes):
    Message.objects.create(channel="cause", campaign_id=scene.id)
    scene.says("Psst", to=["anna"])
    for _ in range(5):
        Message.objects.update(due=timezone.now())
        route()
    assert len(told(pushes)) == 1


MEANWHILE = {
    "reads it": lambda scene, key: read_all(scene),
    "is removed": lambda scene, key: members.remove(scene.gm.user, scene.id, scene.seat(scene.anna).key),
    "mutes it": lambda scene, key: scene.anna.api("PATCH", scene.url("api:campaign"), {"muted": True}),
    "wishes it no more": lambda scene, key: scene.anna.api("PATCH", WISHES, {"told_of": []}),
    "it is retracted": lambda scene, key: scene.do("retract", event=key),
    "it is withdrawn": lambda scene, key: scene.do("withdraw_post", event=key),
    "has lost her seat": lambda scene, key: Membership.objects.filter(name="anna").update(user=scene.stranger.user),
}


@pytest.mark.parametrize("change", MEANWHILE)
def test_what_is_queued_is_checked_again_as_it_is_sent(scene, pushes, change):
    key = scene.says("Psst", to=["anna"], awaits=["anna"])
    route()
    assert Message.objects.filter(channel="push").exists()
    MEANWHILE[change](scene, key)
    assert (told(pushes), Message.objects.count()) == ([], 0)


def test_one_who_is_away_is_told_of_no_move_and_cannot_be_nudged(scene, pushes):
    scene.do("away", by=scene.anna, until="2999-01-01")
    scene.says("Well?", awaits=["anna"])
    scene.roll()
    assert told(pushes) == []
    problem(scene.send(scene.gm, {"type": "nudge", "member": "anna"}), 422, "nobody_to_nudge")


def test_the_gm_nudges_each_once_a_day(scene, pushes):
    scene.do("done", by=scene.anna, done=False)
    told(pushes)
    scene.gm.open(scene.url("table")).press("Nudge them")
    assert told(pushes) == ["The GM reminds you: you have actions left"]
    assert [event["params"] for event in scene.log(scene.boris) if event["code"] == "nudge"] == [{"member": "boris"}]
    problem(scene.send(scene.gm, {"type": "nudge"}), 422, "nobody_to_nudge")
    Membership.objects.update(nudged=timezone.now() - timedelta(hours=25))
    assert scene.send(scene.gm, {"type": "nudge"}).status_code == 201


@pytest.mark.parametrize(("hours", "ahead"), [(48, 12), (4, 2)])
@pytest.mark.parametrize("is_awaited", [True, False])
def test_a_deadline_has_one_reminder_for_who_is_still_awaited(scene, pushes, hours, ahead, is_awaited):
    scene.do("done", by=scene.anna, done=not is_awaited)
    told(pushes)
    scene.do("set_deadline", deadline="2999-01-01T00:00Z")
    scene.do("set_deadline", deadline=(deadline := timezone.now() + timedelta(hours=hours)))
    assert told(pushes) == []
    assert abs(deadline - Message.objects.get().due - timedelta(hours=ahead)) < timedelta(minutes=1)
    read_all(scene)
    Message.objects.update(due=timezone.now())
    assert [body.partition(":")[0] for body in told(pushes)] == ["You have actions left. Deadline"] * is_awaited
    assert not Message.objects.exists()


@pytest.mark.parametrize(
    ("start", "end", "now", "sent"),
    [
        (23, 8, "01 21:30", "02 05:00"),  # Moscow is three hours ahead
        (23, 8, "01 20:00", "02 05:00"),
        (23, 8, "01 05:00", "01 05:00"),
        (13, 15, "01 11:00", "01 12:00"),
        (13, 15, "01 09:59", "01 09:59"),
        (8, 8, "01 05:00", "01 05:00"),
    ],
)
def test_quiet_hours_are_in_the_users_zone(start, end, now, sent):
    user = User(time_zone="Europe/Moscow", quiet_from=time(start), quiet_until=time(end))
    now, sent = (datetime.fromisoformat(f"2027-03-{each}").replace(tzinfo=UTC) for each in (now, sent))
    assert wishes.after_quiet_hours(user, now) == sent


def test_a_message_waits_out_the_quiet_hours(scene, pushes):
    start, end = ((timezone.now() + timedelta(hours=hours)).strftime("%H:%M") for hours in (-1, 2))
    form = scene.anna.open("/accounts/notifications/").form("quiet_from")
    assert "need both" in form.submit(quiet_from=start).text
    form.send(quiet_from=start, quiet_until=end)
    scene.says("Psst", to=["anna"])
    assert (told(pushes), Message.objects.get().due.strftime("%H:%M"), Message.objects.get().failures) == ([], end, 0)
    scene.anna.api("PATCH", WISHES, {"quiet_from": None, "quiet_until": None})
    assert len(told(pushes)) == 1


def test_a_command_does_the_same_work_for_any_number_of_channels(scene, pushes):
    def queries():
        with CaptureQueriesContext(connection) as made:
            scene.says("Well, @anna and @boris?")
        return len(made)

    with_one = queries()
    for person in [scene.anna, scene.boris] * 5:
        push.subscribe(person.user, push.Device(**pushes.new_browser(push.public_key())), "Phone")
    assert queries() == with_one


def test_the_list_on_the_site_needs_no_channel_and_is_cleared_by_reading(scene):
    def listed():
        return [
            (each["topic"], each["excerpt"]) for each in scene.anna.api("GET", "/api/v1/me/notices/").json()["results"]
        ]

    scene.says("The ferryman lies", to=["anna"])
    scene.says("For Boris", to=["boris"])
    assert (listed(), Message.objects.count()) == ([("whisper", "The ferryman lies"), ("move", "")], 0)
    assert "The ferryman lies" in scene.anna.open("/").follow("For you").text
    read_all(scene)
    assert listed() == [("move", "")]
