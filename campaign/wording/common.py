"""The words that every game shares."""

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from campaign.models import ROLES
from campaign.wording.base import Kind, Phrase
from rules.schema import Json


def with_role(params: Json) -> Json:
    return params | {"role": ROLES[params["role"]]}


EVENTS: dict[str, Phrase] = {
    "post": "%(author)s: %(text)s",
    "pin_notes": gettext_lazy("The GM updates the campaign notes"),
    "founded": gettext_lazy("%(member)s starts the campaign “%(campaign)s”"),
    "member_joins": lambda params: _("%(member)s sits down at the table (%(role)s)") % with_role(params),
    "member_role": lambda params: _("%(member)s has a new role: %(role)s") % with_role(params),
    "member_leaves": gettext_lazy("%(member)s leaves the table"),
}

KINDS = {"posts": Kind(gettext_lazy("Posts"), {"post"})}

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
    "days": gettext_lazy("Days that the link works"),
}

HINTS: dict[str, StrOrPromise] = {
    "language": gettext_lazy("What the game makes is named in it. Everyone reads the pages in their own language."),
    "dice": gettext_lazy("With real dice, each roll waits until its player or the GM types the faces."),
}

CHOICES: dict[str, dict[str, StrOrPromise]] = {
    "language": dict(settings.LANGUAGES),
    "role": dict(ROLES),
    "dice": {"server": gettext_lazy("The server"), "table": gettext_lazy("We roll real dice")},
}
