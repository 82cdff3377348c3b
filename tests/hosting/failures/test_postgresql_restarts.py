from tests.support.hosting.cluster import PASSWORD, own_cluster
from tests.support.hosting.games import Trade, expect
from tests.support.hosting.leaks import Secrets
from tests.support.hosting.outage import assert_unavailable
from tests.support.hosting.tools import run


def test_a_restarting_database_is_a_503_and_service_resumes_by_itself(server):
    with own_cluster() as cluster:
        accounts = run("pg_dump", "--no-owner", server.environment["DATABASE_URL"])
        run("psql", "--no-psqlrc", "--set=ON_ERROR_STOP=1", cluster.url, input=accounts)
        server.environment["DATABASE_URL"] = cluster.url
        secrets, trade = Secrets(server.start()), Trade(server)

        for mode in "fast", "immediate":  # as for an upgrade, and as in a crash
            trade.hand_over(f"Before the {mode} stop.")
            cluster.stop(mode)
            for secret, reply in secrets.use().items():
                assert_unavailable(reply, "application/json" if secret in ("token", "accept") else "text/html")
            assert_unavailable(trade.send({"type": "end_turn"}), "application/json")
            expect(server.visitor().get("/healthz"), 503)

            cluster.start()
            assert all(reply.status < 400 for reply in secrets.use().values())
            assert trade.audit() == trade.acknowledged

        # Unnoticed: the workers still hold connections to the old one.
        cluster.stop("fast")
        cluster.start()
        assert all(reply.status < 400 for reply in secrets.use().values())

    assert "The database does not answer" in server.output
    assert secrets.found_in(server.output) == []
    assert PASSWORD not in server.output
