import email
import email.policy
import re
import socket
from datetime import UTC, datetime, timedelta

import pytest
from aiosmtpd.controller import Controller
from axes.models import AccessAttempt
from django.utils import timezone

from campaign import accounts
from campaign.models import Entry, Token, User
from tests.party import HTMX, NOTHING, PASSWORD, Person, problem
from tests.prose import in_russian
from tests.scene import pages_for

pytestmark = pytest.mark.django_db

LOGIN, NEW = "/accounts/login/", "another-hatch-77"


def log_in(name, password=PASSWORD):
    return Person().open(LOGIN).form("username").submit(username=name, password=password)


def sign_up(url, name, password=PASSWORD):
    return Person().open(url).form("username").submit(username=name, password1=password, password2=password)


def test_the_owners_link_works_once():
    link = f"/setup/{accounts.setup_code()}/"
    Person().open(f"/setup/{NOTHING}/", 404)
    left_open = Person().open(link).form("username")
    assert sign_up(link, "olga").url == "/"
    assert left_open.submit(username="second", password1=PASSWORD, password2=PASSWORD).status == 404
    assert list(User.objects.values_list("username", "is_superuser")) == [("olga", True)]


def test_sign_up_is_closed_until_the_host_opens_it(settings):
    account = {"username": "olga", "password1": PASSWORD, "password2": PASSWORD}
    assert Person().post("/accounts/signup/", account).status_code == 404
    assert not Person().open(LOGIN).links("Create an account")
    settings.OPEN_SIGNUP = True
    assert sign_up(Person().open(LOGIN).links("Create an account")[0], "olga").url == "/"
    assert not User.objects.get().is_superuser


@pytest.mark.parametrize(
    ("name", "password", "cause"),
    [("ЁЖИК", PASSWORD, "taken"), ("olga", "123", "too short"), ("a b", PASSWORD, "valid username")],
)
def test_a_bad_sign_up_says_why_and_keeps_the_name(settings, name, password, cause):
    settings.OPEN_SIGNUP = True
    Person("Ёжик")
    page = sign_up("/accounts/signup/", name, password)
    assert cause in page.text
    assert page.form("username")["username"] == name
    assert User.objects.count() == 1


@pytest.mark.parametrize(("name", "typed"), [("anna", "ANNA"), ("anna", " anna "), ("Ёжик", "ёЖИК")])
def test_logging_in_ignores_letter_case_and_logging_out_ends_it(name, typed):
    Person(name)
    home = log_in(typed)
    assert (home.url, name in home.text) == ("/", True)
    home.reader.open("/accounts/").press("Log out")
    assert home.reader.open("/").url.startswith(LOGIN)


def test_logging_in_leads_back_to_the_page_and_never_off_the_site(party):
    form = Person().open(party.url("log")).form("username")
    assert form.submit(username="anna", password=PASSWORD).url == party.url("log")
    form = Person().open(LOGIN).form("username")
    assert form.send(username="anna", password=PASSWORD, next="//elsewhere.invalid/").url == "/"


def test_a_form_sent_by_htmx_after_a_logout_stays_on_its_page(party):
    response = Person().post(party.url("fill_in", "post"), {"text": "A long post"}, HTMX)
    assert (response.status_code, b"logged out" in response.content) == (401, True)


def test_changing_the_password_needs_the_old_one_and_logs_other_browsers_out():
    anna = Person("anna")
    elsewhere = log_in("anna").reader
    form = anna.open("/accounts/").follow("Change the password").form("old_password")
    assert "incorrectly" in form.submit(old_password="wrong", new_password1=NEW, new_password2=NEW).text
    assert form.submit(old_password=PASSWORD, new_password1=NEW, new_password2=NEW).url == "/accounts/"
    assert elsewhere.open("/").url.startswith(LOGIN)
    assert (log_in("anna").url, log_in("anna", NEW).url) == (LOGIN, "/")


def test_the_accounts_language_and_time_zone_shape_the_pages(party):
    Entry.objects.update(created=datetime(2025, 1, 15, 10, 30, tzinfo=UTC))
    party.anna.open("/accounts/").form("time_zone").submit(language="ru", time_zone="Asia/Tokyo")
    own, others = (person.open(party.url("log")).text for person in (party.anna, party.boris))
    assert ("19:30" in own, in_russian(own)) == (True, True)
    assert ("10:30" in others, in_russian(others)) == (True, False)


@pytest.mark.parametrize(
    ("own", "browsers", "shown"),
    [
        ("", None, "10:30 UTC"),
        ("", "Mars/Olympus", "10:30 UTC"),
        ("", "Asia/Tokyo", "19:30"),
        ("UTC", "Asia/Tokyo", "10:30"),
    ],
)
def test_times_are_in_the_accounts_zone_else_the_browsers_else_labelled(party, own, browsers, shown):
    Entry.objects.update(created=datetime(2025, 1, 15, 10, 30, tzinfo=UTC))
    User.objects.update(time_zone=own)
    if browsers:
        party.anna.browser.cookies["time_zone"] = browsers
    assert party.anna.open(party.url("log")).all("a", "15 Jan")[0].text == f"15 Jan 2025, {shown}"


def test_the_chronicle_always_names_its_zone(party):
    party.says("Hello")
    Entry.objects.update(created=datetime(2025, 1, 15, 10, 30, tzinfo=UTC))
    party.anna.browser.cookies["time_zone"] = "Asia/Tokyo"
    assert "19:30 JST" in party.anna.get(party.url("chronicle")).getvalue().decode()


def test_taking_the_address_away_stops_the_letters(party, settings):
    settings.MAIL_IS_SET_UP = True
    party.anna.open("/accounts/").form("email").submit(email="anna@example.org")
    assert "You get these letters" in party.anna.open(party.url("settings")).press("Mail me").text
    assert "no more letters" in party.anna.open("/accounts/").form("email").submit(email="").text
    assert "no mail address" in party.anna.open(party.url("settings")).text
    assert not party.read("campaign", by=party.anna)["mail"]


def test_a_visitor_switches_the_language_and_the_new_account_keeps_it(settings):
    settings.OPEN_SIGNUP = True
    form = Person().open("/accounts/signup/").press("Русский").form("username")
    form.submit(username="olga", password1=PASSWORD, password2=PASSWORD, time_zone="Europe/Moscow")
    assert User.objects.values_list("language", "time_zone").get() == ("ru", "Europe/Moscow")


def test_a_token_is_shown_once_stored_hashed_and_revoked():
    anna = Person("anna")
    Token.objects.all().delete()
    page = anna.open("/accounts/").form("name").submit(name="My bot")
    anna.token = page.all("input", "Your new token")[0].attrs["value"]
    assert anna.api("GET", "/api/v1/me/").json()["username"] == "anna"
    account = anna.open("/accounts/")
    assert "My bot" in account.text
    assert anna.token not in account.html + str(list(Token.objects.values()))
    problem(anna.api("GET", "/api/v1/me/", headers={"Authorization": f"Token {Token.objects.get().digest}"}), 401)
    account.press("Revoke")
    problem(anna.api("GET", "/api/v1/me/"), 401)


def test_a_disabled_account_has_no_way_in():
    anna = Person("anna")
    User.objects.update(is_active=False)
    problem(anna.api("GET", "/api/v1/me/"), 401)
    assert anna.open("/").url.startswith(LOGIN)
    assert log_in("anna").url == LOGIN


def lock_out():
    for name in ("Ёжик", "ёжик", "ЁЖИК", "ёЖик", " Ёжик"):
        log_in(name, "wrong")


def test_wrong_passwords_lock_that_name_out_for_a_while_in_any_letter_case():
    Person("Ёжик"), Person("anna")
    lock_out()
    page = log_in("Ёжик")
    assert (page.status, "Too many wrong passwords" in page.text) == (429, True)
    assert log_in("anna").url == "/"
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert log_in("Ёжик").url == "/"


@pytest.fixture
def inbox(settings):
    """A real SMTP server on this machine, and the mail that it has taken."""
    mails = []

    class Handler:
        async def handle_DATA(self, server, session, envelope):  # noqa: N802 - aiosmtpd's name
            mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
            return "250 OK"

    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = Controller(Handler(), hostname="127.0.0.1", port=port, server_hostname="localhost")
    server.start()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST, settings.EMAIL_PORT, settings.MAIL_IS_SET_UP = "127.0.0.1", port, True
    yield mails
    server.stop()


def ask_for_reset(address):
    return Person().open(LOGIN).follow("Forgot the password?").form("email").submit(email=address)


def test_a_mailed_link_resets_the_password_once_and_lifts_a_lock_out(inbox):
    Person("Ёжик", email="hedgehog@example.org")
    lock_out()
    assert ask_for_reset("nobody@example.org").text == ask_for_reset("Hedgehog@example.org").text
    assert [mail["To"] for mail in inbox] == ["hedgehog@example.org"]
    link = re.search(r"http://testserver(/\S+)", inbox[0].get_content())[1]
    Person().open(link).form("new_password1").submit(new_password1=NEW, new_password2=NEW)
    assert (log_in("Ёжик").url, log_in("Ёжик", NEW).url) == (LOGIN, "/")
    assert "has been used" in Person().open(link).text


def test_without_mail_the_reset_page_says_what_to_do(mailoutbox):
    Person("anna", email="anna@example.org")
    response = Person().post("/accounts/reset/", {"email": "anna@example.org"})
    assert b"turnkeeper resetpassword" in response.content
    assert mailoutbox == []


def test_every_page_forbids_inline_script_and_needs_none(scene):
    pages = [scene.gm.open(url) for url in (*pages_for(scene, scene.gm), "/accounts/", "/api/v1/")]
    for page in [*pages, Person().open(LOGIN), scene.gm.open("/bogus/", 404)]:
        policy = page.response["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
        assert all(script.attrs.get("src", "").startswith("/static/") for script in page.all("script"))
        inline = [name for one in page.elements for name in one.attrs if name.startswith(("on", "hx-on", "style"))]
        assert inline == [], page.url
