import pytest

from campaign.config.environment import BadEnvironment, public_address
from campaign.management.commands.serve import default_listener
from tests.support.hosting.server import path_of_link


def test_no_address_at_all_keeps_the_site_on_this_machine(settings):
    settings.PUBLIC_ADDRESS = public_address("")
    assert default_listener() == ("127.0.0.1", 8000)


@pytest.mark.parametrize(
    ("url", "listener"),
    [
        ("https://games.example.org", ("127.0.0.1", 8000)),
        ("https://games.example.org:8443", ("127.0.0.1", 8000)),
        ("http://192.168.1.20:9000", ("0.0.0.0", 9000)),
        ("http://games.example.org", ("0.0.0.0", 8000)),
        ("http://[2001:db8::1]:9000", ("::", 9000)),
        ("http://localhost:9000", ("127.0.0.1", 9000)),
        ("http://[::1]:9000", ("::1", 9000)),
    ],
)
def test_the_default_listener_follows_the_address(settings, url, listener):
    settings.PUBLIC_ADDRESS = public_address(url)
    assert default_listener() == listener


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        (" HTTPS://Games.Example.org:443/ ", "https://games.example.org"),
        ("http://games.example.org:80", "http://games.example.org"),
        ("https://игры.example:8443", "https://xn--c1ajz8b.example:8443"),
    ],
)
def test_an_address_is_read_as_a_browser_sends_it(typed, sent):
    assert public_address(typed).geturl() == sent


@pytest.mark.parametrize(
    "url",
    [
        "example.org",
        "ftp://example.org",
        "https://",
        "https://example.org/games",
        "https://example.org?a=b",
        "https://example.org#top",
        "http://example.org:port",
        "http://example.org:99999",
        "http://my games.example.org",
        "http://my_games.example.org",
    ],
)
def test_an_address_that_cannot_work_is_refused(url):
    with pytest.raises(BadEnvironment, match="it must look like"):
        public_address(url)


@pytest.mark.parametrize(
    ("url", "host", "secure"),
    [
        ("https://games.example.org", "games.example.org", True),
        ("http://games.example.org:9000", "games.example.org:9000", False),
    ],
)
@pytest.mark.one_database
def test_the_address_alone_sets_hosts_origin_cookies_and_links(server, url, host, secure):
    server.environment["TURNKEEPER_URL"] = url
    server.start()
    assert f"{url}/setup/" in server.output

    owner = server.visitor(Host=host, Origin=url)
    assert owner.sign_up(path_of_link(server.output, "/setup/"), "Olga").status == 302
    assert [bool(owner.cookies[name]["secure"]) for name in ("sessionid", "csrftoken")] == [secure, secure]

    assert server.visitor(Origin=url).log_in("Olga").status == 302  # a proxy that rewrites Host
    assert server.visitor(Host=host, Origin="https://other.example.org").log_in("Olga").status == 403
    assert server.visitor(Host="other.example.org").get("/accounts/login/").status == 400

    gm = server.user("Gleb")
    campaign = gm.post("/api/v1/campaigns/", {"name": "Marsh", "system": "svalker"}).json
    invite = gm.post(f"/api/v1/campaigns/{campaign['id']}/invites/", {"role": "player"}).json
    assert invite["url"] == f"{url}/invite/{invite['code']}/"
    assert owner.get(f"/campaigns/{campaign['id']}/").status == 404
