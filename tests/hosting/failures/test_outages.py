"""A database that is locked, and a campaign that breaks the server: what users see, and what the log keeps."""

import pytest

from tests.support.hosting.games import Trade, expect
from tests.support.hosting.leaks import Secrets
from tests.support.hosting.outage import IMPATIENT, assert_unavailable
from tests.support.hosting.server import PASSWORD


def test_a_busy_database_is_a_503_until_it_is_free(server):
    server.environment |= IMPATIENT
    secrets, trade = Secrets(server.start()), Trade(server)
    post = trade.page + "do/post/"
    with server.database() as other:
        if server.environment["DATABASE_URL"]:
            other.execute("BEGIN; LOCK campaign_campaign, campaign_user, django_session IN EXCLUSIVE MODE")
        else:
            other.execute("BEGIN IMMEDIATE")
        assert_unavailable(trade.send({"type": "post", "text": "Too soon."}), "application/json")
        assert_unavailable(secrets.browser.submit(post, text="Too soon."), "text/html")
        assert_unavailable(secrets.use()["accept"], "application/json")
        assert_unavailable(server.visitor().log_in("Boris", PASSWORD), "text/html")
        assert trade.read("state")["turn"] == 1

    trade.hand_over("At last.")
    assert trade.audit() == ["At last."]
    assert secrets.browser.submit(post, text="On time.").status in (302, 303)
    log = expect(secrets.browser.get(trade.page + "log/")).text
    assert "On time." in log
    assert "Too soon." not in log
    assert "The database does not answer" in server.output
    assert secrets.found_in(server.output) == []


@pytest.mark.one_database
def test_a_500_is_logged_with_its_route_and_without_its_secrets(server):
    secrets = Secrets(server.start())
    assert all(reply.status < 400 for reply in secrets.use().values())
    server.sql("UPDATE campaign_campaign SET system_key = 'chess'")
    server.sql("UPDATE campaign_invite SET role = 'king'")

    replies = secrets.use()
    for name in ("session", "token", "public", "accept"):
        assert "Something went wrong" in expect(replies[name], 500).text
    assert "500 at /api/v1/invites/<slug:code>/accept/" in server.output
    assert "Traceback" in server.output
    assert secrets.found_in(server.output) == []
