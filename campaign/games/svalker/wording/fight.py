"""A fight in words."""

from collections.abc import Iterable

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.games.svalker.wording import terms
from campaign.wording.lines import Line, Phrase, signed
from rules.core.schema import Json

HURT: terms.Names = {
    "unhurt": gettext_lazy("unhurt"),
    "scratched": gettext_lazy("scratched"),
    "wounded": gettext_lazy("wounded"),
    "failing": gettext_lazy("barely standing"),
    "down": gettext_lazy("down"),
}
SIDES: terms.Names = {
    "party": gettext_lazy("Party"),
    "enemies": gettext_lazy("Enemies"),
    "others": gettext_lazy("Others"),
}
IDLE: terms.Names = {
    "sleeping": gettext_lazy("%(name)s is caught asleep"),
    "surprised": gettext_lazy("%(name)s is caught by surprise"),
    "too_ill": gettext_lazy("%(name)s is too ill to fight"),
}


def order(given: Json) -> str:
    """A fighter's order, as a phrase that follows their name."""
    match given["move"], given["reach"]:
        case "attack", "melee":
            text = _("attacks %(target)s in melee")
        case "attack", _:
            text = _("attacks %(target)s from afar")
        case "full_attack", "melee":
            text = _("makes a Full Attack on %(target)s in melee")
        case "full_attack", _:
            text = _("makes a Full Attack on %(target)s from afar")
        case "approach", _:
            text = _("closes in on %(target)s to strike") if given["strike"] else _("closes in on %(target)s")
        case "retreat", _:
            text = _("retreats")
        case "flee", _:
            text = _("tries to flee")
        case _:
            text = _("takes Full Defence")
    return text % given


def declare(params: Json) -> Line:
    return Line(_("%(name)s has declared") % params, order(params["order"]) if "order" in params else "")


def deed(params: Json) -> Line:
    given = params["order"]
    short = given["target"] and given["strike"] and not params["reaches"]
    return Line(f"{params['name']} {order(given)}", _("out of reach") if short else "", minor=True)


def stride(params: Json) -> Line:
    way = {"name": params["name"], "start": number(params["start"]), "end": number(params["end"])}
    if params["stopped"]:
        return Line(_("%(name)s is hurt while breaking through, and stops at %(end)s") % way)
    text = (
        _("%(name)s breaks through from %(start)s to %(end)s")
        if params["breaks"]
        else _("%(name)s moves from %(start)s to %(end)s")
    )
    return Line(text % way, minor=True)


def number(position: int) -> str:
    return signed(position).removeprefix("+")


def blow(params: Json) -> Line:
    if params["defence"] is None:
        text = _("%(name)s against %(target)s: %(attack)s, with no defence")
        brief = _("%(attack)s, with no defence")
    else:
        text = _("%(name)s against %(target)s: %(attack)s to %(defence)s")
        brief = _("%(attack)s to %(defence)s")
    return Line(text % params, harm(params), brief=brief % params)


def harm(params: Json) -> str:
    if params["damage"] is None:
        return _("counts for nothing, as a break-through was stopped")
    if not params["damage"]:
        return _("no damage")
    each = " (" + _("%(per_success)s per success") % params + ")" if params["per_success"] > 1 else ""
    return terms.hp(-params["damage"]) + each


def listed(names: list[str]) -> Json:
    return {"names": ", ".join(names)}


def whereabouts(fighters: Iterable[tuple[str, str | None]]) -> str:
    """Lists (name, square label) pairs, grouped by square."""
    squares: dict[str, list[str]] = {}
    for name, square in fighters:
        squares.setdefault(square or _("off the map"), []).append(name)
    return "; ".join(f"{square}: {', '.join(names)}" for square, names in squares.items())


def entrants(text: str, params: Json) -> Line:
    apart = _("on different squares — %(where)s") % {"where": whereabouts(params["apart"])} if "apart" in params else ""
    return Line(text % listed(params["names"]), apart)


def fight_ends(params: Json) -> Line:
    return Line(
        _("The fight is over"),
        _("still standing: %(names)s") % listed(params["standing"]) if params["standing"] else "",
    )


def place_fighter(params: Json) -> Line:
    placed = {
        "name": params["name"],
        "position": number(params["position"]),
        "side": SIDES.get(params["side"], params["side"]),
    }
    surprise = {True: _("caught by surprise"), False: _("not caught by surprise"), None: ""}[params.get("surprised")]
    return Line(_("The GM puts %(name)s at %(position)s (%(side)s)") % placed, surprise)


REPORT: dict[str, Phrase] = {
    "fight_starts": lambda params: entrants(_("A fight begins: %(names)s"), params),
    "join_fight": lambda params: entrants(_("Joining the fight: %(names)s"), params),
    "leave_fight": gettext_lazy("%(name)s is out of the fight"),
    "round": gettext_lazy("Round %(round)s"),
    "round_settles": gettext_lazy("Round %(round)s is settled"),
    "order": deed,
    "idle": lambda params: Line(IDLE[params["why"]] % params, minor=True),
    "stride": stride,
    "blow": blow,
    "hp_left": gettext_lazy("%(name)s has %(hp)s/%(max_hp)s HP left"),
    "flight": lambda params: (_("%(name)s gets away") if params["away"] else _("%(name)s fails to get away")) % params,
    "fight_ends": fight_ends,
}
RULINGS: dict[str, Phrase] = {
    "place_fighter": place_fighter,
    "add_to_bestiary": gettext_lazy("Added to the bestiary: %(beast)s"),
    "edit_bestiary": gettext_lazy("Changed in the bestiary: %(beast)s"),
    "remove_from_bestiary": gettext_lazy("Struck from the bestiary: %(beast)s"),
}
EVENTS: dict[str, Phrase] = {**REPORT, **RULINGS, "declare": declare}

REFUSALS: dict[str, Phrase] = {
    "no_fight": gettext_lazy("There is no fight on."),
    "not_in_fight": gettext_lazy("%(name)s is not in the fight."),
    "fight_on": gettext_lazy("%(name)s is in a fight, and takes no other action until it is over (S37)."),
    "fight_on.twice": gettext_lazy("%(name)s has been fighting since yesterday. End that fight before another day."),
    "fight_on.day": gettext_lazy("The day cannot end while a fight is on (S37)."),
    "fight_on.another": gettext_lazy("A fight is already on. Add to it, or end it first."),
    "nobody": gettext_lazy("Choose somebody to add."),
    "roll_open.round": gettext_lazy("The round's dice are already thrown. Wait until it is settled (S38)."),
    "not_rolling": gettext_lazy("No round is being rolled."),
    "nothing_to_repeat": gettext_lazy("None of the last round's orders can be repeated."),
    "cannot_act.fallen": gettext_lazy("%(name)s is down, and neither acts nor defends (S47)."),
    "cannot_act.too_ill_to_fight": gettext_lazy("%(name)s is at death's door, and neither acts nor defends (S47)."),
    "cannot_act.sleeping": gettext_lazy("%(name)s is asleep, and neither acts nor defends this round (S47)."),
    "cannot_act.surprised": gettext_lazy("%(name)s is surprised, and can only defend this round (S47)."),
    "no_target": gettext_lazy("An attack or an approach needs a target who is in the fight (S40, S43)."),
    "not_an_enemy": gettext_lazy("%(name)s is on the same side, and only an enemy can be the target (S40)."),
    "engaged": gettext_lazy("%(name)s cannot attack from afar while %(enemy)s is at distance 0 (S40)."),
    "wrong_reach": gettext_lazy("An approach can end only in a melee blow (S43)."),
    "wrong_stat": lambda params: (
        _("This attack is rolled with: %(stats)s (S39).")
        % {"stats": ", ".join(str(terms.STATS[stat]) for stat in params["allowed"])}
    ),
    "not_found.beast": gettext_lazy("The bestiary has no such enemy."),
}
