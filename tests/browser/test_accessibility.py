"""axe finds no fault on any page, in light or in dark. Each tour must pass through all of its part of the URL map."""

from urllib.parse import urlsplit

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from django.urls import URLResolver, get_resolver, resolve, reverse
from playwright.sync_api import expect

from campaign.accounts import owner, passwords
from campaign.campaigns.create import create_sample
from campaign.notifications.channels import mail
from sheets import urls
from sheets.games import pages_of
from tests.support.party import NOTHING, Party
from tests.support.person import PHONE

pytestmark = pytest.mark.browser

NO_PAGES = {
    *(
        "healthz",
        "pulse",
        "logout",
        "set_language",
        "revoke_token",
        "sample",
        "preview",
        "press",
        "read",
        "export",
        "archive",
    ),
    *("set_mail", "publish", "make_invite", "revoke_invite", "change_role", "remove_member", "map_picture"),
    *("drafts", "uploads", "upload", "change_channels", "set_discord", "service_worker", "fight_ahead"),
}
# WCAG 2.2's rule is the only current one that axe leaves off by itself.
EVERY_RULE = {"rules": {"target-size": {"enabled": True}}}
COLOURS = {"runOnly": ["color-contrast", "link-in-text-block"]}
COLOURFUL = {"home", "login", "sheet", "table", "log", "fight", "conflict", "map", "charts", "chronicle", "api:docs"}
COLOURFUL |= {"article"}
FIND_FAULTS = """async (options) => {
    const { violations } = await axe.run({ ...options, resultTypes: ["violations"], preload: false });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


def names(patterns):
    """Of the pages among them. The API has a namespace, and answers in JSON."""
    found = set()
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            found.add(pattern.name)
        elif not pattern.namespace:
            found |= names(pattern.url_patterns)
    return found - NO_PAGES


class Sample(Party):
    """The sample game, in which a player has taken over the GM's own character."""

    def __init__(self, system):
        super().__init__(system)
        self.id = create_sample(self.gm.user, system).id
        self.anna, self.hero = self.join("alla"), self.reader().game.own_character.id
        self.do("pass_character", character=self.hero, player="alla")


class Audit:
    def __init__(self):
        self.seen, self.faults = set(), []

    def look(self, somebody, url=None):
        """At what is on the screen: by every rule in light, and where there is colour, by its rules in dark."""
        page = somebody.page
        if url:
            assert page.goto(url).ok, url
        path = urlsplit(page.url).path
        self.seen.add(name := resolve(path).view_name)
        page.evaluate("scrollTo(0, 0)")  # or the bar at the top may cover half of a link
        # What a debugger evaluates is not subject to the Content-Security-Policy, which therefore stays on.
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE_SCRIPT)
        for scheme, rules in [("dark", COLOURS)] * (name in COLOURFUL) + [("light", EVERY_RULE)]:
            page.emulate_media(color_scheme=scheme)
            self.faults += [f"{somebody.name}, {scheme}, {path}: {each}" for each in page.evaluate(FIND_FAULTS, rules)]

    def dialog(self, somebody, opener):
        somebody.press(opener)
        expect(somebody.page.locator("dialog")).to_be_visible()
        self.look(somebody)
        somebody.press("Close")

    def download(self, somebody, url):
        """Opens the saved file, as its reader would."""
        reply = somebody.context.request.get(url)
        somebody.page.route(f"**{url}", lambda route: route.fulfill(body=reply.body(), content_type="text/html"))
        self.look(somebody, url)

    def finds_nothing_in(self, pages):
        assert not self.faults, "\n\n".join(self.faults)
        assert pages - self.seen == set()


@pytest.fixture
def audit():
    return Audit()


def test_the_pages_around_the_games(audit, person, arrive, settings):
    settings.OPEN_SIGNUP = settings.MAIL_IS_SET_UP = True
    party = Party()
    visitor = person("visitor", language="ru", screen=PHONE)
    for url in (
        reverse("setup", args=[owner.setup_code()]),
        reverse("sign_up"),
        reverse("invite", args=[party.invite().code]),
        reverse("password_reset"),
        passwords.password_reset_path(party.anna.user),
        urlsplit(mail.unsubscribe_link(party.anna.user)).path,
        reverse("offline"),
    ):
        audit.look(visitor, url)
    visitor.log_in()
    expect(visitor.page.locator(".errorlist")).to_be_visible()
    audit.look(visitor)
    for _ in range(settings.AXES_FAILURE_LIMIT - 1):
        visitor.fill(password="wrong")
        visitor.press("Log in")
    visitor.sees("Too many wrong passwords")
    audit.look(visitor)

    gm = arrive(party.gm, "/", real_clock=True)
    audit.look(gm)
    for url in (reverse("new_campaign", args=["svalker"]), reverse("import"), reverse("password_change")):
        audit.look(gm, url)
    party.says("Well?", by=party.anna, awaits=["greta"])
    for url in party.url("table"), reverse("inbox"), reverse("notifications"):
        audit.look(gm, url)
    assert gm.page.goto(party.url("sheet", NOTHING)).status == 404
    audit.look(gm)
    audit.look(gm, reverse("account"))
    form = gm.page.locator(f"form[action='{reverse('make_token')}']")
    form.get_by_role("textbox").fill("bot")
    form.get_by_role("button").click()
    gm.sees("Your new token")
    audit.look(gm)
    audit.finds_nothing_in(names(get_resolver().url_patterns) - names(urls.in_a_campaign))


def test_the_pages_of_svalker_and_those_that_the_games_share(audit, arrive):
    game = Sample("svalker")
    gm = arrive(game.gm, game.url("table"), real_clock=True)
    anna = arrive(game.anna, game.url("sheet", game.hero), real_clock=True, screen=PHONE)
    expect(anna.page.locator(".decision")).to_be_visible()
    audit.look(anna)
    audit.look(anna, game.url("actions", game.hero, "check"))
    audit.look(anna, game.url("map", square="C3"))
    audit.look(gm)
    audit.dialog(gm, "Check")
    audit.dialog(gm, "Split or join the party")
    game.do("ask_check", character=game.hero, stat="agility", difficulty=1)
    audit.look(anna, game.url("table"))
    audit.look(gm, game.url("story", room=game.read("rooms")["results"][-1]["id"]))
    for name in ("catalogue", "book", "bestiary", "week_ahead", "map"):
        audit.look(gm, game.url(name))
    audit.look(gm, game.url("fill_in", "end_turn"))
    audit.look(gm, game.url("fill_in", "start_fight"))
    gm.press("How would it go?")
    audit.look(gm)
    gm.press("Fight!")
    audit.look(anna, game.url("fight"))
    game.do("end_fight")
    for url in (game.url("log", q="hatch"), game.url("rules"), game.url("charts"), game.url("copy", turn=1)):
        audit.look(anna, url)
    gully = game.reader(game.anna).articles.headings[0].id
    game.do("write_article", article=gully, gm_text="Or so [[Owl]] says.")
    for url in game.url("world"), game.url("versions", gully), game.url("fill_in", "edit_article", article=gully):
        audit.look(gm, url)
    audit.look(gm, game.url("article", gully))
    audit.look(anna, game.url("sheet", game.sheet("Magpie")["id"]))
    audit.dialog(anna, "Offer a barter")
    anna.page.get_by_role("link", name="Magpie").click()
    audit.look(anna)
    asked = game.says("Is it ||you||, @alla?", awaits=["alla"])
    audit.look(anna, game.url("story"))
    anna.fill(text="A draft")
    anna.open(game.url("story", to="greta", reply=asked))
    anna.fill(text="A whisper")
    anna.reload()
    audit.look(anna)
    audit.look(anna, game.url("event", game.log(game.anna, turn=1)[-1]["id"]))
    audit.look(gm, game.url("report", game.do("end_turn").key))
    audit.download(gm, game.url("chronicle"))
    game.invite()
    audit.look(gm, game.url("settings"))
    game.gm.post(game.url("archive"), {"wanted": 1})
    audit.look(gm, game.url("delete"))
    audit.finds_nothing_in(names(urls.in_a_campaign) - names(pages_of("fate").urls))


def test_the_pages_of_fate(audit, arrive):
    game = Sample("fate")
    gm = arrive(game.gm, game.url("conflict"), real_clock=True)
    anna = arrive(game.anna, game.url("sheet", game.hero), real_clock=True, screen=PHONE)
    audit.look(gm)
    audit.look(anna)
    anna.press("Defend")
    anna.sees("Keep it")
    audit.dialog(anna, "Agility")
    audit.look(anna, game.url("conflict"))
    audit.look(gm, game.url("table"))
    audit.dialog(gm, "Add a character")
    audit.look(gm, game.url("mobs"))
    audit.look(gm, game.url("fill_in", "set_zones"))
    audit.look(gm, game.url("story"))
    audit.look(gm, game.url("rules"))
    audit.look(anna, game.url("settings"))
    audit.finds_nothing_in(names(pages_of("fate").urls))


def test_the_api_reference_is_legible_and_draws_from_local_files(audit, person):
    reader = person("reader")
    hosts = set()
    reader.page.on("request", lambda request: hosts.add(request.url.partition("/api/")[0].partition("/static/")[0]))
    reader.page.goto("/api/v1/")
    # The list of schemas is drawn last.
    reader.page.get_by_text("Expand all").first.wait_for()
    audit.look(reader)
    audit.finds_nothing_in({"api:docs"})
    reader.page.get_by_text("Send a command").click()
    expect(reader.page.locator("#api")).to_contain_text("Idempotency-Key")
    assert {host for host in hosts if not host.startswith("data:")} == {reader.site}
