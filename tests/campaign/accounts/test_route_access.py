"""Every route, against every kind of person."""

from typing import NamedTuple
from urllib.parse import quote

import pytest
from django.urls import URLResolver, get_resolver, reverse

from campaign.models import Campaign, Token
from sheets.games import pages_of
from tests.support.games import SCENES
from tests.support.hosting.server import ROOT
from tests.support.party import NOTHING, PASSWORD, Person, problem, rolled_back, stored
from tests.support.pictures import dot
from tests.support.svalker_scene import GM, MEMBER, OWNER, allowed, lore, zips_face

pytestmark = [pytest.mark.one_database, pytest.mark.slow]

ANYONE, USER, NOBODY, HOLDER = "anyone", "user", "nobody", "the token's holder"
EXPORT = ROOT / "tests" / "fixtures" / "format-1" / "fate.json"


class Route(NamedTuple):
    levels: dict
    args: object = lambda scene: []
    body: object = None
    query: object = None
    archived: bool = False

    def body_in(self, scene):
        return self.body(scene) if callable(self.body) else self.body


def boris(scene):
    return [scene.seat(scene.boris).key]


def invite(scene):
    return [scene.invite().code]


def published(scene):
    return [lore(scene)["article"]]


def with_a_chat(person):
    return person.user.subscriptions.create(channel="telegram", address=person.user.id).key


def chats_for_all(scene):
    for person in scene.gm, scene.spectator, scene.stranger, scene.root:
        with_a_chat(person)
    return ["telegram"]


SITE = {
    "healthz": Route({"GET": ANYONE}),
    "pulse": Route({"GET": ANYONE}, lambda scene: [NOTHING]),
    "home": Route({"GET": USER}),
    "setup": Route({"GET": NOBODY, "POST": NOBODY}, lambda scene: [NOTHING]),
    "sign_up": Route({"GET": NOBODY, "POST": NOBODY}),
    "invite": Route({"GET": ANYONE, "POST": ANYONE}, invite),
    "account": Route({"GET": USER, "POST": USER}),
    "login": Route({"GET": ANYONE, "POST": ANYONE}),
    "logout": Route({"POST": USER}),
    "set_language": Route({"POST": ANYONE}, body={"language": "en"}),
    "password_change": Route({"GET": USER, "POST": USER}, body={"old_password": PASSWORD}),
    "password_reset": Route({"GET": ANYONE, "POST": ANYONE}),
    "password_reset_confirm": Route({"GET": ANYONE, "POST": ANYONE}, lambda scene: ["MQ", NOTHING]),
    "make_token": Route({"POST": USER}, body={"name": "bot"}),
    "revoke_token": Route({"POST": HOLDER}, lambda scene: [Token.objects.get(user=scene.gm.user).id]),
    "new_campaign": Route({"GET": USER, "POST": USER}, lambda scene: ["svalker"]),
    "sample": Route({"POST": USER}, lambda scene: ["svalker"]),
    "inbox": Route({"GET": USER}),
    "notifications": Route({"GET": USER, "POST": USER}),
    "change_channels": Route({"POST": USER}),
    "unsubscribe": Route({"GET": NOBODY, "POST": NOBODY}, lambda scene: [NOTHING]),
    "service_worker": Route({"GET": ANYONE}),
    "offline": Route({"GET": ANYONE}),
    "api:notices": Route({"GET": USER}),
    "api:notifications": Route({"GET": USER, "PATCH": USER}),
    "api:test_channel": Route({"POST": USER}, chats_for_all),
    "api:device": Route({"DELETE": HOLDER}, lambda scene: [with_a_chat(scene.gm)]),
    "import": Route({"GET": USER}),
    "api:import": Route({"GET": USER, "POST": USER}, body=EXPORT.read_bytes()),
    "api:docs": Route({"GET": ANYONE}),
    "api:schema": Route({"GET": ANYONE}),
    "api:no_slash": Route({"GET": NOBODY, "POST": NOBODY}, lambda scene: ["me"]),
    "api:me": Route({"GET": USER, "PATCH": USER}),
    "api:campaigns": Route({"GET": USER, "POST": USER}, body={"name": "Another", "system": "svalker"}),
    "api:sample": Route({"POST": USER}),
    "api:accept": Route({"POST": USER}, invite),
}
IN_A_CAMPAIGN = {
    "table": Route({"GET": MEMBER}),
    "sheet": Route({"GET": MEMBER}, lambda scene: [scene.zip]),
    "catalogue": Route({"GET": GM}),
    "actions": Route({"GET": OWNER}, lambda scene: [scene.zip, "check"]),
    "book": Route({"GET": GM}),
    "bestiary": Route({"GET": GM}),
    "fight": Route({"GET": MEMBER}),
    "fight_ahead": Route({"POST": GM}),
    "week_ahead": Route({"GET": GM}),
    "map": Route({"GET": MEMBER}),
    "map_picture": Route({"GET": MEMBER}),
    "conflict": Route({"GET": MEMBER}),
    "mobs": Route({"GET": GM}),
    "rules": Route({"GET": MEMBER}),
    "log": Route({"GET": MEMBER}),
    "event": Route({"GET": MEMBER}, lambda scene: [scene.log(scene.anna)[0]["id"]]),
    "world": Route({"GET": MEMBER}),
    "article": Route({"GET": MEMBER}, published),
    "versions": Route({"GET": GM}, published),
    "uploads": Route({"POST": MEMBER}, body={"file": dot()}),
    "upload": Route({"GET": MEMBER}, lambda scene: [zips_face(scene)]),
    "api:articles": Route({"GET": MEMBER}),
    "api:article": Route({"GET": MEMBER}, published),
    "api:versions": Route({"GET": GM}, published),
    "api:uploads": Route({"POST": MEMBER}, body=dot()),
    "api:upload": Route({"GET": MEMBER}, lambda scene: [zips_face(scene)]),
    "story": Route({"GET": MEMBER}),
    "read": Route({"POST": MEMBER}, body=lambda scene: {"event": scene.says("Dawn")}),
    "api:read": Route(
        {"GET": GM, "POST": MEMBER}, lambda scene: ["first"], lambda scene: {"event": scene.says("Dawn")}
    ),
    "report": Route({"GET": MEMBER}, lambda scene: [scene.do("end_turn").key]),
    "preview": Route({"POST": MEMBER}, body={"text": "Hello"}),
    "copy": Route({"GET": MEMBER}, query={"turn": 1}),
    "chronicle": Route({"GET": MEMBER}),
    "charts": Route({"GET": MEMBER}),
    "set_mail": Route({"POST": MEMBER}),
    "set_discord": Route({"POST": GM}),
    "publish": Route({"POST": GM}, body={"wanted": 1}),
    "api:copy": Route({"GET": MEMBER}, query={"turn": 1}),
    "api:chronicle": Route({"GET": MEMBER}),
    "api:health": Route({"GET": MEMBER}, lambda scene: [scene.zip]),
    "api:dice": Route({"GET": MEMBER}),
    "press": Route({"POST": MEMBER}, body={"command": '{"type": "post", "text": "Hello"}'}),
    "fill_in": Route({"GET": MEMBER, "POST": MEMBER}, lambda scene: ["post"], {"text": "Hello"}),
    "settings": Route({"GET": MEMBER}),
    "drafts": Route({"GET": MEMBER, "POST": MEMBER}, body={"draft": '{"id": "a", "sequence": 1, "content": null}'}),
    "api:drafts": Route({"GET": MEMBER}),
    "api:draft": Route({"PUT": MEMBER}, lambda scene: ["a"], {"sequence": 1, "content": None}),
    "make_invite": Route({"GET": GM, "POST": GM}, body={"role": "gm", "days": 7}),
    "revoke_invite": Route({"POST": GM}, invite),
    "change_role": Route({"POST": GM}, boris, {"role": "gm"}),
    "remove_member": Route({"POST": OWNER}, lambda scene: [scene.seat(scene.anna).key]),
    "export": Route({"GET": GM}),
    "archive": Route({"POST": GM}, body={"wanted": 1}),
    "delete": Route({"GET": GM, "POST": GM}, archived=True),
    "api:export": Route({"GET": GM}),
    "api:campaign": Route({"GET": MEMBER, "PATCH": MEMBER, "DELETE": GM}, body={"mail": False}, archived=True),
    "api:member": Route({"PATCH": GM, "DELETE": OWNER}, lambda scene: [scene.seat(scene.anna).key], {"role": "gm"}),
    "api:invites": Route({"GET": GM, "POST": GM}, body={"role": "gm"}),
    "api:invite": Route({"DELETE": GM}, invite),
    "api:commands": Route({"POST": MEMBER}, body={"type": "post", "text": "Hello"}),
    "api:forecast": Route({"POST": GM}, body={"type": "end_turn"}),
    "api:preview": Route({"POST": GM}, body={"type": "end_turn"}),
    "api:state": Route({"GET": MEMBER}),
    "api:rooms": Route({"GET": MEMBER}),
    "api:offers": Route({"GET": OWNER}, lambda scene: [scene.zip]),
    "api:log": Route({"GET": MEMBER}),
}
SLOW = {"sample", "api:sample", "api:import", "api:schema"}
GAME_OF = {pattern.name: system for system in SCENES for pattern in pages_of(system).urls}


def routes(resolver, prefix=""):
    for pattern in resolver.url_patterns:
        if isinstance(pattern, URLResolver):
            yield from routes(pattern, f"{pattern.namespace}:" if pattern.namespace else prefix)
        else:
            yield f"{prefix}{pattern.name}", pattern.callback


def ask(person, method, url, body):
    if url.startswith("/api/"):
        return person.api(method, url, None if method == "GET" else body)
    return person.get(url) if method == "GET" else person.post(url, body)


def assert_must_log_in(response, url):
    if url.startswith("/api/"):
        problem(response, 401)
    else:
        assert (response.status_code, response.url) == (302, f"/accounts/login/?next={quote(url)}")


def assert_served(person, method, url, body):
    with rolled_back():
        response = ask(person, method, url, body)
    assert response.status_code < 400, (person, method, response.getvalue())
    assert "?next=" not in response.get("Location", "")


def test_every_route_and_every_method_of_the_api_has_an_expectation():
    expected, found = SITE | IN_A_CAMPAIGN, dict(routes(get_resolver()))
    assert found.keys() == expected.keys()
    for name, view in found.items():
        if hasattr(view, "cls"):
            assert set(view.cls().allowed_methods) - {"OPTIONS", "HEAD"} == set(expected[name].levels), name


@pytest.mark.parametrize("name", SITE)
def test_a_route_of_the_site(party, name):
    route = SITE[name]
    party.root = Person("root", is_superuser=True)
    url = reverse(name, args=route.args(party))
    people = [party.gm, party.spectator, party.stranger, party.root]
    for method, level in route.levels.items():
        if level in (USER, HOLDER):
            assert_must_log_in(ask(Person(), method, url, route.body), url)
        else:
            people.append(Person())
        for person in people[-1:] if name in SLOW else people:
            if level == NOBODY or (level == HOLDER and person is not party.gm):
                assert ask(person, method, url, route.body).status_code == 404
            else:
                assert_served(person, method, url, route.body)


@pytest.mark.parametrize(("system", "name"), [(GAME_OF.get(name, "svalker"), name) for name in IN_A_CAMPAIGN])
def test_a_route_of_a_campaign(watched, name):
    scene, route = watched, IN_A_CAMPAIGN[name]
    url = scene.url(name, *route.args(scene), **route.query or {})
    body = route.body_in(scene)
    Campaign.objects.update(archived=route.archived)
    before = stored()
    for method, level in route.levels.items():
        assert_must_log_in(ask(Person(), method, url, body), url)
        for person in scene.shut_out:
            forbidden = ask(person, method, url, body)
            missing = ask(person, method, url.replace(scene.id, NOTHING), body)
            assert (forbidden.status_code, missing.status_code) == (404, 404), person
            assert forbidden.content == missing.content
        for person in allowed(scene, MEMBER):
            if person in allowed(scene, level):
                assert_served(person, method, url, body)
            else:
                assert ask(person, method, url, body).status_code == 403, (person, method)
    assert stored() == before


@pytest.mark.parametrize("system", SCENES)
def test_the_pages_forms_and_commands_of_another_game_do_not_exist(watched, system):
    scene, before = watched, stored()
    (other,) = (game for key, game in SCENES.items() if key != system)
    urls = [scene.url(name, *IN_A_CAMPAIGN[name].args(scene)) for name, game in GAME_OF.items() if game != system]
    urls += [scene.url("fill_in", name) for name in other.forms.keys() - scene.forms.keys()]
    for url in urls:
        assert scene.gm.get(url).status_code == 404, url
    for kind in other.commands.keys() - scene.commands.keys():
        problem(scene.send(scene.gm, {"type": kind}), 400)
    assert stored() == before


def test_what_a_player_may_not_know_of_looks_like_what_does_not_exist(scene):
    entry = scene.do("add_condition", character=scene.zip, name="Cursed", secret=True).key
    event = scene.log()[0]["id"]
    hidden = {
        scene.lurker: [scene.url("sheet", scene.lurker), scene.url("api:offers", scene.lurker)],
        entry: [scene.url("report", entry)],
        event: [scene.url("event", event), scene.url("log", cursor=event), scene.url("api:log", cursor=event)],
    }
    for key, urls in hidden.items():
        for url in urls:
            assert ask(scene.gm, "GET", url, None).status_code == 200
            for person in (scene.anna, scene.spectator):
                secret, missing = (ask(person, "GET", one, None) for one in (url, url.replace(key, NOTHING)))
                assert secret.status_code == 404, url
                assert secret.content == missing.content


def test_being_a_gm_elsewhere_reaches_nothing_here(scene):
    stranger = scene.stranger
    own = stranger.api("POST", "/api/v1/campaigns/", {"name": "Elsewhere", "system": "svalker"}).json()["id"]
    code, entry, event = scene.invite().code, scene.do("set_weather", temperature=-1).key, scene.log()[0]["id"]
    before = stored()
    for method, url, body in [
        ("GET", scene.url("sheet", scene.zip), None),
        ("GET", scene.url("report", entry), None),
        ("GET", scene.url("event", event), None),
        ("DELETE", scene.url("api:invite", code), None),
        ("DELETE", scene.url("api:member", *boris(scene)), None),
        ("PATCH", scene.url("api:member", *boris(scene)), {"role": "gm"}),
        ("POST", scene.url("api:commands"), {"type": "undo", "entry": entry}),
        ("POST", scene.url("api:commands"), scene.example("adjust")),
        ("POST", scene.url("api:commands"), scene.example("remove_from_catalogue")),
    ]:
        assert ask(stranger, method, url.replace(scene.id, own), body).status_code == 404, url
    assert stored() == before


def test_a_login_opens_no_api_and_a_token_no_page(party):
    problem(party.gm.get(party.url("api:state")), 401)
    assert_must_log_in(party.gm.api("GET", party.url("table")), party.url("table"))


def test_a_post_from_another_site_is_refused(party):
    before = stored()
    assert party.gm.browser.post(party.url("fill_in", "post"), {"text": "Hello"}).status_code == 403
    assert stored() == before
