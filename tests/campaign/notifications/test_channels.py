"""What is particular to each channel, and how each fails."""

import json
from datetime import timedelta

import pytest
from django.utils import timezone

from campaign.accounts import passwords
from campaign.models import Message, Subscription, TelegramLink
from campaign.notifications import services
from campaign.notifications.channels import discord as feed
from campaign.notifications.channels import push, telegram
from campaign.notifications.failures import TemporaryError
from tests.campaign.notifications.conftest import CHAT
from tests.support.due import route, send_what_is_due
from tests.support.lived import exported
from tests.support.party import problem

PAGE, CHANGE = "/accounts/notifications/", "/accounts/notifications/change/"


def sent(service):
    send_what_is_due()
    return service.take()


@pytest.mark.parametrize(
    ("url", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://web.push.apple.com/abc", True),
        ("https://db5p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\@web.push.apple.com/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://push.apple.com/a", False),
        ("https://localhost/a", False),
    ],
)
def test_a_push_goes_only_to_a_known_service(url, is_allowed):
    assert services.is_allowed(url, push.HOSTS) == is_allowed


@pytest.mark.parametrize(
    ("url", "is_one"),
    [
        ("https://discord.com/api/webhooks/1/a-B_c", True),
        ("https://ptb.discordapp.com/api/v10/webhooks/1/a?thread_id=2", True),
        ("https://discord.com/channels/1/2", False),
        ("https://discord.com/api/webhooks/1/a/../../../users", False),
        ("https://example.org/api/webhooks/1/a", False),
    ],
)
def test_only_discords_webhooks_are_taken(url, is_one):
    assert feed.is_webhook(url) == is_one


def test_a_browser_is_one_users_and_needs_sound_keys(scene, pushes):
    device = pushes.new_browser(push.public_key())
    for wrong, words in (
        ({"endpoint": "https://example.org/a"}, "does not know"),
        (
            {"keys": device["keys"] | {"p256dh": "A" * 87}},
            "cannot be used",
        ),
    ):
        assert words in scene.boris.post(CHANGE, {"device": json.dumps(device | wrong)}, follow=True).content.decode()
    for person in scene.anna, scene.boris, scene.boris:
        person.post(CHANGE, {"device": json.dumps(device)})
    assert list(Subscription.objects.filter(address=device["endpoint"]).values_list("user__username")) == [("boris",)]


def test_a_token_cannot_add_a_channel_and_a_new_password_ends_them(scene, pushes, bot):
    device = json.dumps(pushes.new_browser(push.public_key()))
    headers = {"Authorization": f"Token {scene.boris.token}"}
    for body in {"device": device}, {"link": 1}:
        assert scene.boris.bot.post(CHANGE, body, headers=headers).status_code in (302, 403)
    assert (Subscription.objects.count(), TelegramLink.objects.count()) == (1, 0)
    passwords.change_password(scene.anna.user, "another-one-77")
    assert not Subscription.objects.exists()


def test_the_page_says_why_a_channel_cannot_work_and_sends_a_test(scene, pushes, settings):
    settings.MAIL_IS_SET_UP = False
    page = scene.anna.open(PAGE)
    assert ("TELEGRAM_BOT_TOKEN" in page.text, "EMAIL_URL" in page.text) == (True, True)
    page.press("Send a test")
    assert [each["body"] for each in sent(pushes)] == ["Messages reach you here."]
    problem(scene.anna.api("POST", "/api/v1/me/notifications/push/test/"), 429)
    problem(scene.anna.api("POST", "/api/v1/me/notifications/mail/test/"), 422, "no_channel")


def test_a_link_to_the_bot_works_once_and_stop_ends_it(scene, bot):
    assert "has not reached" in scene.anna.open(PAGE).text
    telegram.listen()
    scene.anna.open(PAGE).press("Connect")
    link = telegram.link_of(scene.anna.user)
    assert link.startswith("https://t.me/keeper_bot?start=")
    assert link in scene.anna.get(PAGE).content.decode()
    start = "/start " + link.partition("=")[2]
    for chat, kind in (-5, "group"), (CHAT, "private"), (8, "private"):
        bot.says(chat, start, kind)
    telegram.listen()
    assert ([text[:17] for text in bot.take()], bot.updates) == (["Messages for anna", "To get messages h"], [])
    assert Subscription.objects.get().address == str(CHAT)

    scene.says("Psst", to=["anna"])
    route()
    bot.says(CHAT, "/stop")
    telegram.listen()
    assert sent(bot) == ["No more messages will come here."]


def test_an_old_link_to_the_bot_does_not_work(scene, bot):
    telegram.make_link(scene.anna.user)
    TelegramLink.objects.update(created=timezone.now() - timedelta(hours=2))
    bot.says(CHAT, f"/start {TelegramLink.objects.get().code}")
    telegram.listen()
    assert not Subscription.objects.exists()


def test_telegram_gets_text_that_calls_nobody(scene, chat):
    scene.anna.speaks("ru")
    scene.says("@anna <b>go</b> /stop", character=scene.zip)
    (text,) = sent(chat)
    assert "Zip упоминает вас" in text
    assert "@\u200banna <b>go</b> /\u200bstop" in text


def test_a_wrong_token_is_the_hosts_fault_and_switches_nobody_off(scene, chat, settings, caplog):
    settings.TELEGRAM_BOT_TOKEN = "123456:revoked-secret"
    scene.says("Psst", to=["anna"])
    assert (sent(chat), Message.objects.get().error, Subscription.objects.count()) == ([], "401 Unauthorized", 1)
    assert "revoked-secret" not in caplog.text


def test_a_hang_ends_in_an_error_that_has_no_secret(discord, monkeypatch):
    monkeypatch.setattr(services, "PATIENCE", 0.05)
    discord.mishaps.append("hang")
    with pytest.raises(TemporaryError, match=r"^No answer \(ReadTimeout\)$") as caught:
        services.call("DELETE", discord.webhook.replace("?", "/messages/1?"))
    assert caught.value.__suppress_context__


def test_discord_gets_what_is_public_in_order_and_each_post_on_its_own(scene, discord):
    cellar = scene.make("add_room", name="Cellar", private=True, characters=[scene.blob])
    scene.says("Secret", room=cellar)
    scene.says("Secret", to=["anna"])
    scene.do("rest", character=scene.zip, story="I lie down.")
    scene.do("add_condition", character=scene.zip, name="Secret", secret=True)
    scene.says("See you", room="talk")
    first, story, deed, talk = sent(discord)
    assert (first, story, deed[:9]) == ("Blob leaves", "**Zip**\nI lie down.", "Zip rests")
    assert talk == "**greta, out of character · Table talk**\nSee you"


def test_discord_is_told_whose_move_it_is_when_somebody_new_is_awaited(scene, discord):
    for person in scene.anna, scene.boris:
        scene.do("done", by=person)
    assert not [text for text in sent(discord) if "awaited" in text]
    scene.says("Well?", awaits=["boris"])
    assert sent(discord)[-1] == "**Who is awaited**\nboris · owes a post"


def test_discord_gets_users_text_as_text_and_cut_at_a_word(scene, discord):
    scene.says("@everyone **go** <@1> `#` \\* ||it is Blob||\n\n> https://example.org/a_b?c&d")
    key = scene.says("🦔_ слово " * 600)
    short, long = sent(discord)
    assert short.split("\n")[1:] == [
        "@\u200beveryone go ＜@\u200b1\\> \\# \\* ▒▒▒",
        "",
        "<https://example.org/a_b?c&d>",
    ]
    text, link = long.rsplit("\n", 1)
    assert (text.endswith(("слово…", "\\_…")), link.endswith(f"{scene.url('event', key)}>")) == (True, True)


def test_discord_follows_an_edit_and_loses_what_is_withdrawn_or_retracted(scene, discord):
    edited, withdrawn, retracted, gone = (scene.says(text) for text in ("Tpyo", "Oops", "Rude", "Deleted there"))
    roll = scene.do("free_roll", dice="d6").events.get().key
    send_what_is_due()
    del discord.channel[sorted(discord.channel)[3]]
    scene.do("edit_post", event=edited, text="Typo")
    scene.do("withdraw_post", event=withdrawn)
    scene.do("retract", events=[retracted, roll, gone])
    scene.do("withdraw_post", event=scene.says("Never sent"))
    send_what_is_due()
    assert [text.rpartition("\n")[2] for text in discord.channel.values()] == ["Typo"]
    assert (scene.read("campaign")["discord_webhook"], Message.objects.count()) == (True, 0)


def test_discord_strikes_through_a_move_that_is_undone(scene, discord):
    scene.do("rest", character=scene.zip, story="I lie down.")
    story, deed = sent(discord)[:2]
    scene.do("undo")
    send_what_is_due()
    assert list(discord.channel.values())[:2] == [story.replace("I lie down.", "~~I lie down.~~"), f"~~{deed}~~"]


def test_a_webhook_is_the_gms_to_set_and_nobodys_to_read(scene, discord):
    problem(scene.anna.api("PATCH", scene.url("api:campaign"), {"discord_webhook": None}), 403)
    problem(scene.gm.api("PATCH", scene.url("api:campaign"), {"discord_webhook": "https://example.org/a"}), 400)
    replies = [scene.gm.get(scene.url("settings")).content, exported(scene), str(scene.read("campaign")).encode()]
    assert not [reply for reply in replies if b"secret-of-the-hook" in reply]
    scene.says("Queued")
    route()
    assert (
        scene.gm.api("PATCH", scene.url("api:campaign"), {"discord_webhook": None}).json()["discord_webhook"] is False
    )
    assert sent(discord) == []
