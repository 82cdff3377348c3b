"""An import that fails gives its space back to the file system."""

from tests.support.hosting.games import IMPORT, Game, expect, long_export


def taken(server):
    return sum(file.stat().st_size for file in (server.folder / "data").glob("turnkeeper.sqlite3*"))


def test_a_refused_import_shrinks_a_database_that_was_not_made_to_shrink(server):
    with server.database() as database:
        database.executescript("PRAGMA auto_vacuum = NONE; VACUUM")
    export = long_export(server.start(), posts=60)
    for entry in export["log"][-60:]:
        entry["events"][0]["params"] = entry["events"][0].get("params", {}) | {"extra": "reeds " * 20_000}
    export["log"][-1]["seat"] = "nobody"
    game, before = Game(server), taken(server)
    assert expect(game.gm.post(IMPORT, export), 400).json["code"] == "damaged_file"
    assert taken(server) <= before
    game.do("post", text="Play goes on.")
    assert server.sql("PRAGMA integrity_check") == [("ok",)]
