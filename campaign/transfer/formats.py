"""The steps that upgrade stored JSON from each format to the next, shared by data migrations and the import.

A step works on old data, so it spells out its field names, and must not use the current rules.
"""

from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import Manager, QuerySet

from rules.core.schema import Json

# Fate's consequences are logged as `severity:track`.
TEXTS_OF_FORMAT_1 = {"looks", "personality", "history", "aspects", "stunts", "mild", "moderate", "severe", "extreme"}


def party_of(records: Iterable[tuple[str, Json]]) -> set[str]:
    """The ids of the players' characters, from each record's kind and data."""
    return {data["id"] for kind, data in records if kind in ("character", "archived") and not data.get("npc")}


def without_texts(code: str, params: Json) -> Json:
    if code == "joins" and "aspects" in params:
        return params | {"aspects": []}
    if code in ("adjust", "describe", "revise"):
        changes = [
            {"field": change["field"]} if change["field"].partition(":")[0] in TEXTS_OF_FORMAT_1 else change
            for change in params["changes"]
        ]
        return params | {"changes": changes}
    return params


def without_enemies_wounds(code: str, params: Json, *, of_party: bool) -> Json:
    if code == "absorb" and not of_party:
        return params | {"stress": 0, "consequences": []}
    if code == "flee" and "tokens" in params and not of_party:
        return params | {"tokens": 0}
    roll = params.get("roll")
    # In format 1, a treatment roll had no label only if it was for an enemy's consequence.
    if isinstance(roll, dict) and roll.get("purpose") == "treat" and not roll["label"]:
        hidden = {"roll": roll | dict.fromkeys(("severity", "difficulty", "passed"))}
        return params | hidden | ({"rests": None} if "rests" in params else {})
    return params


def public_in_format_2(code: str, params: Json, *, of_party: bool) -> Json:
    if code == "undo":
        quote = params["quote"]
        quoted = public_in_format_2(quote["code"], quote["params"], of_party=of_party)
        return params | {"quote": quote | {"params": quoted}}
    return without_enemies_wounds(code, without_texts(code, params), of_party=of_party)


def params_in_format_2(code: str, audience: str, params: Json, gm_params: Json, *, of_party: bool) -> tuple[Json, Json]:
    """Format 1 kept the texts of a sheet, and the wounds of Fate's enemies, among an event's public parameters."""
    public = params if audience == "gm" else public_in_format_2(code, params, of_party=of_party)
    return public, {name: value for name, value in params.items() if value != public[name]} | gm_params


def item_in_format_2(item: Json, *, seen: bool) -> Json:
    if not item.get("unknown_name") or item.get("identify_needs") is not None:
        return item
    # An item that has been studied once had `identify_needs`, and was revealed by clearing it.
    return item | ({"unknown_name": ""} if seen or item.get("studied") else {"identify_needs": 1})


def record_in_format_2(kind: str, data: Json) -> Json:
    """Format 1 allowed an `unknown_name` without `identify_needs`, and showed such an item under its true name."""

    def each(field: str, step: Callable[[Json], Json]) -> Json:
        return {field: [step(part) for part in data[field]]} if field in data else {}

    def items(*, seen: bool) -> Json:
        return each("items", lambda item: item_in_format_2(item, seen=seen))

    match kind:
        case "catalogue":
            return item_in_format_2(data, seen=False)
        case "beast":
            return data | items(seen=False)
        case "character" | "archived":
            return data | items(seen=not data.get("npc"))
        case "recipe" if data.get("item"):  # players can read recipes
            return data | {"item": item_in_format_2(data["item"], seen=True)}
        case "square" | "camp":
            finds = each("finds", lambda find: find | {"item": item_in_format_2(find["item"], seen=False)})
            works = each("works", lambda work: work | {"recipe": record_in_format_2("recipe", work["recipe"])})
            return data | items(seen=data.get("open", kind == "camp")) | finds | works
    return data


def old_fields_in_format_2(kind: str, old: Json, after: Json) -> Json:
    """Upgrades an entry's undo data, given the old values of the changed fields and the record after the move."""
    before, after = record_in_format_2(kind, after | old), record_in_format_2(kind, after)
    return {field: value for field, value in before.items() if field in old or value != after.get(field)}


def story_in_format_2(kind: str, data: Json, defender: str, log: list[Json]) -> str | None:
    """The id of the line of story that a waiting roll or a threat of Fate began with.

    `log` has the newest events about whoever rolled. Format 1 did not say which roll a threat came from.
    """
    rolls = [(event, event["params"]["roll"]) for event in log if "roll" in event["params"]]

    def made_the_threat(code: str, roll: Json) -> bool:
        # An attack's total may be split among targets, so it is not compared. Only one attack can be unanswered.
        same_total = code == "attack" or roll["total"] == data["total"]
        return code == data["purpose"] and defender in roll["target_names"] and same_total

    candidates = (roll["id"] for event, roll in rolls if made_the_threat(event["code"], roll))
    wanted = data["id"] if kind == "roll" else next(candidates, None)
    opening = [event["entry"] for event, roll in rolls if roll["id"] == wanted][-1:]
    return next((event["key"] for event in log if event["code"] == "story" and event["entry"] in opening), None)


def with_story_in_format_2(kind: str, data: Json, records: Manager[Any], events: QuerySet[Any]) -> Json:
    """For a whole record of Fate. `events` are those of its campaign, up to the time when it was as given."""
    if kind not in ("roll", "threat") or "id" not in data:
        return data
    defender = records.filter(kind="character", key=data.get("defender", "")).first()
    about = events.filter(character=data.get("attacker") or data["character"], entry__undone=False)
    log = list(about.order_by("-id").values("key", "entry", "code", "params")[:50])
    return data | {"story": story_in_format_2(kind, data, defender.data["name"] if defender else "", log)}


def link_stories_in_format_2(records: Manager[Any], events: Manager[Any]) -> None:
    """For one campaign of Fate, once its records and its log are stored."""
    for record in records.filter(kind__in=("roll", "threat")):
        record.data = with_story_in_format_2(record.kind, record.data, records, events.all())
        record.save(update_fields=["data"])


def rooms_in_format_2() -> list[Json]:
    """Format 1 had none. Every character and event is in the first of these."""
    return [{"id": "first"}, {"id": "talk", "kind": "talk"}]
