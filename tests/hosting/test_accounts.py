import pytest

from tests.support.hosting.mailbox import Mailbox
from tests.support.hosting.server import PASSWORD, path_of_link

NEW_PASSWORD = "another-fine-word"


def choose_password(visitor, link):
    form = visitor.get(link).headers["Location"]
    return visitor.submit(form, new_password1=NEW_PASSWORD, new_password2=NEW_PASSWORD)


def test_adduser_works_while_the_server_runs_and_prints_the_token_last(shared_server):
    bot = shared_server.add_user("Сова")
    assert bot.get("/api/v1/me/").json["username"] == "Сова"
    assert shared_server.visitor().log_in("Сова").status == 302


@pytest.mark.one_database
def test_adduser_without_a_password_prints_a_link_to_choose_one(shared_server):
    printed = shared_server.run("adduser", "Olga").stdout
    visitor = shared_server.visitor(Authorization=f"Token {printed.splitlines()[-1]}")
    assert visitor.get("/api/v1/me/").status == 200
    choose_password(visitor, path_of_link(printed, "/accounts/reset/"))
    assert visitor.log_in("Olga", NEW_PASSWORD).status == 302
    assert visitor.get("/api/v1/me/").status == 200


@pytest.mark.one_database
def test_adduser_refuses_a_weak_password_and_a_name_taken_in_another_case(server):
    weak = server.run("adduser", "Olga", "--password", "123")
    assert (weak.returncode, weak.stdout) == (1, "")
    assert "This password is too short." in weak.stderr

    taken = server.run("adduser", "ёЖИК", "--password", PASSWORD)
    assert (taken.returncode, taken.stdout, taken.stderr) == (1, "", "CommandError: That name is taken.\n")


@pytest.mark.one_database
def test_resetpassword_prints_a_link_that_works_once(server):
    visitor = server.start().user("Anna")
    link = path_of_link(server.run("resetpassword", "anna").stdout, "/accounts/reset/")
    assert choose_password(visitor, link).status == 302
    assert "Location" not in server.visitor().get(link).headers
    assert visitor.log_in("Anna", PASSWORD).status == 200
    assert visitor.log_in("Anna", NEW_PASSWORD).status == 302


@pytest.mark.one_database
def test_resetpassword_lifts_the_lock_out_and_revokes_tokens(server):
    visitor = server.start().user("Anna")
    assert [visitor.log_in("Anna", "wrong").status for _ in range(5)] == [200, 200, 200, 200, 429]
    assert visitor.log_in("Anna").status == 429
    assert "API tokens revoked: 1" in server.says("resetpassword", "Anna", "--password", NEW_PASSWORD)
    assert visitor.get("/api/v1/me/").status == 401
    assert visitor.log_in("Anna", NEW_PASSWORD).status == 302


@pytest.mark.one_database
def test_resetpassword_names_an_unknown_user(shared_server):
    done = shared_server.run("resetpassword", "Nobody")
    assert done.returncode == 1
    assert "there is no user called 'Nobody'" in done.stderr


@pytest.mark.one_database
def test_with_open_sign_up_and_mail_a_stranger_joins_and_resets_a_password(server, request):
    mailbox = Mailbox().open()
    request.addfinalizer(mailbox.close)
    server.environment |= {
        "TURNKEEPER_OPEN_SIGNUP": "true",
        "TURNKEEPER_URL": "https://games.example.org",
        "EMAIL_URL": mailbox.url,
    }
    form = {"username": "Olga", "email": "olga@example.org", "password1": PASSWORD, "password2": PASSWORD}
    browser = {"Host": "games.example.org", "Origin": "https://games.example.org"}
    assert server.start().visitor(**browser).submit("/accounts/signup/", **form).status == 302

    visitor = server.visitor(**browser)
    visitor.submit("/accounts/reset/", email="olga@example.org")
    mail = mailbox.take()
    assert (mail["From"], mail["To"]) == ("turnkeeper@games.example.org", "olga@example.org")
    assert "https://games.example.org/accounts/reset/" in mail.get_content()
    choose_password(visitor, path_of_link(mail.get_content(), "/accounts/reset/"))
    assert visitor.log_in("Olga", NEW_PASSWORD).status == 302
