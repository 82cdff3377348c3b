import json

import pytest

from campaign.notifications.channels import push, telegram
from tests.support.due import send_what_is_due
from tests.support.services import Discord, PushService, Telegram

CHAT = 2**40 + 7


@pytest.fixture
def pushes(scene, settings):
    """Anna has a browser subscribed, and has read everything."""
    with PushService() as service:
        settings.EXTRA_HOSTS = [*settings.EXTRA_HOSTS, service.host]
        scene.do("done", by=scene.anna)
        scene.anna.post(
            "/accounts/notifications/change/", {"device": json.dumps(service.new_browser(push.public_key()))}
        )
        yield service


@pytest.fixture
def bot(settings):
    with Telegram() as service:
        settings.TELEGRAM_BOT_TOKEN, settings.TELEGRAM_API_URL = service.TOKEN, service.url
        yield service


@pytest.fixture
def chat(scene, bot):
    """Anna has connected it."""
    telegram.listen()
    telegram.make_link(scene.anna.user)
    bot.says(CHAT, "/start " + telegram.link_of(scene.anna.user).partition("?start=")[2])
    telegram.listen()
    bot.take()
    return bot


@pytest.fixture
def discord(scene, settings):
    with Discord() as service:
        settings.EXTRA_HOSTS = [*settings.EXTRA_HOSTS, service.host]
        assert scene.gm.api("PATCH", scene.url("api:campaign"), {"discord_webhook": service.webhook}).status_code == 200
        scene.says("Hello")
        send_what_is_due()
        service.take()
        service.channel.clear()
        yield service
