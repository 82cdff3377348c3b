"""Requests that schemathesis makes up from the OpenAPI schema get no 500, and no reply outside the schema."""

import json
from collections import Counter
from urllib.parse import quote, urlencode

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from requests import Request
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.core import NotSet
from schemathesis.specs.openapi import checks

from tests.support.lived import LIVED
from tests.support.party import new_client, prebuilt, rolled_back

pytestmark = pytest.mark.bad_input

CHECKS = [
    not_a_server_error,
    checks.status_code_conformance,
    checks.content_type_conformance,
    checks.response_schema_conformance,
]
EXAMPLES = 2  # of each operation, valid and not
VALID = {"commands": 30, "sample": 0}  # a sample has nothing to vary, and plays a whole game


def load_schema():
    schema = json.loads(new_client().get("/api/v1/schema/").content)
    # Commands differ by `type`, so this means the same, and spares the costly proof that they exclude each other.
    for union in schema["components"]["schemas"]["Command"]["anyOf"]:
        union["anyOf"] = union.pop("oneOf")
    return schemathesis.openapi.from_dict(schema)


def generate(operation, mode, count, start=7):
    made = []

    @seed(start)
    @settings(
        max_examples=count, database=None, deadline=None, phases=[Phase.generate], suppress_health_check=HealthCheck
    )
    @given(operation.as_strategy(mode))
    def collect(case):
        made.append(case)

    collect()
    return made


@pytest.fixture(scope="module")
def cases():
    """Making them costs far more than sending them, so both games get the same."""
    made = []
    for operation in (found.ok() for found in load_schema().get_all_operations()):
        if valid := VALID.get(operation.path.split("/")[-2], EXAMPLES):
            made += generate(operation, GenerationMode.POSITIVE, valid)
        made += generate(operation, GenerationMode.NEGATIVE, EXAMPLES)
    return made


def with_real_ids(value, ids):
    """Made-up ids would nearly all end in a 404. Some are left, by their length."""
    if isinstance(value, list):
        return [with_real_ids(part, ids) for part in value]
    if not isinstance(value, dict):
        return value
    return {
        name: ids[name] if name in ids and isinstance(part, str) and len(part) % 4 < 3 else with_real_ids(part, ids)
        for name, part in value.items()
    }


def ids_of(game):
    ids = {"character": game.zip, "target": game.wolf, "to": game.blob, "roll": game.waiting, "player": "anna"}
    return ids | {"member": game.seat(game.boris).key, "code": game.invite().code, "event": game.log()[0]["id"]}


def check(case, game, ids):
    """Through Django's client: the WSGI app would close the connection that holds the test's transaction."""
    parts = with_real_ids(case.path_parameters, ids) | {"campaign": game.id}
    path = case.path.format_map({name: quote(str(part), safe="%") for name, part in parts.items()})
    url = f"{path}?{urlencode(with_real_ids(dict(case.query), ids), doseq=True, errors='surrogatepass')}"
    body = None if isinstance(case.body, NotSet) else with_real_ids(case.body, ids)
    sent = {name: value for name, value in case.headers.items() if name.lower() != "authorization"}
    with rolled_back():
        reply = game.gm.api(case.method, url, body, sent)
        content = reply.getvalue()
    headers = {name: [value] for name, value in reply.headers.items()}
    request = Request(case.method, f"http://testserver{url}").prepare()
    case.validate_response(schemathesis.Response(reply.status_code, headers, content, request, 0, False), checks=CHECKS)
    return reply.status_code


@pytest.mark.parametrize("system", LIVED)
def test_every_reply_is_in_the_schema(db, cases, system):
    game = prebuilt(LIVED[system])
    ids = ids_of(game)
    statuses = Counter(check(case, game, ids) for case in cases)
    assert statuses.keys() >= {200, 201, 204, 400, 404, 422}
