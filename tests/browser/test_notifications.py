"""The service worker, and the page that subscribes a browser. No push service is reached."""

import json

import pytest
from playwright.sync_api import expect

from campaign.models import Subscription
from campaign.notifications.channels import push
from tests.support.hosting.games import until
from tests.support.person import PHONE
from tests.support.services import PushService

pytestmark = pytest.mark.browser

PAGE = "/accounts/notifications/"
IPHONE = """
    delete window.PushManager;
    Object.defineProperties(navigator, { standalone: { value: false }, maxTouchPoints: { value: 5 } });
"""


@pytest.fixture(scope="module")
def browser(launch):
    with launch(whole=True) as chromium:
        yield chromium


@pytest.fixture
def anna(scene, arrive):
    anna = arrive(scene.anna, "/", screen=PHONE, service_workers="allow", permissions=["notifications"])
    anna.page.evaluate(
        "navigator.serviceWorker.controller ?? new Promise(done => navigator.serviceWorker.oncontrollerchange = done)"
    )
    return anna


def test_a_pushed_message_is_shown_and_opens_its_link(scene, anna):
    [worker], story = anna.context.service_workers, anna.site + scene.url("story")
    news = {"title": "Your move in “Marsh”", "body": "Gleb awaits <b>you</b>", "link": story, "tag": "marsh"}
    # Asking for the notifications while one is still being shown can make Chromium forget it.
    worker.evaluate("""() => {
        const show = registration.showNotification.bind(registration);
        registration.showNotification = (...given) => show(...given).then(() => (self.isShown = true));
    }""")
    tools, registrations = anna.context.new_cdp_session(anna.page), []
    tools.on("ServiceWorker.workerRegistrationUpdated", lambda update: registrations.extend(update["registrations"]))
    tools.send("ServiceWorker.enable")
    until(lambda: anna.page.evaluate("true") and registrations)  # events arrive only during a call
    pushed = {"origin": anna.site, "registrationId": registrations[0]["registrationId"], "data": json.dumps(news)}
    tools.send("ServiceWorker.deliverPushMessage", pushed)

    until(lambda: worker.evaluate("self.isShown"))
    shown = "registration.getNotifications().then(all => all.map(each => [each.title, each.body]))"
    assert worker.evaluate(shown) == [[news["title"], news["body"]]]
    worker.evaluate("""async () => {
        const [notification] = await registration.getNotifications();
        dispatchEvent(new NotificationEvent("notificationclick", { notification }));
    }""")
    expect(anna.page).to_have_url(story)
    assert worker.evaluate(shown) == []


def test_with_no_connection_the_site_says_so_and_has_kept_no_page_of_a_game(scene, anna):
    anna.open(scene.url("story"))
    anna.context.route("**", lambda route: route.abort())
    anna.context.set_offline(True)
    anna.page.reload()
    anna.sees("No connection")
    kept = anna.page.evaluate("""async () => {
        const all = await Promise.all((await caches.keys()).map(async name => (await caches.open(name)).keys()));
        return all.flat().map(request => new URL(request.url).pathname);
    }""")
    assert sorted(kept) == ["/offline/", "/static/css/turnkeeper.css"]
    anna.context.unroute("**")
    anna.context.set_offline(False)
    anna.press("Try again")
    anna.sees("Zip")


def test_one_press_subscribes_a_device(scene, anna, settings):
    with PushService() as service:
        settings.EXTRA_HOSTS = [service.host]
        device = service.new_browser(push.public_key())
    anna.context.add_init_script(f"""
        PushManager.prototype.subscribe = async ({{ applicationServerKey }}) => {{
            sessionStorage.siteKey = applicationServerKey;
            return {json.dumps(device)};
        }};
        PushManager.prototype.getSubscription = async () => sessionStorage.siteKey && {json.dumps(device)};
    """)
    anna.open(PAGE)
    anna.page.get_by_role("button", name="Notify me here").click()
    expect(anna.page.locator("[data-this-one]")).to_be_visible()
    expect(anna.page.locator("#subscribe")).to_be_hidden()
    assert anna.page.evaluate("sessionStorage.siteKey") == push.public_key()
    assert [(each.user, each.address) for each in Subscription.objects.all()] == [(scene.anna.user, device["endpoint"])]


def test_an_iphone_is_told_of_the_home_screen(anna):
    anna.context.add_init_script(IPHONE)
    anna.open(PAGE)
    expect(anna.page.get_by_text("Add to Home Screen")).to_be_visible()
    expect(anna.page.locator("#subscribe")).to_be_hidden()


def test_another_button_asks_before_it_drops_unsaved_wishes(scene, arrive):
    anna, questions = arrive(scene.anna, PAGE), []
    anna.page.on("dialog", lambda question: questions.append(question.type))
    for button, asked in ("Save", []), ("Mute this campaign", ["beforeunload"]):
        anna.front.get_by_label("Quiet from").fill("21:00" if asked else "22:00")
        anna.front.get_by_label("Quiet until").fill("07:00")
        anna.press(button)
        anna.sees("Unmute" if asked else "Saved.")
        assert questions == asked
