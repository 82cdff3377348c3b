"""The words that every game shares."""

from collections.abc import Callable

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.models import ROLES
from campaign.wording.base import Kind, Line, Phrase, with_quantity
from rules.core.schema import Json


def with_role(params: Json) -> Json:
    return params | {"role": ROLES[params["role"]]}


def byline(params: Json) -> str:
    voices = {"narration": _("%(author)s narrates"), "ooc": _("%(author)s, out of character")}
    who: str = voices[params["voice"]] % params if params["voice"] in voices else params["name"]
    if "to" in params:
        who = _("%(who)s, whispering to: %(to)s") % {"who": who, "to": ", ".join(params["to"])}
    if "edited_by" in params:
        who = _("%(who)s (edited by %(editor)s)") % {"who": who, "editor": params["edited_by"]}
    return who


def post(params: Json) -> str:
    return f"{byline(params)}: {params['text']}"


def free_roll(params: Json) -> Line:
    text = _("%(name)s rolls %(dice)s") % ({"name": params["author"]} | params)
    faces = [face if each["sides"] else "−0+"[face + 1] for each in params["thrown"] for face in each["faces"]]
    return Line(
        f"{text} — {params['label']}" if params["label"] else text,
        str(params["total"]).replace("-", "−"),
        dice=" ".join(f"[{face}]" for face in faces),
    )


def sheet_changes(params: Json, label: Callable[[str], str], value: Callable[[str, object], str]) -> str:
    def one(field: str, **values: object) -> str:
        if "old" not in values:
            return label(field)
        return f"{label(field)}: {value(field, values['old'])} → {value(field, values['new'])}"

    return "; ".join(one(**change) for change in params["changes"]) or _("no change")


def add_condition(effects: Callable[[Json], str], params: Json) -> Line:
    condition = params["condition"]
    text = _("%(name)s gets a condition: %(condition)s") % {"name": params["name"], "condition": condition["name"]}
    return Line(text, effects(condition))


def member_joins(params: Json) -> str:
    if "seat_of" in params:
        return _("%(member)s takes the seat of %(seat_of)s (%(role)s)") % with_role(params)
    return _("%(member)s sits down at the table (%(role)s)") % with_role(params)


def pass_character(params: Json) -> str:
    return (
        _("%(name)s is now played by %(player)s") if params["player"] else _("%(name)s is now run by the GM")
    ) % params


EVENTS: dict[str, Phrase] = {
    "post": post,
    "story": post,
    "free_roll": free_roll,
    "retracted": gettext_lazy("The GM has retracted this"),
    "done": lambda params: (
        (_("%(member)s is done for now") if params["done"] else _("%(member)s has more to do")) % params
    ),
    "archived": lambda params: (
        _("The GM puts the campaign in the archive") if params["archived"] else _("The GM brings the campaign back")
    ),
    "archive_character": gettext_lazy("%(name)s leaves the story for now"),
    "restore_character": gettext_lazy("%(name)s is back in the story"),
    "published": lambda params: (
        _("The GM publishes a read-only link to the campaign")
        if params["public"]
        else _("The GM takes the public link down")
    ),
    "pin_notes": gettext_lazy("The GM updates the campaign notes"),
    "founded": gettext_lazy("%(member)s starts the campaign “%(campaign)s”"),
    "member_joins": member_joins,
    "member_role": lambda params: _("%(member)s has a new role: %(role)s") % with_role(params),
    "member_leaves": gettext_lazy("%(member)s leaves the table"),
    "dies": gettext_lazy("%(name)s dies"),
    "condition_ends": gettext_lazy("%(name)s is rid of a condition: %(condition)s"),
    "hand_over": lambda params: _("%(name)s hands %(item)s to %(to)s") % with_quantity(params),
    "edit_item": lambda params: _("The GM edits an item of %(name)s: %(item)s") % with_quantity(params),
    "remove_item": lambda params: _("%(name)s loses: %(item)s") % with_quantity(params),
    "appears": gettext_lazy("%(name)s appears"),
    "pass_character": pass_character,
}

KINDS = {"posts": Kind(gettext_lazy("Posts"), {"post", "story"})}

LABELS: dict[str, StrOrPromise] = {
    "name": gettext_lazy("Name"),
    "language": gettext_lazy("Language of the campaign"),
    "dice": gettext_lazy("Who rolls the dice"),
    "text": gettext_lazy("Text"),
    "character": gettext_lazy("Character"),
    "characters": gettext_lazy("Who"),
    "player": gettext_lazy("Player"),
    "faces": gettext_lazy("Faces"),
    "role": gettext_lazy("Role"),
    "story": gettext_lazy("Describe it"),
    "looks": gettext_lazy("Looks"),
    "history": gettext_lazy("History"),
    "gm_notes": gettext_lazy("GM's private notes"),
    "status": gettext_lazy("State"),
    "met": gettext_lazy("The players have met it"),
    "difficulty": gettext_lazy("Difficulty"),
    "label": gettext_lazy("What for"),
    "secret": gettext_lazy("Secret"),
    "secret_difficulty": gettext_lazy("Keep the difficulty secret"),
    "description": gettext_lazy("Description"),
    "quantity": gettext_lazy("Quantity"),
    "item": gettext_lazy("Item"),
    "items": gettext_lazy("Items"),
    "to": gettext_lazy("To whom"),
    "target": gettext_lazy("Whom"),
    "side": gettext_lazy("Side"),
    "reach": gettext_lazy("Reach"),
    "days": gettext_lazy("Days that the link works"),
}

HINTS: dict[str, StrOrPromise] = {
    "language": gettext_lazy("What the game makes is named in it. Everyone reads the pages in their own language."),
    "gm_notes": gettext_lazy("No player ever sees these."),
    "met": gettext_lazy("Until then, they see nothing of it."),
    "turns": gettext_lazy("Leave empty to keep it until you lift it."),
    "dice": gettext_lazy("With real dice, each roll waits until its player or the GM types the faces."),
}

CHOICES: dict[str, dict[str, StrOrPromise]] = {
    "language": dict(settings.LANGUAGES),
    "role": dict(ROLES),
    "dice": {"server": gettext_lazy("The server"), "table": gettext_lazy("We roll real dice")},
}
