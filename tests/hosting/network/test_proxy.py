import json

import pytest

from tests.support.hosting.games import CAMPAIGNS, IMPORT, expect
from tests.support.hosting.leaks import Secrets
from tests.support.hosting.nginx import URL, Nginx
from tests.support.hosting.server import Server

MEGABYTE = 1024 * 1024


def test_djangos_deployment_check_is_clean_with_an_https_address(tmp_path):
    check = ("check", "--deploy", "--fail-level", "WARNING")
    assert "no issues" in Server(tmp_path, TURNKEEPER_URL=URL).says(*check)


@pytest.mark.one_database
def test_the_documented_nginx_serves_the_site_and_logs_no_secret(server, tmp_path_factory):
    server.environment["TURNKEEPER_URL"] = URL
    with Nginx(tmp_path_factory.mktemp("nginx")).before(server.start()) as nginx:
        secrets = Secrets(server, nginx.visitor)
        replies = secrets.use()
        assert all(reply.status < 400 for reply in replies.values())
        assert "Топь" in expect(replies["session"]).text
        assert replies["session"].headers.get_all("Strict-Transport-Security") == ["max-age=31536000"]
        assert secrets.browser.cookies["sessionid"]["secure"]

        invite = f"/invite/{secrets.invite}/"
        assert expect(nginx.plain_visitor().get(invite), 301).headers["Location"] == URL + invite

        bot = nginx.visitor(Authorization=f"Token {secrets.token}")
        export = json.dumps(secrets.game.read("export")).encode()
        expect(bot.request("POST", IMPORT, export.ljust(100 * MEGABYTE)), 201)
        for path in IMPORT, invite:
            expect(bot.request("POST", path, headers={"Content-Length": str(170 * MEGABYTE + 1)}), 413)
        assert "larger than 1 MB" in expect(bot.request("POST", CAMPAIGNS, bytes(30 * MEGABYTE)), 413).text

        stranger = nginx.visitor()
        stranger.address = "127.0.0.2"
        for guess in range(6):
            stranger.headers["X-Forwarded-For"] = f"192.0.2.{guess}"
            expect(stranger.log_in("Boris", "wrong"), 200 if guess < 4 else 429)
        expect(nginx.visitor().log_in("Boris"), 302)

        server.stop()
        assert {reply.status for reply in secrets.use().values()} == {502}
        expect(nginx.plain_visitor().get("/"), 301)  # by now, the request before it is in the log

    assert "GET /invite 502" in nginx.logs
    assert secrets.found_in(nginx.logs + server.output) == []
