"""The enemies that every new campaign's bestiary starts with."""

from typing import Any

from django.utils.translation import gettext as _

from rules.core.schema import Json
from rules.svalker.fight.bestiary import AddToBestiary


def beast(name: str, looks: str, stats: tuple[int, int, int], *items: Json, **more: Any) -> AddToBestiary:
    scores = dict(zip(("strength", "agility", "instinct"), stats, strict=True))
    return AddToBestiary.model_validate({"name": name, "looks": looks, "items": items} | scores | more)


def weapon(name: str, **traits: Any) -> Json:
    return {"name": name, "kind": "weapon", "equipped": True} | traits


def beasts() -> list[AddToBestiary]:
    teeth = weapon(_("Teeth"), innate=True)
    shell = {"name": _("Boiler shell"), "kind": "clothing", "equipped": True, "innate": True}
    return [
        beast(_("Wire rat"), _("Knee-high, and the tail is live."), (1, 3, 2), teeth),
        beast(_("Rag hound"), _("A heap of old coats, until it gets up."), (2, 4, 3), teeth),
        beast(
            _("Gutter spitter"),
            _("A toad with a good aim and a bad stomach."),
            (2, 2, 4),
            weapon(_("Spit"), reach="ranged", innate=True),
            flee_difficulty=1,
        ),
        beast(
            _("Scavenger"),
            _("A svalker who would rather have yours than find any."),
            (3, 3, 3),
            weapon(_("Pipe club"), stat="strength"),
            weapon(_("Slingshot"), reach="ranged"),
        ),
        beast(
            _("Boilerback"),
            _("It found a boiler, moved in, and grew to fit."),
            (4, 1, 2),
            weapon(_("Pincers"), innate=True, damage=2),
            shell | {"effects": [{"on": "defence_ranged", "dice": 2}]},
            max_hp=6,
            flee_difficulty=1,
        ),
    ]
