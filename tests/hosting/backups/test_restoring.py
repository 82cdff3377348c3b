"""`turnkeeper restore`, on either database."""

from tests.support.hosting.games import Game, expect
from tests.support.hosting.seed import make_older


def test_a_restore_says_what_it_holds_and_whom_it_lets_back_in(server):
    game, untouched = Game(server.start()), Game(server)
    server.sql(f"UPDATE campaign_campaign SET public_code = 'code-of-{game.key}' WHERE id = '{game.key}'")
    server.sql(f"UPDATE campaign_campaign SET public_code = 'other', name = 'Open' WHERE id = '{untouched.key}'")
    codes = [
        expect(game.gm.post(game.path + "invites/", {"role": role}), 201).json["code"]
        for role in ("player", "spectator")
    ]
    expect(server.user("Anna").post(f"/api/v1/invites/{codes[0]}/accept/", {}))
    server.sql(f"DELETE FROM campaign_invite WHERE code = '{codes[0]}'")
    game.do("post", text="The last word")
    server.sql("UPDATE campaign_entry SET created = '2025-06-18 04:30:00+00:00'")
    server.stop()
    backup = server.says("backup")

    server.sql(f"UPDATE campaign_campaign SET public_code = NULL WHERE id = '{game.key}'")
    server.sql("UPDATE campaign_membership SET user_id = NULL WHERE name = 'Anna'")
    server.sql("DELETE FROM campaign_invite")
    server.sql("DELETE FROM campaign_token WHERE user_id IN (SELECT id FROM campaign_user WHERE username = 'Boris')")
    assert server.says("restore", backup).splitlines()[2:-1] == [
        "Accounts: 4. Campaigns: 2. Last move: 2025-06-18 04:30 UTC.",
        *("Public links that this brings back:", "  Топь"),
        *("Members that this brings back:", "  Топь: Anna (player)"),
        *("Invites that this brings back:", "  Топь (spectator)"),
        *("API tokens that this brings back:", "  Boris: bot"),
    ]


def test_an_older_backup_replaces_a_database_that_a_newer_version_has_used(server):
    make_older(server)
    backup = server.says("backup")
    server.sql("CREATE TABLE campaign_later (user_id bigint REFERENCES campaign_user (id))")
    server.sql("INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_later', '2030-01-01')")
    server.says("restore", backup)
    assert server.sql("SELECT count(*) FROM django_session") == [(0,)]
    server.sql("CREATE TABLE campaign_later (id bigint)")


def test_a_backup_with_nobody_in_it_is_refused(server):
    server.sql("DELETE FROM campaign_token")
    server.sql("DELETE FROM campaign_user")
    assert "holds no account and no campaign" in server.refuses("restore", server.says("backup"))


def test_a_database_that_cannot_be_kept_is_replaced_only_if_a_flag_says_so(server):
    backup = server.says("backup", "safe")
    (server.folder / "data" / "backups").touch()
    assert "--without-backup" in server.refuses("restore", backup)
    assert "Restored" in server.says("restore", backup, "--without-backup")
