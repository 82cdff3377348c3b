"""Somebody with a browser, who finds things by what they say, in their own language."""

import os
import shutil
from contextlib import contextmanager
from copy import copy

from django.utils import translation
from playwright.sync_api import Error, expect

from tests.support.hosting.games import until

PASSWORD = "long-enough-Pass-4821"
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1280, "height": 800}
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"]


def find_chromium(playwright, *, whole=False):
    """The headless shell is the same engine, and quicker, but only a whole browser shows notifications."""
    shell = "" if whole else "chromium-headless-shell"
    names = [os.environ.get("CHROMIUM", ""), shell, "chromium", "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, [*names, playwright.chromium.executable_path])), None)


class Person:
    def __init__(self, browser, site, name, language="en", screen=LAPTOP, **options):
        self.site, self.name, self.language = site, name, language
        options.setdefault("service_workers", "block")  # or what it fetches would pass a test's routes
        self.context = browser.new_context(
            base_url=site, locale=language, viewport=screen, reduced_motion="reduce", **options
        )
        self.faults = []
        self.new_page()

    def new_page(self):
        self.page = self.context.new_page()
        self.page.on("dialog", lambda question: question.accept())
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: "Content Security Policy" in line.text and self.faults.append(line.text))
        self.page.on("response", lambda reply: reply.status >= 500 and self.faults.append(reply.url))

    def second_tab(self, url):
        """The same person, looking at another tab of the same browser."""
        twin = copy(self)
        twin.new_page()
        twin.open(url)
        return twin

    def open(self, url):
        """Returns once the page has asked for its drafts, if it has a place for them."""
        self.page.goto(url)
        self.wait_for_drafts()

    def reload(self):
        self.page.reload()
        self.wait_for_drafts()

    def wait_for_drafts(self):
        expect(self.page.locator("#drafts[aria-busy]")).to_have_count(0)

    def show_tab(self, shown):
        """A headless browser has no hidden tabs, so the page is told as a browser would tell it."""
        self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            not shown,
        )
        self.wait_for_drafts()

    def put_away(self):
        """Leaves the tab, and waits until the server has all its drafts."""
        self.show_tab(False)
        until(lambda: not self.page.evaluate("localStorage.length"))

    def lose_the_reply(self, pattern="**/do/**"):
        """The next such request reaches the server, and the line drops before the answer."""

        def drop(route):
            if route.request.method != "POST" or "preview=" in route.request.post_data:
                route.fallback()
                return
            route.fetch(max_redirects=0)
            route.abort()
            self.page.unroute(pattern)

        self.page.route(pattern, drop)

    @contextmanager
    def slow_line(self, pattern):
        """Such requests are held up until the block ends."""
        held = []
        self.page.route(pattern, lambda route: held.append(route))
        yield
        until(lambda: self.page.evaluate("true") and held)  # a call lets Playwright run its handlers
        for route in held:
            route.continue_()
        self.page.unroute(pattern)
        self.settle()

    def says(self, text, **params):
        with translation.override(self.language):
            return translation.gettext(text) % params

    @property
    def front(self):
        """The open dialog, or else the page."""
        dialog = self.page.locator("dialog[open]")
        return dialog if dialog.count() else self.page.locator("main")

    def settle(self):
        self.page.wait_for_load_state()
        expect(self.page.locator(".htmx-request, .htmx-swapping, .htmx-settling, [aria-busy]")).to_have_count(0)
        self.page.wait_for_load_state()
        try:
            fits = self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        except Error as error:
            if "navigation" not in error.message:
                raise
            self.settle()  # the last tap had only just begun to open another page
        else:
            assert fits, "the page scrolls sideways"

    def catch_up(self):
        """Lets the page's own clock run to its next poll, which must find something new."""
        drawn = self.page.locator("#page").get_attribute("data-pulse")
        self.page.clock.run_for(5000)
        expect(self.page.locator("#page")).not_to_have_attribute("data-pulse", drawn)

    def control(self, text, within=None):
        place, name = within or self.front, self.says(text)
        exact = place.get_by_role("button", name=name, exact=True).or_(place.get_by_role("link", name=name, exact=True))
        loose = place.get_by_role("button", name=name).or_(place.get_by_role("link", name=name))
        return (exact if exact.count() else loose).first

    def press(self, text, within=None):
        self.control(text, within).click()
        self.settle()

    def tab(self, text):
        self.press(text, self.page.locator(".tabs"))

    def fill(self, **values):
        for name, value in values.items():
            field = self.front.locator(f"[name={name}]").first
            if isinstance(value, bool):
                field.set_checked(value)
            elif field.evaluate("field => field.tagName") == "SELECT":
                field.select_option(value)
            elif field.get_attribute("type") == "radio":
                self.front.locator(f"[name={name}][value='{value}']").check()
            else:
                field.fill(str(value))

    def fill_in(self, label, value):
        self.front.get_by_role("textbox", name=self.says(label)).first.fill(value)

    def tick(self, text, on=True):
        self.front.get_by_role("checkbox", name=self.says(text)).first.set_checked(on)

    def sees(self, text, **params):
        expect(self.front).to_contain_text(self.says(text, **params))

    def sign_up(self, link, button="Create an account"):
        self.page.goto(link)
        self.fill(username=self.name, password1=PASSWORD, password2=PASSWORD)
        self.press(button)

    def log_in(self):
        self.page.goto("/accounts/login/")
        self.fill(username=self.name, password=PASSWORD)
        self.press("Log in")
