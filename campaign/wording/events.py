"""Events as lines of the log, and the events that every game has."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.schema.articles import ARTICLE_PUBLISHED
from campaign.schema.posts import POST_CODES, PostPayload
from campaign.wording import barter, rooms, world
from campaign.wording.fields import ROLES, FieldWording
from campaign.wording.lines import Line, Phrase, say, with_quantity
from campaign.wording.times import day, moment_with_zone
from rules.core.schema import Json


class Kind(NamedTuple):
    """A filter of the log."""

    label: StrOrPromise
    codes: Collection[str]


@dataclass(frozen=True)
class EventWording:
    phrases: Mapping[str, Phrase]  # by code
    kinds: Mapping[str, Kind]
    settings: FieldWording  # for the `configure` event
    landmarks: Collection[str]  # the codes that a story never folds away
    rounds: Collection[str] = ()  # those that begin the report of a whole round

    def line(self, code: str, params: Json) -> Line:
        if code == "undo":
            return Line(_("The GM takes back: %(event)s") % {"event": self.move(params["quote"])})
        if code == "configure":
            changes = [self.setting(change["field"], change["new"]) for change in params["changes"]]
            return Line(_("The GM changes the settings"), result="; ".join(changes))
        said = say(self.phrases[code], params)
        return said if isinstance(said, Line) else Line(said)

    def setting(self, field: str, value: object) -> str:
        return f"{self.settings.labels[field]}: {self.settings.value(field, value)}"

    def move(self, quote: Json) -> str:
        """A whole command in short: its first event, and the other characters in it."""
        text = self.line(quote["code"], quote["params"]).text
        if names := ", ".join(other["name"] for other in quote.get("others", [])):
            return _("%(move)s (also: %(names)s)") % {"move": text, "names": names}
        return text


def with_role(params: Json) -> Json:
    return params | {"role": ROLES[params["role"]]}


def byline(post: PostPayload) -> str:
    voices = {"narration": _("%(author)s narrates"), "ooc": _("%(author)s, out of character")}
    who = voices[post.voice] % {"author": post.author} if post.voice in voices else post.name
    if post.to:
        who = _("%(who)s, whispering to: %(to)s") % {"who": who, "to": ", ".join(post.to)}
    if post.edited_by:
        who = _("%(who)s (edited by %(editor)s)") % {"who": who, "editor": post.edited_by}
    return who


def written(params: Json) -> str:
    post = PostPayload.model_validate(params)
    return f"{byline(post)}: {post.text}"


def free_roll(params: Json) -> Line:
    text = _("%(name)s rolls %(dice)s") % ({"name": params["author"]} | params)
    faces = [face if each["sides"] else "−0+"[face + 1] for each in params["thrown"] for face in each["faces"]]
    text = f"{text} — {params['label']}" if params["label"] else text
    total = str(params["total"]).replace("-", "−")
    return Line(
        _("%(roll)s, in secret") % {"roll": text} if params.get("secret") else text,
        _("successes: %(total)s") % {"total": total} if params.get("counts") else total,
        faces=[str(face) for face in faces],
    )


def away(params: Json) -> str:
    if params["until"] is None:
        return _("%(member)s is back") % params
    return _("%(member)s is away until %(day)s") % (params | {"day": day(date.fromisoformat(params["until"]))})


def deadline(params: Json) -> Line:
    if params["deadline"] is None:
        return Line(_("The GM takes the deadline away"))
    return Line(_("The GM sets a deadline"), moment_with_zone(datetime.fromisoformat(params["deadline"])))


def sheet_changes(params: Json, label: Callable[[str], str], value: Callable[[str, object], str]) -> str:
    def one(field: str, **values: object) -> str:
        if "old" not in values:
            return label(field)
        return f"{label(field)}: {value(field, values['old'])} → {value(field, values['new'])}"

    return "; ".join(one(**change) for change in params["changes"]) or _("no change")


def add_condition(effects: Callable[[Json], str], params: Json) -> Line:
    condition = params["condition"]
    text = _("%(name)s gets a condition: %(condition)s")
    if condition.get("once"):
        text = _("%(name)s gets a modifier: %(condition)s")
    return Line(text % {"name": params["name"], "condition": condition["name"]}, effects(condition))


def member_joins(params: Json) -> str:
    if "seat_of" in params:
        return _("%(member)s takes the seat of %(seat_of)s (%(role)s)") % with_role(params)
    return _("%(member)s sits down at the table (%(role)s)") % with_role(params)


def pass_character(params: Json) -> str:
    return (
        _("%(name)s is now played by %(player)s") if params["player"] else _("%(name)s is now run by the GM")
    ) % params


EVENTS: dict[str, Phrase] = {
    **dict.fromkeys(POST_CODES, written),
    **rooms.EVENTS,
    **world.EVENTS,
    **barter.EVENTS,
    "withdrawn": gettext_lazy("%(author)s has withdrawn a post"),
    "free_roll": free_roll,
    "away": away,
    "deadline": deadline,
    "nudge": gettext_lazy("The GM reminds %(member)s of their move"),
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
    "pin_notes": gettext_lazy("The GM updates the premise"),
    "founded": gettext_lazy("%(member)s starts the campaign “%(campaign)s”"),
    "member_joins": member_joins,
    "member_role": lambda params: _("%(member)s has a new role: %(role)s") % with_role(params),
    "member_leaves": gettext_lazy("%(member)s leaves the table"),
    "dies": gettext_lazy("%(name)s dies"),
    "condition_ends": gettext_lazy("%(name)s is rid of a condition: %(condition)s"),
    "hand_over": lambda params: _("%(name)s hands %(item)s to %(to)s") % with_quantity(params),
    "edit_item": lambda params: _("The GM edits an item of %(name)s: %(item)s") % with_quantity(params),
    "remove_item": lambda params: _("%(name)s loses: %(item)s") % with_quantity(params),
    "orders_run": gettext_lazy("%(name)s follows standing orders"),
    "appears": gettext_lazy("%(name)s appears"),
    "pass_character": pass_character,
}

LANDMARKS = {
    "free_roll",
    "ask_check",
    "dies",
    "appears",
    "away",
    "deadline",
    "nudge",
    "withdrawn",
    "retracted",
    ARTICLE_PUBLISHED,
}
KINDS = {"posts": Kind(gettext_lazy("Posts"), POST_CODES)}
