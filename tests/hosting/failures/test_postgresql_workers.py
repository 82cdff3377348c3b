from tests.support.hosting.games import until
from tests.support.hosting.mailbox import Mailbox
from tests.support.hosting.server import Server


def test_two_servers_share_the_outbox_and_send_each_letter_once(server, tmp_path_factory):
    with Mailbox() as mailbox:
        server.environment["EMAIL_URL"] = mailbox.url
        with Server(tmp_path_factory.mktemp("second"), **server.environment).start():
            server.start()
            server.sql("UPDATE campaign_user SET email = id || '@example.org', reset_asked = now()")
            mailbox.answers.clear()
            server.sql(
                "INSERT INTO campaign_message"
                " (user_id, channel, service, about, kind, language,"
                " holder, error, failures, created, due, leased_until)"
                " SELECT id, 'mail', '', '{}', 'reset', 'en', '', '', 0, now(), now(), now()"
                " FROM campaign_user, generate_series(1, 10)"
            )
            until(
                lambda: server.sql("SELECT count(DISTINCT holder) FROM campaign_message WHERE holder != ''") == [(2,)]
            )
            mailbox.answers.set()
            until(lambda: not server.sql("SELECT id FROM campaign_message"))
        assert mailbox.letters.qsize() == 4 * 10
