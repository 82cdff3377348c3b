"""What `serve` does with a database of another version."""

import stat

from tests.support.hosting.games import expect
from tests.support.hosting.seed import make_older
from tests.support.hosting.tools import dumped


def test_a_backup_is_taken_before_a_migration_and_only_then(server):
    make_older(server)
    assert "`turnkeeper serve` upgrades it" in server.refuses("export")
    expect(server.start().visitor().log_in("Gleb"), 302)

    [backup] = (server.folder / "data" / "backups").glob("*before-upgrade*")
    assert f"Backed the database up to {backup}" in server.output
    assert stat.S_IMODE(backup.stat().st_mode) == 0o600
    assert "Ёжик" in dumped(backup)
    assert "django_session" not in dumped(backup)

    server.restart()
    assert list(backup.parent.glob("*before-upgrade*")) == [backup]


def test_a_database_of_a_newer_version_is_not_served(server):
    server.sql("INSERT INTO django_migrations (app, name, applied) VALUES ('campaign', '9999_later', '2030-01-01')")
    assert "a newer Turnkeeper" in server.refuses("serve", "--host", "127.0.0.1", "--port", server.port)


def test_without_a_backup_nothing_is_migrated_unless_a_flag_says_so(server):
    make_older(server)
    (server.folder / "data" / "backups").touch()
    serve = ("serve", "--host", "127.0.0.1", "--port", str(server.port), "--workers=1")
    assert "--upgrade-without-backup" in server.refuses(*serve)
    assert server.sql("SELECT name FROM django_migrations WHERE app = 'sessions'") == []
    expect(server.start(*serve, "--upgrade-without-backup").visitor().log_in("Gleb"), 302)
