"""The things that random play draws from."""

NOTHING = "nothing"
SECRET = "Top secret"  # names only what no player may read

THINGS = (
    {"name": "Tooth", "kind": "weapon", "effects": [{"on": "hunt", "dice": 1}]},
    {"name": "Gun", "kind": "weapon", "reach": "ranged"},
    {"name": "Coat", "kind": "clothing", "warmth": 1},
    {"name": "Kit", "kind": "tool", "tool_for": ["treat_wounds", "treat_disease"]},
    {"name": "Rations", "kind": "food", "quantity": 3},
    {"name": "Carrion", "kind": "food", "badness": 3, "quantity": 2},
    {"name": "Scrap", "kind": "resource", "quantity": 9998},
    {"name": "Salve", "heals": 2, "quantity": 2},
    {"name": "Pill", "cures": 1, "quantity": 2},
)
MYSTERIES = (
    {"name": "Lamp", "kind": "tool", "identify_needs": 1, "unknown_name": "Odd tube"},
    {"name": SECRET, "kind": "food", "quantity": 2, "identify_needs": 999, "unknown_name": "Sealed tin"},
    {"name": SECRET, "kind": "weapon", "effects": [{"on": "hunt", "dice": 2}], "identify_needs": 999},
)
ANYTHING = THINGS + MYSTERIES
RECIPES = (
    {"name": "Fire", "building": {"name": "Fire", "warmth": 1}},
    {"name": "Hut", "actions": 3, "building": {"name": "Hut", "warmth": 1}},
    {"name": "Spear", "actions": 2, "item": THINGS[0]},
    {"name": "Stew", "resources": {"Scrap": 2}, "item": THINGS[4]},
    {"name": "Roast", "buildings": ["Fire"], "item": THINGS[4]},
    {"name": "Gadget", "item": MYSTERIES[1]},
)
OWN_ACTIONS = (
    {"name": "Keep watch", "fatigue": 0},
    {"name": "Dig", "actions": 2, "fatigue": 3},
    {"name": "Climb", "stat": "agility", "difficulty": 1},
    {"name": "Listen", "stat": "instinct"},
)
YIELDS = (
    {"resource": "Scrap", "stat": "strength", "per_success": 2},
    {"resource": "Berries", "kind": "food", "badness": 1},
)
BEASTS = (
    {"name": "Rat", "strength": 1, "agility": 4, "gm_notes": SECRET, "items": [THINGS[0] | {"innate": True}]},
    {"name": "Raider", "luck": 1, "items": [THINGS[1] | {"equipped": True}, MYSTERIES[1]]},
    {"name": "Slug", "agility": 1, "max_hp": 2, "flee_difficulty": 1},
)
