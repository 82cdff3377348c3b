"""The wording of Fate's events. Never remove a released code: old logs still hold it."""

from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.games.fate.wording import rolls, terms
from campaign.games.fate.wording.fields import LABELS
from campaign.wording import barter
from campaign.wording import events as shared
from campaign.wording import fields as shared_fields
from campaign.wording.events import Kind
from campaign.wording.lines import Cause, Line, Phrase, signed, with_quantity
from rules.core.schema import Json


def with_names(text: Phrase) -> Phrase:
    return lambda params: str(text) % {"names": ", ".join(params["names"])}


def sheet_label(field: str) -> str:
    """The label of a sheet's field. Nested fields are logged as `kind:name`, such as `skill:melee`."""
    what, nested, name = field.partition(":")
    if not nested:
        return str((shared_fields.LABELS | LABELS)[field])
    if what == "skill":
        return terms.skill(name)
    label = {"stress": _("Stress (%(track)s)"), "max_stress": _("Stress points (%(track)s)")}.get(what)
    if label is None:
        rests = what.startswith("rests_")
        label = _("Long rests to heal (%(slot)s, %(track)s)") if rests else _("Consequence (%(slot)s, %(track)s)")
    return label % {"track": terms.track(name), "slot": terms.SEVERITIES.get(what.removeprefix("rests_"))}


def sheet_value(field: str, value: object) -> str:
    match value:
        case bool():
            return _("yes") if value else _("no")
        case list():
            return " / ".join(value) or "—"
        case int() if field.startswith("skill:"):
            return signed(value)
        case str() if field == "status":
            return str(terms.STATUSES[value])
    return "—" if value is None else str(value)


changes = partial(shared.sheet_changes, label=sheet_label, value=sheet_value)


def blow(params: Json) -> Line:
    if not params["damage"]:
        return Line(_("%(target)s is unharmed") % params)
    damage = _("damage %(damage)s (%(track)s)") % (params | {"track": terms.track(params["harm"])})
    return Line(_("%(target)s is hit") % params, damage, causes=[Cause(_("the attack less the defence"), "F12")])


def absorb(params: Json) -> Line:
    parts = [terms.stress(params["stress"])] if params["stress"] else []
    parts += [f"{text} ({terms.SEVERITIES[slot]})" for slot, text in params["consequences"]]
    return Line(_("%(name)s absorbs the damage") % params, ", ".join(parts))


def contest(params: Json) -> str:
    if params["margin"] == 0:
        return _("A tie: %(name)s just manages it") % params
    winner = params["name" if params["margin"] > 0 else "target"]
    return _("%(name)s prevails by %(margin)s") % {"name": winner, "margin": abs(params["margin"])}


def taken_out(params: Json) -> Line:
    verdict = _("the verdict lies with %(striker)s") % params if params["striker"] else ""
    return Line(_("%(name)s is taken out") % params, verdict)


def verdict(params: Json) -> Line:
    if "target" not in params:
        return Line(_("%(name)s decides the lot of one who was beaten elsewhere") % params)
    return Line(_("%(name)s decides the lot of %(target)s") % params, params["text"])


def fate_die(params: Json) -> Line:
    causes = [Cause(_("real dice"), "dice")] if params["by_hand"] else []
    return Line(_("The GM rolls a die for the lot of %(name)s") % params, faces=[str(params["face"])], causes=causes)


def conflict_starts(params: Json) -> str:
    text = _("A conflict begins: %(names)s") % {"names": ", ".join(params["names"])}
    if params.get("archived"):
        text += ". " + _("Mobs beaten earlier go to the archive: %(archived)s") % params
    return text


def conflict_ends(params: Json) -> Line:
    if params["winners"] is None:
        return Line(_("The GM ends the conflict"))
    standing = _("left standing: %(names)s") % {"names": ", ".join(params["winners"])} if params["winners"] else ""
    return Line(_("The conflict is over"), standing)


def set_scene(params: Json) -> Line:
    heading = _("Scene: %(title)s") % params if params["title"] else _("The GM sets the scene")
    return Line(" — ".join(filter(None, [heading, params["description"]])), "; ".join(params["aspects"]))


def set_zones(params: Json) -> Line:
    old_names = {now: was for was, now in params.get("renamed", [])}
    zones = [
        _("%(zone)s (formerly %(was)s)") % {"zone": zone, "was": old_names[zone]} if zone in old_names else zone
        for zone in params["zones"]
    ]
    return Line(_("The GM redraws the zones"), ", ".join(zones))


def take_rest(params: Json) -> Line:
    return Line(_("A long rest") if params["length"] == "long" else _("A short rest"), ", ".join(params["names"]))


def compel(params: Json) -> str:
    return " — ".join(filter(None, [_("%(name)s is offered a token for “%(aspect)s”") % params, params["text"]]))


def answer_compel(params: Json) -> Line:
    if params["accepted"]:
        return Line(_("%(name)s lets “%(aspect)s” make life harder") % params, "+" + terms.tokens(1))
    return Line(_("%(name)s declines the compel on “%(aspect)s”") % params)


def set_orders(params: Json) -> Line:
    if orders := terms.orders(params):
        return Line(_("%(name)s has standing orders") % params, orders)
    return Line(_("%(name)s has no standing orders any more") % params)


def paid(text: Phrase) -> Phrase:
    return lambda params: Line(str(text) % params, "−" + terms.tokens(1))


CONFLICT: dict[str, Phrase] = {
    "conflict_starts": conflict_starts,
    "join_conflict": with_names(gettext_lazy("Joining the conflict: %(names)s")),
    "set_order": with_names(gettext_lazy("The order of turns: %(names)s")),
    "set_zones": set_zones,
    "place_fighter": lambda params: Line(
        _("The GM places %(name)s") % params, f"{params['zone']} ({terms.side(params['side'])})"
    ),
    "leave_conflict": gettext_lazy("%(name)s is out of the conflict"),
    "conflict_ends": conflict_ends,
    "turn_passes": gettext_lazy("Round %(round)s: the turn goes to %(name)s"),
    "walks": gettext_lazy("%(name)s moves to another zone: %(zone)s"),
    "small_action": gettext_lazy("%(name)s, in passing: %(text)s"),
    "pass": gettext_lazy("%(name)s lets the turn go by"),
    "flee": lambda params: Line(
        _("%(name)s flees") % params, "+" + terms.tokens(params["tokens"]) if params["tokens"] else ""
    ),
    "blow": blow,
    "threat_dropped": gettext_lazy("%(target)s no longer has to answer %(name)s"),
}
HEALTH: dict[str, Phrase] = {
    "absorb": absorb,
    "taken_out": taken_out,
    "verdict": verdict,
    "fate_die": fate_die,
    "gets_up": gettext_lazy("%(name)s gets up again"),
    "stays_out": gettext_lazy("%(name)s stays taken out"),
    "heals": gettext_lazy("%(name)s is rid of a consequence: %(text)s"),
    "take_rest": take_rest,
    "add_condition": partial(shared.add_condition, terms.condition_effects),
}
TOKENS: dict[str, Phrase] = {
    "use_stunt": paid(gettext_lazy("%(name)s uses a stunt: %(text)s")),
    "declare_detail": paid(gettext_lazy("%(name)s declares a detail: %(text)s")),
    "compel": compel,
    "answer_compel": answer_compel,
    "refresh": lambda params: Line(_("%(name)s is refreshed") % params, terms.tokens(params["tokens"])),
    "advantage_held": gettext_lazy("%(name)s holds an advantage: %(advantage)s"),
    "advantage_loose": gettext_lazy("It backfires, and the GM says who gets the advantage: %(advantage)s"),
    "advantage_tied": gettext_lazy("A tie: %(name)s does the deed, and gains no advantage"),
    "give_advantage": gettext_lazy("%(name)s passes an advantage to %(to)s: %(advantage)s"),
    "advantage_ends": gettext_lazy("An advantage is gone: %(advantage)s"),
}
RULINGS: dict[str, Phrase] = {
    "scene_ends": gettext_lazy("Scene %(scene)s ends"),
    "set_scene": set_scene,
    "room_scene_ends": gettext_lazy("The scene in this room ends"),
    "adjust": lambda params: Line(_("The GM edits the sheet of %(name)s") % params, changes(params)),
    "accept_character": gettext_lazy("The GM accepts the sheet of %(name)s"),
    "add_skill": gettext_lazy("The game has a new skill: %(skill)s"),
    "remove_skill": gettext_lazy("A skill is struck from the game: %(skill)s"),
    "add_track": gettext_lazy("Every sheet has a new stress track: %(track)s"),
    "remove_track": gettext_lazy("A stress track is struck from every sheet: %(track)s"),
    "add_mob": gettext_lazy("A new kind of mob: %(mob)s"),
    "edit_mob": gettext_lazy("A kind of mob is changed: %(mob)s"),
    "remove_mob": gettext_lazy("A kind of mob is struck off: %(mob)s"),
}
EVENTS: dict[str, Phrase] = {
    **rolls.EVENTS,
    **CONFLICT,
    **HEALTH,
    **TOKENS,
    **RULINGS,
    "contest": contest,
    "set_orders": set_orders,
    "joins": lambda params: Line(_("%(name)s joins the party") % params, " / ".join(params["aspects"])),
    "revise": lambda params: Line(_("%(name)s has a revised sheet") % params, changes(params)),
    "add_item": lambda params: _("%(name)s gets: %(items)s") % (params | {"items": with_quantity(params)["item"]}),
}
LANDMARKS = {"set_scene", "scene_ends", "taken_out", "verdict", "joins", "conflict_starts", "conflict_ends"}
KINDS = {
    "rolls": Kind(gettext_lazy("Rolls"), {*rolls.EVENTS, "contest", "fate_die", "free_roll"}),
    "fight": Kind(
        gettext_lazy("Conflicts"),
        {*CONFLICT, "attack", "defence", "move", "absorb", "taken_out", "verdict", "stays_out"},
    ),
    "tokens": Kind(gettext_lazy("Tokens and advantages"), {*TOKENS, "spends", "advantage", "flee"}),
    "health": Kind(gettext_lazy("Harm and rest"), {*HEALTH, "blow", "treat", "dies", "condition_ends"}),
    "items": Kind(gettext_lazy("Items"), {"buy", "add_item", "edit_item", "remove_item", "hand_over", *barter.EVENTS}),
    "gm": Kind(gettext_lazy("The GM's rulings"), {*RULINGS, "add_condition", "appears", "undo", "configure"}),
}
