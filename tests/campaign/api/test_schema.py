"""The OpenAPI schema is valid, complete, and true."""

import json
import re

import pytest
from django.core.management import call_command
from django.test import Client
from django.urls import resolve
from jsonschema import Draft202012Validator, ValidationError

from tests.campaign.accounts.test_route_access import with_a_chat
from tests.support.games import EVERY_COMMAND, SCENES
from tests.support.party import Person, rolled_back
from tests.support.pictures import dot
from tests.support.svalker_scene import lore, zips_face

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def schema():
    return json.loads(Client().get("/api/v1/schema/").content)


def validate(schema, part, value):
    Draft202012Validator(part["content"]["application/json"]["schema"] | {"components": schema["components"]}).validate(
        value
    )


def operation_of(schema, method, url):
    route = re.sub(r"<\w+:(\w+)>", r"{\1}", resolve(url.partition("?")[0]).route)
    return schema["paths"][f"/{route}"][method.lower()]


def test_it_validates_without_a_warning(tmp_path):
    file = tmp_path / "schema.json"
    call_command("spectacular", "--validate", "--fail-on-warn", "--format=openapi-json", f"--file={file}")
    assert json.loads(file.read_text())["openapi"].startswith("3.1")


def test_no_reference_dangles(schema):
    references = set(re.findall(r'"(#/[^"]*)"', json.dumps(schema)))
    assert references
    assert references <= {f"#/components/schemas/{name}" for name in schema["components"]["schemas"]}


def test_it_lists_every_command(schema):
    models = schema["components"]["schemas"].values()
    listed = {model.get("properties", {}).get("type", {}).get("const") for model in models}
    assert listed == {None, *(kind for _system, kind in EVERY_COMMAND)}


@pytest.mark.one_database
@pytest.mark.parametrize("system", SCENES)
def test_every_command_and_its_reply_conform(schema, watched):
    scene = watched
    operation = operation_of(schema, "POST", scene.url("api:commands"))
    for kind in scene.commands:
        with rolled_back():
            validate(schema, operation["requestBody"], body := scene.example(kind))
            validate(schema, operation["responses"]["201"], scene.send(scene.sender(kind), body).json())
    with pytest.raises(ValidationError):
        validate(schema, operation["requestBody"], {"type": "set_weather", "temperature": "3"})
    with pytest.raises(ValidationError):
        validate(schema, operation["responses"]["201"], {"events": []})


@pytest.mark.one_database
def test_what_is_read_of_a_game_of_fate_conforms(schema, fate):
    def check(person, method, url, body=None):
        response = person.api(method, url, body)
        assert response.status_code < 300, response.content
        validate(schema, operation_of(schema, method, url)["responses"][str(response.status_code)], response.json())

    fate.compelled()
    fate.hit()
    fate.roll([1, 0, 0, 0], secret_difficulty=True)
    for url in [*(fate.url(f"api:{name}") for name in ("campaign", "state", "log")), fate.url("api:offers", fate.zip)]:
        check(fate.gm, "GET", url)
        check(fate.anna, "GET", url)
    check(fate.gm, "POST", fate.url("api:preview"), fate.example("check"))
    new = {"name": "Another", "system": "fate", "settings": {"magic": True}}
    validate(schema, operation_of(schema, "POST", "/api/v1/campaigns/")["requestBody"], new)
    check(fate.gm, "POST", "/api/v1/campaigns/", new)


def test_the_replies_of_every_operation_conform(schema, scene):
    scene.do("adjust", character=scene.zip, disease={"stage": 2})
    night = {"type": "end_turn"}
    member, code = scene.url("api:member", scene.seat(scene.boris).key), scene.invite().code
    reads = [scene.url(f"api:{name}") for name in ("campaign", "state", "rooms", "log", "invites", "dice", "chronicle")]
    reads += [scene.url("api:copy", turn=1), scene.url("api:health", scene.zip)]
    reads += [scene.url("api:offers", scene.zip), "/api/v1/me/", "/api/v1/campaigns/"]
    reads += [scene.url(f"api:{name}", lore(scene)["article"]) for name in ("article", "versions")]
    reads += [scene.url("api:articles"), scene.url("api:upload", zips_face(scene))]
    reads += ["/api/v1/me/notices/", "/api/v1/me/notifications/"]
    requests = [
        (scene.gm, "POST", scene.url("api:uploads"), dot()),
        (scene.gm, "POST", "/api/v1/me/notifications/telegram/test/", None),
        (scene.gm, "PATCH", "/api/v1/me/notifications/", {"quiet_from": "23:00", "quiet_until": "08:00"}),
        (scene.gm, "DELETE", f"/api/v1/me/devices/{with_a_chat(scene.gm)}/", None),
        (scene.gm, "POST", scene.url("api:preview"), night),
        (scene.gm, "POST", scene.url("api:forecast"), scene.example("start_fight")),
        (scene.gm, "POST", scene.url("api:commands"), night),
        (scene.gm, "POST", scene.url("api:commands"), night),
        (scene.gm, "POST", scene.url("api:commands"), night | {"turn": 1}),
        (scene.gm, "POST", scene.url("api:commands"), {}),
        *((person, "GET", url, None) for url in reads for person in (scene.gm, scene.anna, scene.stranger, Person())),
        (scene.gm, "POST", "/api/v1/campaigns/", {"name": "Another", "system": "svalker"}),
        (scene.gm, "POST", "/api/v1/campaigns/sample/", {}),
        (scene.gm, "PUT", scene.url("api:draft", "a"), {"sequence": 1, "content": {"form": "/a", "fields": {}}}),
        (scene.gm, "GET", scene.url("api:drafts"), None),
        (scene.gm, "POST", scene.url("api:read", "first"), {"event": scene.says("Well?", awaits=["anna"])}),
        (scene.gm, "GET", scene.url("api:read", "first"), None),
        (scene.gm, "POST", scene.url("api:invites"), {"role": "gm"}),
        (scene.stranger, "POST", f"/api/v1/invites/{code}/accept/", None),
        (scene.gm, "DELETE", scene.url("api:invite", code), None),
        (scene.gm, "PATCH", member, {"role": "gm"}),
        (scene.gm, "PATCH", "/api/v1/me/", {"time_zone": "Asia/Omsk"}),
        (scene.gm, "PATCH", scene.url("api:campaign"), {"public": True}),
        (scene.gm, "DELETE", member, None),
        (scene.gm, "GET", scene.url("api:export"), None),
        (scene.gm, "POST", "/api/v1/campaigns/import/", scene.gm.api("GET", scene.url("api:export")).getvalue()),
        (scene.gm, "GET", "/api/v1/campaigns/import/", None),
        (scene.gm, "PATCH", scene.url("api:campaign"), {"archived": True}),
        (scene.gm, "DELETE", scene.url("api:campaign"), None),
    ]
    succeeded, statuses = set(), set()
    for person, method, url, body in requests:
        operation, response = operation_of(schema, method, url), person.api(method, url, body)
        described = operation["responses"][str(response.status_code)]
        if content := response.getvalue():
            kind = response["Content-Type"].partition(";")[0]
            assert kind in described["content"]
            if kind == "application/json":
                validate(schema, described, json.loads(content))
        statuses.add(response.status_code)
        if response.status_code < 300:
            succeeded.add(operation["operationId"])
    assert succeeded == {operation["operationId"] for path in schema["paths"].values() for operation in path.values()}
    assert statuses == {200, 201, 204, 400, 401, 403, 404, 409, 422}
