import re
from datetime import UTC, datetime, timedelta

import pytest
from axes.models import AccessAttempt
from django.utils import timezone

from campaign.accounts import owner, passwords
from campaign.config.environment import proxies
from campaign.models import Entry, Message, Token, User
from tests.support.due import send_what_is_due
from tests.support.party import HTMX, NOTHING, PASSWORD, Person, problem
from tests.support.prose import in_russian
from tests.support.svalker_scene import pages_for

pytestmark = pytest.mark.django_db

LOGIN, NEW = "/accounts/login/", "another-hatch-77"


def log_in(name, password=PASSWORD):
    return Person().open(LOGIN).form("username").submit(username=name, password=password)


def sign_up(url, name, password=PASSWORD):
    return Person().open(url).form("username").submit(username=name, password1=password, password2=password)


def test_the_owners_link_works_once():
    link = f"/setup/{owner.setup_code()}/"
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
    party.anna.open("/accounts/").form("email").submit(email="anna@example.org", current_password=PASSWORD)
    assert "You get letters" in party.anna.open(party.url("settings")).press("Mail me").text
    form = party.anna.open("/accounts/").form("email")
    assert "no more letters" in form.submit(email="", current_password=PASSWORD).text
    assert "no mail address" in party.anna.open("/accounts/notifications/").text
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


def guess(name, peer, forwarded_for=None, password="wrong"):
    visitor = Person()
    visitor.browser.defaults = {"REMOTE_ADDR": peer} | (
        {"HTTP_X_FORWARDED_FOR": forwarded_for} if forwarded_for else {}
    )
    return visitor.post(LOGIN, {"username": name, "password": password}).status_code


@pytest.fixture
def proxy(settings):
    settings.PROXIES = proxies("10.0.0.1", behind_https=True)
    Person("anna")
    return "10.0.0.1"


@pytest.mark.parametrize(
    ("peer", "header"),
    [
        ("10.0.0.1", "192.0.2.1"),
        ("::ffff:10.0.0.1", "192.0.2.1"),
        ("10.0.0.1", "198.51.100.{}, 192.0.2.1"),  # the proxy adds to the client's own
        ("10.0.0.1", "2001:db8::{}"),  # one subscriber's
        ("10.0.0.1", "nonsense {}"),
        ("10.0.0.1", ""),
        ("10.0.0.2", "198.51.100.{}"),  # not the proxy
    ],
)
def test_a_strangers_wrong_passwords_lock_out_the_stranger_alone(proxy, peer, header):
    assert [guess("anna", peer, header.format(number)) for number in range(6)] == [200] * 4 + [429] * 2
    assert guess("anna", proxy, "198.51.100.1", PASSWORD) == 302


def test_made_up_addresses_that_a_proxy_passes_on_earn_a_bounded_number_of_guesses(proxy):
    assert [guess("Anna", proxy, f"192.0.2.{number}") for number in range(15)] == [200] * 14 + [429]
    assert guess("anna", proxy, "192.0.2.99", PASSWORD) == 429
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert guess("anna", proxy, "192.0.2.99", PASSWORD) == 302


@pytest.mark.parametrize("address", ["thief@example.org", ""])
@pytest.mark.parametrize("password", ["", "wrong"])
def test_changing_the_address_needs_the_password(address, password):
    form = Person("anna", email="anna@example.org").open("/accounts/").form("email")
    assert "enter your password" in form.submit(email=address, current_password=password).text
    assert User.objects.get().email == "anna@example.org"
    form.submit(email=address, current_password=PASSWORD)
    assert User.objects.get().email == address


@pytest.mark.parametrize(("ticks", "status"), [({}, 401), ({"keep_tokens": "on"}, 200)])
def test_changing_the_password_revokes_tokens_unless_they_are_kept(ticks, status):
    anna = Person("anna")
    form = anna.open("/accounts/").follow("Change the password").form("old_password")
    page = form.submit(old_password=PASSWORD, new_password1=NEW, new_password2=NEW, **ticks)
    assert (anna.api("GET", "/api/v1/me/").status_code, "tokens are revoked" in page.text) == (status, not ticks)


@pytest.fixture
def inbox(settings, mailoutbox):
    settings.MAIL_IS_SET_UP = True
    return mailoutbox


def ask_for_reset(address):
    return Person().open(LOGIN).follow("Forgot the password?").form("email").submit(email=address)


def test_a_mailed_link_resets_the_password_once_lifts_a_lock_out_and_revokes_tokens(inbox):
    hedgehog = Person("Ёжик", email="hedgehog@example.org")
    lock_out()
    assert ask_for_reset("nobody@example.org").text == ask_for_reset("Hedgehog@example.org").text
    stored = str(Message.objects.values().get())
    send_what_is_due()
    assert [mail.to for mail in inbox] == [["hedgehog@example.org"]]
    link = re.search(r"http://127.0.0.1:8000(/\S+)", inbox[0].body)[1]
    assert link.split("/")[-2] not in stored
    Person().open(link).form("new_password1").submit(new_password1=NEW, new_password2=NEW)
    assert (log_in("Ёжик").url, log_in("Ёжик", NEW).url) == (LOGIN, "/")
    assert "has been used" in Person().open(link).text
    problem(hedgehog.api("GET", "/api/v1/me/"), 401)


def test_reset_requests_send_one_letter_in_an_hour_and_are_all_answered_alike(inbox):
    Person("anna", email="anna@example.org")
    answers = set()
    for minutes in (0, 0, 59, 61):
        User.objects.exclude(reset_asked=None).update(reset_asked=timezone.now() - timedelta(minutes=minutes))
        answers.add(ask_for_reset("anna@example.org").text)
        send_what_is_due()
        assert len(inbox) == (1 if minutes < 60 else 2)
    assert len(answers) == 1


def test_a_reset_letter_is_in_the_language_that_it_was_asked_for_in(inbox):
    Person("anna", email="anna@example.org")
    Person().post("/accounts/reset/", {"email": "anna@example.org"}, {"Accept-Language": "ru"})
    send_what_is_due()
    assert "пароль" in inbox[0].body


@pytest.mark.parametrize(
    "meanwhile",
    [
        lambda: passwords.change_password(User.objects.get(), NEW),
        lambda: User.objects.update(is_active=False),
        lambda: User.objects.update(reset_asked=timezone.now() - timedelta(hours=25)),
    ],
)
def test_a_reset_letter_that_is_no_longer_wanted_is_dropped(inbox, meanwhile):
    Person("anna", email="anna@example.org")
    ask_for_reset("anna@example.org")
    meanwhile()
    send_what_is_due()
    assert (inbox, Message.objects.count()) == ([], 0)


def test_without_mail_the_reset_page_says_what_to_do():
    Person("anna", email="anna@example.org")
    response = Person().post("/accounts/reset/", {"email": "anna@example.org"})
    assert b"turnkeeper resetpassword" in response.content
    assert not Message.objects.exists()


def test_every_page_forbids_inline_script_and_needs_none(scene):
    pages = [scene.gm.open(url) for url in (*pages_for(scene, scene.gm), "/accounts/", "/api/v1/")]
    for page in [*pages, Person().open(LOGIN), scene.gm.open("/bogus/", 404)]:
        policy = page.response["Content-Security-Policy"]
        assert "default-src 'self'" in policy
        assert "unsafe" not in policy
        assert all(script.attrs.get("src", "").startswith("/static/") for script in page.all("script"))
        inline = [name for one in page.elements for name in one.attrs if name.startswith(("on", "hx-on", "style"))]
        assert inline == [], page.url
