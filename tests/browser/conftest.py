import pytest
from playwright.sync_api import expect, sync_playwright

from campaign.models import User
from tests.support.person import QUIET, Person, find_chromium
from tests.support.tools import require

expect.set_options(timeout=15_000)

NOTE_POLLS = """
    window.polls = [];
    const send = fetch;
    window.fetch = (url, options) => {
        const reply = send(url, options);
        if (url.startsWith("/pulse/")) polls.push(reply);
        return reply;
    };
"""


@pytest.fixture(scope="package")
def launch():
    # Playwright runs an event loop in this thread, which Django would take for asynchronous code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")

        def chromium(**kind):
            path = require(find_chromium(playwright, **kind), "Chromium is not on PATH; install it, or set CHROMIUM")
            return playwright.chromium.launch(executable_path=path, args=QUIET)

        yield chromium


@pytest.fixture(scope="package")
def browser(launch):
    with launch() as chromium:
        yield chromium


@pytest.fixture
def person(browser, live_server):
    """Makes people. The test fails if any of them met a script error, a blocked resource or a 500."""
    people = []

    def make(name, **options):
        people.append(Person(browser, live_server.url, name, **options))
        return people[-1]

    yield make
    for somebody in people:
        somebody.context.close()
    assert [fault for somebody in people for fault in somebody.faults] == []


@pytest.fixture
def arrive(person):
    """Opens a page for a member of a `Party`. Its clock stands still, so it polls only when the test says so."""

    def make(member, url, real_clock=False, **options):
        somebody = person(member.name, **options)
        session = member.browser.cookies["sessionid"].value
        somebody.context.add_cookies([{"name": "sessionid", "value": session, "url": somebody.site}])
        somebody.context.add_init_script(NOTE_POLLS)
        if not real_clock:
            somebody.page.clock.install(time=0)
            somebody.page.clock.pause_at(3600)
        somebody.open(url)
        return somebody

    return make


@pytest.fixture
def sample_gm(person, client):
    """Makes somebody who has just opened the sample game."""

    def make(**options):
        client.force_login(User.objects.create_user("keeper"), "django.contrib.auth.backends.ModelBackend")
        gm = person("keeper", **options)
        gm.context.add_cookies([{"name": "sessionid", "value": client.session.session_key, "url": gm.site}])
        gm.page.goto("/")
        gm.press("Open a sample game")
        return gm

    return make
