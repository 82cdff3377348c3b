import pytest
from playwright.sync_api import expect, sync_playwright

from campaign.models import User
from tests.browser.person import QUIET, Person, find_chromium
from tests.tools import require

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    # Playwright runs an event loop in this thread, which Django would take for asynchronous code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        path = require(find_chromium(playwright), "Chromium is not on PATH; install it, or set CHROMIUM to its path")
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield chromium
        chromium.close()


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
