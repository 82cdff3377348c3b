"""Bad input names the field and the cause, and changes nothing."""

import codecs
import json

import pytest

from campaign.engine.schemas import command_reader
from campaign.http.problems import Malformed, problem_of, validating
from tests.support.party import NOTHING, Person, command_models, problem, rolled_back, stored
from tests.support.prose import in_russian
from tests.support.svalker_scene import COMMANDS

pytestmark = pytest.mark.bad_input

SCHEMAS = command_models()
CAMPAIGNS = "/api/v1/campaigns/"


def unfit(schema, defs):
    """Values that do not fit a field, each with a word of the cause that the reply must give."""
    options = schema.get("anyOf", [schema])
    if {"type": "null"} not in options:
        yield None, "must|expected"
    schema = defs[options[0]["$ref"].rpartition("/")[2]] if "$ref" in options[0] else options[0]
    match schema:
        case {"enum": _}:
            yield from [("bogus", "one of"), (1, "one of")]
        case {"type": "integer"}:
            yield from [(True, "whole number"), ("3", "whole number"), (10**30, "less")]
            yield schema["minimum"] - 1, f"{schema['minimum']} or more"
        case {"type": "boolean"}:
            yield "true", "true or false"
        case {"format": "date" | "date-time"}:
            yield from [(True, "must be a date"), ("soon", "must be a date"), ("2999-02-30", "must be a date")]
        case {"type": "string"}:
            yield from [(3, "text"), ("a\0b", "control character"), ("x" * (schema["maxLength"] + 1), "too long")]
        case {"type": "array"}:
            yield from [("abc", "list"), ([None], "must|expected")]
        case {"type": "object", "patternProperties": values} if "string" in str(values.values()):
            yield from [([], "object"), ({"history": 1}, "text")]
        case {"type": "object", "additionalProperties": {"type": "string"}}:
            yield from [([], "object"), ({"history": 1}, "text")]
        case {"type": "object", "patternProperties": _} | {"type": "object", "propertyNames": _}:
            yield from [([], "object"), ({"Wood": "1"}, "whole number")]
        case {"type": "object"}:
            yield from [([], "object"), ({"bogus": 1}, "no such field")]
        case _:
            pytest.fail(f"nothing is known not to fit {schema}")


def assert_names(response, field, cause):
    assert_explains(problem(response, 400), field, cause)


def assert_explains(body, field, cause):
    causes = " ".join(" ".join(causes) for name, causes in body["fields"].items() if name.split(".")[0] == field)
    assert any(word in causes for word in cause.split("|")), (field, body)
    assert field in body["message"]


def spoilt(good):
    """The command with one fault at a time: its body, the field at fault, and the cause."""
    schema = SCHEMAS[good["type"]]
    for field, part in schema["properties"].items():
        if field != "type":
            yield from ((good | {field: value}, field, cause) for value, cause in unfit(part, schema["$defs"]))
    for field in schema["required"]:
        yield {name: good[name] for name in good if name != field}, field, "required"
    yield good | {"bogus": 1}, "bogus", "no such field"


def test_each_field_of_each_command_refuses_what_does_not_fit(scene):
    """All go to the API's reader, and the first with each cause through the API itself."""
    sent = set()
    for kind in COMMANDS:
        with rolled_back():
            good = scene.example(kind)
        for body, field, cause in spoilt(good):
            with pytest.raises(Malformed) as raised, validating(tagged=True):
                command_reader("svalker").validate_json(json.dumps(body), strict=True)
            assert_explains(problem_of(raised.value, None).body(), field, cause)
            if cause not in sent:
                sent.add(cause)
                before = stored()
                assert_names(scene.send(scene.gm, body), field, cause)
                assert stored() == before
    problem(scene.send(scene.gm, {"type": "post", "text": "\ud800"}), 400)


def test_each_id_in_each_command_must_name_something(scene):
    ids = {"character", "item", "roll", "target", "to", "watcher", "condition", "player", "recipe", "action", "thing"}
    ids |= {"beast", "event"}
    for kind in COMMANDS:
        with rolled_back():
            good = scene.example(kind)
            for field in [field for field in good.keys() & ids if isinstance(good[field], str)]:
                # An illegal declaration is refused by its rule.
                status = 422 if (kind, field) == ("declare", "target") else 404
                problem(scene.send(scene.sender(kind), good | {field: NOTHING}), status)


@pytest.mark.parametrize("kind", ["travel", "scout", "place", "add_find", "add_building", "clear_away"])
def test_a_square_must_be_two_whole_numbers_on_the_map(scene, kind):
    good, before = scene.example(kind), stored()
    for square in ("B2", [1], [1, 1, 1], ["1", 1], [True, 1], [1, 10**30]):
        assert_names(scene.send(scene.gm, good | {"square": square}), "square", " ")
    assert "D1" in problem(scene.send(scene.gm, good | {"square": [3, 0]}), 422)["message"]
    assert stored() == before


def ranges(kind):
    numbers = {field: part.get("anyOf", [part])[0] for field, part in SCHEMAS[kind]["properties"].items()}
    return {field: part for field, part in numbers.items() if "maximum" in part and field != "turn"}


@pytest.mark.parametrize("kind", [kind for kind in COMMANDS if ranges(kind) and kind != "new_map"])
def test_numbers_at_the_ends_of_their_range_leave_a_game_that_can_be_shown(scene, kind):
    good = scene.example(kind)
    for end in ("minimum", "maximum"):
        with rolled_back():
            response = scene.send(scene.gm, good | {field: part[end] for field, part in ranges(kind).items()})
            assert response.status_code in (201, 400, 409, 422)
            assert scene.read("offers", scene.zip)["results"]


@pytest.mark.parametrize(("width", "height"), [(1, 1), (64, 1), (1, 64)])
def test_a_map_of_the_least_or_the_longest_side_can_be_shown(party, width, height):
    assert party.send(party.gm, {"type": "new_map", "width": width, "height": height}).status_code == 201
    assert len(party.state()["squares"]) == width * height


BODIES = [b"", b"{", b"hello", b"[]", b"null", b"3", b'"sleep"', b"\xff\xfe{}", b"\0", b"[" * 5000, b'{"a": NaN}']


def test_a_body_that_is_not_a_json_object_is_malformed(party):
    before = stored()
    for method, url in [
        ("POST", party.url("api:commands")),
        ("POST", party.url("api:preview")),
        ("POST", party.url("api:invites")),
        ("PATCH", party.url("api:member", party.seat(party.anna).key)),
        ("POST", CAMPAIGNS),
        ("POST", f"{CAMPAIGNS}sample/"),
    ]:
        # Where every field has a default, no body at all is fine.
        for body in BODIES[url.endswith(("invites/", "sample/")) :]:
            problem(party.gm.api(method, url, body), 400)
        problem(party.gm.api(method, url, {"text": "x" * 1_100_000}), 413)
    assert stored() == before


@pytest.mark.parametrize("kind", ["fly", "", None, 3, ["sleep"], {"a": 1}, "SLEEP", "a\0", "%(x)s"])
def test_an_unknown_type_is_named(party, kind):
    assert_names(party.send(party.gm, {"type": kind}), "type", "sleep")


@pytest.mark.parametrize("number", [b"1e400", b"9" * 5000, b"NaN", b"-Infinity", b"1.5"], ids=lambda raw: raw[:9])
def test_a_number_that_is_no_whole_number_is_malformed(party, number):
    problem(party.send(party.gm, b'{"type": "set_weather", "temperature": %s}' % number), 400)


def test_a_byte_order_mark_and_any_alphabet_are_taken(party):
    body = json.dumps({"type": "post", "text": "Ёж 🦔"}, ensure_ascii=False).encode()
    assert party.send(party.gm, codecs.BOM_UTF8 + body).status_code == 201
    assert party.log()[0]["text"] == "greta, out of character: Ёж 🦔"


@pytest.mark.parametrize(
    ("fields", "field", "cause"),
    [
        ({"name": "  "}, "name", "empty"),
        ({"name": "a\0"}, "name", "control character"),
        ({"system": "chess"}, "system", "svalker"),
        ({"language": "de"}, "language", "ru"),
        ({"settings": {"dice": "loaded"}}, "settings", "table"),
        ({"settings": {"min_pool": "1"}}, "settings", "whole number"),
        ({"settings": {"bogus": 1}}, "settings", "no such field"),
    ],
)
def test_a_bad_campaign_is_not_started(party, fields, field, cause):
    assert_names(party.stranger.api("POST", CAMPAIGNS, {"name": "A", "system": "svalker"} | fields), field, cause)
    assert party.stranger.api("GET", CAMPAIGNS).json() == {"results": []}


def test_a_bad_filter_of_the_log_is_named(party):
    for field, values in {
        "turn": ["x", "0", "9" * 30, "1.5"],
        "kind": ["bogus", "\0", "%(x)s"],
        "character": ["\0", "x" * 200],
        "cursor": ["\0"],
        "bogus": ["1"],
    }.items():
        for value in values:
            assert_names(party.gm.api("GET", party.url("api:log", **{field: value})), field, " ")


def test_unknown_routes_and_methods_answer_in_the_same_shape(party):
    for url in ("/api/", "/api/v2/", "/api/v1/bogus/", party.url("api:campaign") + "bogus/", f"{CAMPAIGNS}%00/state/"):
        for method in ("GET", "POST"):
            problem(party.gm.api(method, url), 404)
    for method in ("GET", "PUT", "DELETE", "OPTIONS", "BREW"):
        problem(party.gm.api(method, party.url("api:commands")), 405)
    problem(party.gm.api("POST", party.url("api:state")), 405)
    problem(party.gm.api("POST", "/api/v1/schema/"), 405)


def test_a_command_sent_without_the_last_slash_is_an_error_and_not_a_redirect(party):
    """A client would follow the redirect with a GET, and the command would be lost."""
    problem(party.gm.api("POST", party.url("api:commands").rstrip("/"), {"type": "end_turn"}), 404)


@pytest.mark.parametrize("header", ["", "Token", "Token wrong", "Token a b", "Token \xff", "Token \0", "Bearer x"])
def test_a_bad_token_is_unauthorized(db, header):
    problem(Person().api("GET", CAMPAIGNS, headers={"Authorization": header}), 401)


def test_the_cause_is_in_the_callers_language(party):
    headers = {"Accept-Language": "ru"}
    assert in_russian(problem(party.gm.api("POST", party.url("api:commands"), {}, headers), 400)["message"])


def test_a_username_may_be_in_another_letter_case(party):
    party.join("Ёжик")
    for typed, name in (("ANNA", "anna"), (" ёЖИК ", "Ёжик")):
        made = party.send(party.gm, {"type": "add_character", "name": "Zip", "player": typed}).json()["created"]
        assert party.sheet(made)["player"] == name
