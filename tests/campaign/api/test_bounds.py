"""No text, list or number that can be sent lacks a bound."""

import re

import pytest
from pydantic import TypeAdapter

from campaign.api.campaigns import NEW_CAMPAIGN, Preferences
from campaign.campaigns.members import NewInvite
from campaign.copies.forum import CopyQuery
from campaign.engine.schemas import command_union
from campaign.log.filters import LogQuery

SENT = {"svalker": command_union("svalker"), "fate": command_union("fate"), "campaign": NEW_CAMPAIGN}
SENT |= {model.__name__: model for model in (NewInvite, Preferences, LogQuery, CopyQuery)}


def is_bounded(part):
    if part.keys() & {"enum", "const", "$ref", "anyOf", "oneOf"} or part.get("format") in ("date", "date-time"):
        return True
    match part.get("type"):
        case "string":
            return "maxLength" in part and not re.search(part.get("pattern", ""), "a\0")
        case "integer" | "number":
            return (
                part.get("minimum", -(2**31)) > -(2**31)
                and part.get("maximum", part.get("exclusiveMaximum", 2**31)) < 2**31
            )
        case "array":
            return "maxItems" in part
        case "object":
            keys = part.get("propertyNames", {})
            closed = part.get("additionalProperties") is False or "$ref" in keys
            return closed or ("maxProperties" in part and "maxLength" in keys)
    return part.get("type") in ("boolean", "null")


def unbounded(part, path=""):
    if not is_bounded(part):
        yield path
    for group in ("$defs", "properties", "patternProperties"):
        for name, inner in part.get(group, {}).items():
            yield from unbounded(inner, f"{path}.{name}")
    for group in ("anyOf", "oneOf", "prefixItems"):
        for inner in part.get(group, []):
            yield from unbounded(inner, path)
    for group in ("items", "additionalProperties"):
        if isinstance(part.get(group), dict):
            yield from unbounded(part[group], f"{path}[]")


@pytest.mark.parametrize("name", SENT)
def test_everything_in_it_has_a_bound(name):
    assert list(unbounded(TypeAdapter(SENT[name]).json_schema())) == []


@pytest.mark.parametrize("loose", [str, int, float, list[bool], dict[str, bool], object, str | None])
def test_the_walk_finds_what_has_none(loose):
    assert list(unbounded(TypeAdapter(tuple[bool, loose]).json_schema())) == [""]
