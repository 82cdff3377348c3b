"""Push, Telegram and Discord, from real server processes to strict stand-ins."""

import json
import re
from contextlib import ExitStack

import pytest

from tests.support.hosting.games import until
from tests.support.hosting.server import Server
from tests.support.services import Discord, PushService, Telegram

LONG_AGO = "'2020-01-01 00:00:00'"
PAGE = "/accounts/notifications/"


class Site:
    """Anna has a browser and a chat, and her campaign a Discord channel."""

    def __init__(self, server, services):
        self.server, self.gm, self.services = server, server.user("Gleb"), services
        self.push, self.bot, self.discord = services
        new = {"name": "Marsh", "system": "svalker", "language": "en"}
        self.path = f"/api/v1/campaigns/{self.gm.post('/api/v1/campaigns/', new).json['id']}/"
        code = self.gm.post(self.path + "invites/", {"role": "spectator"}).json["code"]
        server.user("Anna").post(f"/api/v1/invites/{code}/accept/", {})

        self.anna = server.visitor()
        self.anna.log_in("Anna")
        until(lambda: "has not reached" not in self.anna.get(PAGE).text)
        key = re.search(r'data-key="([^"]+)"', self.anna.get(PAGE).text)[1]
        self.anna.submit(PAGE, to=PAGE + "change/", device=json.dumps(self.push.new_browser(key)), link=1)
        self.bot.says(2**40, "/start " + re.search(r"\?start=([-\w]+)", self.anna.get(PAGE).text)[1])
        assert self.gm.request("PATCH", self.path, json.dumps({"discord_webhook": self.discord.webhook})).status == 200
        until(lambda: self.bot.got and self.discord.got)
        self.all_arrive()

    def calls_anna(self, words):
        assert self.gm.post(self.path + "commands/", {"type": "post", "text": f"@Anna {words}"}).status == 201

    def hurry(self, where="failures = 0"):
        """Skips the pause of a burst or of a retry. Returns the messages that are left."""
        # A row at a time, or this could deadlock with a worker that holds several.
        for (key,) in self.server.sql(f"SELECT id FROM campaign_message WHERE {where}"):
            self.server.sql(f"UPDATE campaign_message SET due = {LONG_AGO} WHERE id = {key} AND {where}")
        return self.server.sql("SELECT channel, failures, error, due > created FROM campaign_message")

    def all_arrive(self):
        until(lambda: not self.hurry("1 = 1"))
        return [service.take() for service in self.services]

    def each_will(self, *mishaps):
        for service in self.services:
            service.mishaps += mishaps


@pytest.fixture
def site(seed, tmp_path):
    with ExitStack() as stack:
        services = push, bot, discord = [stack.enter_context(kind()) for kind in (PushService, Telegram, Discord)]
        server, bot.longest_poll = stack.enter_context(seed.server(tmp_path)), 50
        server.environment |= {"TELEGRAM_BOT_TOKEN": bot.TOKEN, "TELEGRAM_API_URL": bot.url}
        server.environment |= {"TURNKEEPER_EXTRA_HOSTS": f"{push.host}, {discord.host}"}
        yield Site(server.start(), services)
        assert "secret-of" not in server.output


def times_told(got, words):
    return [sum(words in str(message) for message in messages) for messages in got]


@pytest.mark.one_database
def test_each_channel_outlasts_its_services_troubles_and_is_switched_off_by_a_final_refusal(site):
    site.each_will("429", "500", "redirect")
    site.calls_anna("wake up")
    for tries, status in enumerate(("429", "502", "307"), 1):
        wanted = [(tries, status)] * 3
        until(
            lambda tries=tries, wanted=wanted: (
                [(row[1], row[2][:3]) for row in site.hurry(f"failures < {tries}")] == wanted
            )
        )
    assert "307" in site.anna.get(PAGE).text
    assert times_told(site.all_arrive(), "wake up") == [1, 1, 1]
    assert "307" not in re.sub("<[^>]*>", "", site.anna.get(PAGE).text)

    site.each_will("final")
    site.calls_anna("goodbye")
    assert site.all_arrive() == [[], [], []]
    home = site.anna.get("/").text
    assert ("no longer takes notifications" in home, "bot was blocked" in home) == (True, True)
    details = site.gm.get(site.path).json
    assert (details["discord_webhook"], details["discord_error"]) == (False, "404 Unknown Webhook")


def test_a_hang_holds_up_no_other_service_a_kill_loses_nothing_and_two_servers_send_once(site):
    site.discord.mishaps.append("hang")
    site.calls_anna("first")
    until(lambda: site.hurry() and site.discord.hanging.is_set() and site.push.got and site.bot.got)
    assert site.discord.got == []

    for service in site.push, site.bot:
        service.mishaps.append("hang")
    site.calls_anna("second")
    until(lambda: site.hurry() and site.push.hanging.is_set() and site.bot.hanging.is_set())
    site.server.stop()

    with Server(site.server.folder, **site.server.environment) as twin:
        for table in "message", "job":
            site.server.sql(f"UPDATE campaign_{table} SET leased_until = {LONG_AGO}")
        for server in site.server.restart(), twin.start():
            assert server.visitor().get("/healthz").status == 200
        site.gm = twin.visitor(Authorization=site.gm.headers["Authorization"])
        got = site.all_arrive()
        assert times_told(got, "first") == times_told(got, "second") == [1, 1, 1]
        for number in range(4):
            site.calls_anna(f"number {number}")
        got = site.all_arrive()
        assert [times_told(got, f"number {number}") for number in range(4)] == [[1, 1, 1]] * 4
        assert [text[-1] for text in got[2]] == list("0123")
