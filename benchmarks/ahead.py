"""What the GM's forecasts are asked about."""

from typing import Any

from benchmarks.timing import Table

ORDERS = [{"type": "hunt"}, {"type": "hunt"}, {"type": "sleep"}]


def three_against_three(table: Table) -> dict[str, Any]:
    """Evenly matched, and at a distance, so that the fight is a long one."""
    club = {"name": "Club", "kind": "weapon", "equipped": True}
    thug = table.send("add_to_bestiary", name="Thug", strength=4, agility=3, instinct=3, items=[club])["created"]
    fighters = [{"character": key} for key in table.party[:3]]
    return {"type": "start_fight", "fighters": fighters, "enemies": [{"beast": thug, "count": 3, "position": 2}]}


def week_of_hunting(table: Table) -> dict[str, Any]:
    for key in table.party:
        table.send("set_orders", character=key, orders=ORDERS, eat_bad_food=True)
    return {"type": "end_turn"}
