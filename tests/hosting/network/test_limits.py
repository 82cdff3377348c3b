"""The limits that only a real server can show: on bodies as they arrive, and across its workers."""

import json
import time

import pytest

from tests.support.hosting.games import CAMPAIGNS, IMPORT, Game, at_once, expect

MEGABYTE = 1024 * 1024


def padded(document, size):
    return json.dumps(document).encode().ljust(size)


@pytest.mark.one_database
def test_a_command_may_be_1_mb_and_no_more(shared_server):
    game, post = Game(shared_server), {"type": "post", "text": "Hello"}
    expect(game.gm.request("POST", game.path + "commands/", padded(post, MEGABYTE)), 201)
    for path in game.path + "commands/", game.page + "do/post/":
        assert "larger than 1 MB" in expect(game.gm.request("POST", path, padded(post, MEGABYTE + 1)), 413).text


@pytest.mark.one_database
@pytest.mark.parametrize("path", [IMPORT, "/import/"])
def test_an_import_over_170_mb_is_refused_before_it_is_sent(shared_server, path):
    headers = {"Content-Length": str(170 * MEGABYTE + 1)}
    reply = shared_server.user("Gleb").request("POST", path, headers=headers)
    assert "larger than 170 MB" in expect(reply, 413).text


@pytest.mark.one_database
def test_a_client_gets_the_refusal_whether_it_sends_all_first_or_asks_first(shared_server):
    gm = shared_server.user("Gleb")
    assert "larger than 1 MB" in expect(gm.request("POST", CAMPAIGNS, bytes(30 * MEGABYTE)), 413).text
    expect(gm.request("POST", CAMPAIGNS, headers={"Content-Length": str(30 * MEGABYTE), "Expect": "100-continue"}), 413)


def test_the_rate_limit_is_one_count_for_all_workers(server):
    server.environment["TURNKEEPER_RATE_LIMIT"] = "10"
    server.workers = 2
    server.start()

    def write(name):
        return server.user(name).request("PATCH", "/api/v1/me/", "{}")

    # The count starts anew each minute, so a burst that straddles two shows nothing.
    for name in "Gleb", "Anna":
        minute = time.time() // 60
        replies = at_once(32, lambda _, name=name: write(name))
        if time.time() // 60 == minute:
            break
    assert sorted(reply.status for reply in replies) == [200] * 10 + [429] * 22
    assert all(0 < int(reply.headers["Retry-After"]) <= 60 for reply in replies if reply.status == 429)
    expect(server.user(name).get("/api/v1/me/"))
    expect(write("Boris"))
