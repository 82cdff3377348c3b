"""kill -9, to the server and all its workers, while it is writing."""

from concurrent.futures import ThreadPoolExecutor

from tests.support.hosting.games import CAMPAIGNS, IMPORT, Game, Trade, events_half_imported, expect, long_export, until

KILLS = 5


def test_every_acknowledged_command_survives_and_none_is_half_applied(server):
    server.environment["TURNKEEPER_RATE_LIMIT"] = "off"
    trade = Trade(server.start())
    for kill in range(KILLS):
        with trade.going_on() as wait_for:
            wait_for(12 + kill)
            server.stop()
        assert trade.unanswered
        server.restart()
        assert set(trade.acknowledged) <= set(trade.audit()) <= {*trade.acknowledged, *trade.unanswered}

        # Whoever got no answer sends again, and it counts once, whether or not the first had got through.
        while trade.unanswered:
            trade.hand_over(trade.unanswered.pop())
        assert sorted(trade.audit()) == sorted(trade.acknowledged)


def test_a_killed_import_leaves_no_campaign_and_its_rows_are_swept_away(server):
    export = long_export(server.start(), posts=10_000)
    before = server.user("Gleb").get(CAMPAIGNS).json["results"]
    with ThreadPoolExecutor() as pool:
        importing = pool.submit(server.user("Gleb").post, IMPORT, export)
        until(lambda: events_half_imported(server) or importing.done())
        server.stop()
    assert importing.exception()
    [(half_made,)] = server.sql("SELECT id FROM campaign_campaign WHERE unfinished IS NOT NULL")

    gm = server.restart().user("Gleb")
    assert [each["id"] for each in gm.get(CAMPAIGNS).json["results"]] == [each["id"] for each in before]
    expect(gm.get(f"{CAMPAIGNS}{half_made}/"), 404)
    assert events_half_imported(server), "another server might still be at work on it"

    server.sql(f"UPDATE campaign_campaign SET unfinished = '2020-01-01 00:00:00' WHERE id = '{half_made}'")
    export["log"] = export["log"][:10]
    again = Game(server, expect(gm.post(IMPORT, export), 201).json["id"])
    assert again.read("export") == export
    assert server.sql(f"SELECT id FROM campaign_campaign WHERE id = '{half_made}'") == []
