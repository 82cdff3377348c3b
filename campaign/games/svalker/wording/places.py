"""The events of the map, and of making things, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.games.svalker.wording import terms
from campaign.games.svalker.wording.fields import CHOICES, LABELS
from campaign.wording.fields import LABELS as COMMON_LABELS
from campaign.wording.lines import Line, Phrase, with_quantity
from rules.core.schema import Json


def squares(params: Json) -> Json:
    text = ", ".join(params["squares"])
    if more := params["count"] - len(params["squares"]):
        text = _("%(squares)s and %(more)s more") % {"squares": text, "more": more}
    return {"squares": text}


def scenery(params: Json) -> str:
    return ", ".join(filter(None, [params["place"], str(terms.TERRAINS[params["terrain"]])]))


def found(params: Json) -> str:
    text = _("%(name)s finds: %(item)s") if "name" in params else _("On the ground at %(square)s: %(item)s")
    return text % with_quantity(params)


def set_squares(params: Json) -> Line:
    names = COMMON_LABELS | LABELS
    names |= {
        "name": _("What it is called"),
        "yields": _("What can be gathered"),
        "finds": _("Finds"),
        "buildings": _("Building"),
        "open": {True: _("opened"), False: _("fogged over"), None: _("Fog")}[params.get("open")],
    }
    return Line(
        _("The GM edits the map: %(squares)s") % squares(params),
        ", ".join(str(names[field]) for field in params["fields"]),
    )


def place(params: Json) -> str:
    return (_("%(name)s is now at %(square)s") if params["square"] else _("%(name)s is now off the map")) % params


def add_find(params: Json) -> Line:
    return Line(_("Hidden at %(square)s: %(item)s") % params, terms.successes(params["needs"]))


def unmade(params: Json) -> str:
    names = ", ".join(params.get("unmade", []))
    return _("needed, but made by no recipe: %(buildings)s") % {"buildings": names} if names else ""


ITEMS: dict[str, Phrase] = {
    "found": found,
    "drop": lambda params: _("%(name)s drops: %(item)s") % with_quantity(params),
    "leaves_behind": lambda params: _("%(name)s leaves behind: %(items)s") % terms.with_items(params),
}
MAP: dict[str, Phrase] = {
    "travel": lambda params: Line(_("%(name)s travels to %(square)s") % params, scenery(params)),
    "scout": lambda params: Line(_("%(name)s scouts %(square)s") % params, scenery(params)),
    "comes_upon": gettext_lazy("%(name)s is at %(square)s, and so is %(other)s, whom the players do not see"),
    "squares_open": lambda params: _("Now known: %(squares)s") % squares(params),
    "squares_hidden": lambda params: _("Unknown again: %(squares)s") % squares(params),
    "squares_change": lambda params: _("Changed on the map: %(squares)s") % squares(params),
    "set_squares": set_squares,
    "grow_map": lambda params: (
        _("The map grows %(towards)s by %(by)s") % (params | {"towards": CHOICES["towards"][params["towards"]]})
    ),
    "remove_squares": lambda params: _("The GM takes off the map: %(squares)s") % squares(params),
    "new_map": gettext_lazy("The GM unrolls a map. It all begins at %(square)s"),
    "place": place,
    "add_find": add_find,
    "add_building": gettext_lazy("Now standing at %(square)s: %(building)s"),
    "clear_away": lambda params: (
        (_("Gone from %(square)s: %(thing)s") if params["square"] else _("Gone: %(thing)s")) % params
    ),
}
RULINGS: dict[str, Phrase] = {
    "set_yields": lambda params: (
        _("The GM changes what a terrain yields: %(terrain)s") % {"terrain": terms.TERRAINS[params["terrain"]]}
    ),
    "add_recipe": gettext_lazy("A new recipe: %(recipe)s"),
    "edit_recipe": lambda params: Line(_("A recipe is changed: %(recipe)s") % params, unmade(params)),
    "remove_recipe": lambda params: Line(_("A recipe is struck out: %(recipe)s") % params, unmade(params)),
    "add_action": gettext_lazy("A new action: %(action)s"),
    "edit_action": gettext_lazy("An action is changed: %(action)s"),
    "remove_action": gettext_lazy("An action is struck out: %(action)s"),
}
EVENTS: dict[str, Phrase] = {
    **ITEMS,
    **MAP,
    **RULINGS,
    "perform_unrolled": gettext_lazy("%(name)s takes an action — %(action)s"),
}
