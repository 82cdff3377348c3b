"""Slow clients, long jobs and idle pages all wait without holding anybody else up."""

import json
import re
import resource
from contextlib import ExitStack, closing

import pytest

from tests.support.hosting.games import CAMPAIGNS, IMPORT, Game, at_once, expect, until
from tests.support.hosting.stalls import opened, stalled

MEGABYTE = 1024 * 1024
SWAGGER = "/static/drf_spectacular_sidecar/swagger-ui-dist/swagger-ui-bundle.js"


def in_chunks(document, padding=0):
    text = json.dumps(document).encode()
    return iter([text[:5], text[5:], *[b" " * 1024] * padding])


def logged_in(server):
    browser = server.visitor()
    expect(browser.log_in("Gleb"), 302)
    return browser


def pulse_of(browser, page):
    return re.search(r'data-pulse="([^"]+)"', expect(browser.get(page)).text)[1]


@pytest.mark.one_database
def test_a_body_that_comes_in_chunks_is_read_and_held_to_the_limit(shared_server):
    game = Game(shared_server)
    expect(game.gm.request("PATCH", game.path, json.dumps({"public": True})))
    assert expect(game.gm.request("PATCH", game.path, in_chunks({"public": False}))).json["public_url"] is None
    invite = expect(game.gm.request("POST", game.path + "invites/", in_chunks({"role": "spectator"})), 201)
    assert invite.json["role"] == "spectator"
    expect(game.gm.request("POST", IMPORT, in_chunks(game.read("export"), padding=2000)), 201)
    assert "larger than 1 MB" in expect(game.gm.request("POST", CAMPAIGNS, in_chunks({}, padding=2000)), 413).text


@pytest.mark.one_database
def test_a_body_that_is_cut_off_is_not_carried_out(shared_server):
    game = Game(shared_server)
    head = f"POST {game.path}invites/ HTTP/1.1\r\nHost: localhost\r\nAuthorization: {game.gm.headers['Authorization']}"
    for rest in ("Content-Length: 50\r\n\r\n{}", "Transfer-Encoding: chunked\r\n\r\n2\r\n{}\r\n"):
        with opened(shared_server.port, f"{head}\r\n{rest}") as client:
            client.shutdown(1)
            assert b" 201 " not in client.recv(100)
    assert game.read("invites")["results"] == []


@pytest.mark.one_database
def test_pages_answer_beside_100_stalled_uploads_and_100_stalled_downloads(shared_server):
    game = Game(shared_server)
    with stalled(shared_server.port, shared_server.tokens["Gleb"], SWAGGER):
        assert all(at_once(8, lambda _: game.do("post", text="Still here")))


def test_1500_pages_wait_for_news_and_only_those_whom_it_concerns_get_it(server):
    resource.setrlimit(resource.RLIMIT_NOFILE, (hard := resource.getrlimit(resource.RLIMIT_NOFILE)[1], hard))
    browser, quiet, loud = logged_in(server.start()), Game(server), Game(server)
    public = expect(loud.gm.request("PATCH", loud.path, '{"public": true}')).json["public_url"]
    pages = [quiet.page, loud.page, "/", re.search("/campaigns/.*", public)[0]]
    idle, *others = (f"GET {pulse_of(browser, page)} HTTP/1.1\r\nHost: localhost\r\n\r\n" for page in pages)
    with ExitStack() as clients:
        waiting = [clients.enter_context(opened(server.port, idle)) for _ in range(1500)]
        concerned = [clients.enter_context(opened(server.port, request)) for request in others]
        loud.do("post", text="News")
        assert [client.recv(12) for client in concerned] == [b"HTTP/1.1 205"] * 3
        waiting[-1].setblocking(False)
        with pytest.raises(BlockingIOError):
            waiting[-1].recv(12)
        quiet.do("post", text="At last")
        assert {client.recv(12) for client in waiting[:-1]} == {b"HTTP/1.1 205"}


def test_a_long_job_that_is_held_up_holds_up_no_page_and_the_next_says_that_it_waits(server):
    server.environment["TURNKEEPER_RATE_LIMIT"] = "off"
    browser, game = logged_in(server.start()), Game(server)
    export, as_a_link = game.read("export"), {"Accept": "text/html"}
    with ExitStack() as clients:
        with server.database() as other:
            is_postgresql = server.environment["DATABASE_URL"]
            other.execute("BEGIN; LOCK campaign_record IN EXCLUSIVE MODE" if is_postgresql else "BEGIN IMMEDIATE")
            imports = [clients.enter_context(closing(game.gm.connect())) for _ in range(5)]
            for connection in imports:
                connection.request("POST", IMPORT, json.dumps(export), game.gm.headers)
            until(lambda: browser.request("GET", game.page + "export/", headers=as_a_link).status == 202)
            waiting = expect(browser.request("GET", game.page + "chronicle/?secrets=1", headers=as_a_link), 202)
            assert "in the queue" in waiting.text
            assert waiting.headers["Refresh"] == "1; url=?secrets=1&queued=1"
            again = clients.enter_context(closing(browser.connect()))
            session = {"Cookie": f"sessionid={browser.cookies['sessionid'].value}"}
            again.request("GET", game.page + "chronicle/?secrets=1&queued=1", headers=as_a_link | session)
            for _ in range(8):
                writer = clients.enter_context(closing(game.gm.connect()))
                writer.request("POST", game.path + "commands/", '{"type": "end_turn"}', game.gm.headers)
            expect(browser.get(game.page + "rules/"))
        assert [connection.getresponse().status for connection in imports] == [201] * 5
        assert again.getresponse().status == 200
    assert expect(browser.request("GET", game.page + "export/", headers=as_a_link)).json["campaign"]["name"] == "Топь"


@pytest.mark.one_database
def test_uploads_that_have_not_ended_hold_only_so_much_of_the_disk(server):
    game = Game(server.start())
    padded = json.dumps(game.read("export")) + " " * 5 * MEGABYTE
    head = f"POST {IMPORT} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {170 * MEGABYTE}\r\n\r\n"
    with ExitStack() as strangers:
        for _ in range(4):
            strangers.enter_context(opened(server.port, head)).sendall(bytes(169 * MEGABYTE))
        until(lambda: "other large files" in game.gm.request("POST", IMPORT, padded).text)
        game.do("post", text="Still here")
    until(lambda: game.gm.request("POST", IMPORT, padded).status == 201)
