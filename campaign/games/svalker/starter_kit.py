"""What every new campaign starts with: a catalogue of items, the terrains' yields, and some recipes."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from campaign.games.svalker.bestiary import beasts
from rules.core.commands import Command
from rules.svalker.day.craft import AddRecipe
from rules.svalker.items.catalogue import AddToCatalogue
from rules.svalker.items.item import CatalogueFields, Kind
from rules.svalker.map.place import BuildingFields, Terrain, Yield
from rules.svalker.map.square_contents import SetYields
from rules.svalker.terms import Stat


def item(kind: str, name: str, description: str, **traits: Any) -> AddToCatalogue:
    return AddToCatalogue.model_validate({"kind": kind, "name": name, "description": description} | traits)


def on(purpose: str, dice: int = 0, pip: int = 0) -> list[dict[str, object]]:
    return [{"on": purpose, "dice": dice, "pip": pip}]


def starter_kit() -> list[Command]:
    return [*items(), *yields(), *recipes(), *beasts()]


def yields() -> list[SetYields]:
    def food(name: str, stat: Stat, badness: int = 0) -> Yield:
        return Yield(resource=name, stat=stat, kind="food", badness=badness)

    wood, scrap = Yield(resource=_("Wood"), stat=Stat.STRENGTH), Yield(resource=_("Scrap"), stat=Stat.STRENGTH)
    usual = {
        Terrain.PLAIN: [Yield(resource=_("Tough grass"), stat=Stat.AGILITY, per_success=2)],
        Terrain.JUNGLE: [wood.model_copy(update={"per_success": 2}), food(_("Grey mushrooms"), Stat.INSTINCT, 1)],
        Terrain.SWAMP: [wood, food(_("Puddle jelly"), Stat.AGILITY, 2)],
        Terrain.HILLS: [Yield(resource=_("Flint"), stat=Stat.STRENGTH)],
        Terrain.RUINS: [wood, scrap],
        Terrain.JUNKYARD: [scrap.model_copy(update={"per_success": 2})],
        Terrain.WATER: [food(_("Mud snails"), Stat.AGILITY, 1)],
    }
    return [SetYields(terrain=terrain, yields=offered) for terrain, offered in usual.items()]


def recipes() -> list[AddRecipe]:
    fire, shelter = BuildingFields(name=_("Fire"), warmth=1), BuildingFields(name=_("Shelter"), warmth=1)
    spear = CatalogueFields.model_validate({"name": _("Spear"), "kind": "weapon", "effects": on("hunt", 1)})
    coat = CatalogueFields(name=_("Hide coat"), kind=Kind.CLOTHING, warmth=1)
    roast = CatalogueFields(name=_("Cooked meat"), kind=Kind.FOOD, quantity=2)
    wood, hide = _("Wood"), pgettext("animal skin", "Hide")
    return [
        AddRecipe(name=fire.name, resources={wood: 2}, building=fire),
        AddRecipe(name=shelter.name, actions=3, resources={wood: 4, _("Tough grass"): 2}, building=shelter),
        AddRecipe(name=spear.name, actions=2, resources={wood: 1, _("Scrap"): 1}, item=spear),
        AddRecipe(name=coat.name, actions=2, resources={hide: 2, _("Flint"): 1}, item=coat),
        AddRecipe(name=roast.name, resources={_("Raw meat"): 2}, buildings=[fire.name], item=roast),
    ]


def items() -> list[AddToCatalogue]:
    return [
        item("weapon", _("Pipe club"), _("Bent by use, and none the worse for it."), stat="strength"),
        item("weapon", _("Glass shiv"), _("The taped end is the one to hold."), stat="agility"),
        item("weapon", _("Rebar spear"), _("Keeps dinner at arm's length."), stat="agility", effects=on("hunt", 1)),
        item(
            "weapon",
            _("Axle maul"),
            _("Slow to lift, quick to settle things."),
            stat="strength",
            damage=2,
            effects=on("attack_melee", -1),
        ),
        item("weapon", _("Slingshot"), _("Shoots nuts, bolts and teeth."), reach="ranged"),
        item(
            "weapon",
            _("Spring crossbow"),
            _("It used to be part of a bed."),
            reach="ranged",
            effects=on("attack_ranged", 1),
        ),
        item("clothing", _("Quilted jacket"), _("Somebody was warm in it to the very end."), warmth=1),
        item("clothing", _("Tarp cloak"), _("Looks just like a heap of rubbish."), effects=on("hide", 1)),
        item("clothing", _("Road-sign vest"), _("It says “Give way”."), effects=on("defence_melee", pip=1)),
        item("clothing", _("Saucepan helmet"), _("Rings when it works."), effects=on("defence_ranged", 1)),
        item("clothing", _("Rag mask"), _("Smells worse than what it keeps out."), effects=on("infection", pip=1)),
        item("tool", _("Needle and gut"), _("For clothes and for their owners."), tool_for=["treat_wounds"]),
        item("tool", _("Herb pouch"), _("The bitterer, the better."), tool_for=["treat_disease"]),
        item("tool", _("Wire snares"), _("They hunt while you think."), effects=on("hunt", 1)),
        item("tool", _("Half a binocular"), _("One eye sees far."), effects=on("spot", 1) + on("search", 1)),
        item("food", _("Unlabelled tin"), _("A surprise, and usually a good one."), quantity=3),
        item("food", _("Dried beetles"), _("Crunchy, and they keep for ever."), quantity=3),
        item("food", _("Grey mushrooms"), _("Probably the right kind."), badness=1, quantity=2),
        item("food", _("Puddle jelly"), _("It moves a little."), badness=2, quantity=2),
        item("other", _("Clean bandage"), _("Nearly white."), heals=1),
        item("other", _("Wound glue"), _("Meant for boats."), heals=2),
        item("other", _("Old pills"), _("Whatever they were for, they help."), cures=1),
        item("resource", _("Wood"), _("Planks, branches, table legs."), quantity=3),
        item("resource", _("Scrap"), _("Everything is made of it."), quantity=3),
    ]
