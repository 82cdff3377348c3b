"""The names of fields and of their values, for forms and for the log."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from rules.core.commands import Role


@dataclass(frozen=True)
class FieldWording:
    labels: Mapping[str, StrOrPromise]  # by field
    hints: Mapping[str, StrOrPromise]
    choices: Mapping[str, Mapping[str, StrOrPromise]]  # by field, then by value

    def value(self, field: str, value: object) -> str:
        if isinstance(value, bool):
            return _("yes") if value else _("no")
        if isinstance(value, list):
            return ", ".join(map(str, value))
        return "—" if value is None else str(self.choices.get(field, {}).get(str(value), value))


ROLES = {
    Role.PLAYER.value: gettext_lazy("Player"),
    Role.GM.value: gettext_lazy("GM"),
    Role.SPECTATOR.value: gettext_lazy("Spectator"),
}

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
    "attitude": gettext_lazy("To the party it is"),
    "title": gettext_lazy("Title"),
    "gm_text": gettext_lazy("For GMs only"),
    "on_invite": gettext_lazy("Show it on the invite page too"),
    "difficulty": gettext_lazy("Difficulty"),
    "label": gettext_lazy("What for"),
    "reason": gettext_lazy("Reason"),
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
    "room": gettext_lazy("Room"),
    "closed": gettext_lazy("Closed: it can only be read"),
    "until": gettext_lazy("The day of coming back"),
    "deadline": gettext_lazy("Deadline"),
    "days": gettext_lazy("Days that the link works"),
}

HINTS: dict[str, StrOrPromise] = {
    "language": gettext_lazy("What the game makes is named in it. Everyone reads the pages in their own language."),
    "gm_notes": gettext_lazy("No player ever sees these."),
    "met": gettext_lazy("Until then, they see nothing of it."),
    "attitude": gettext_lazy("The players see this. Only an enemy is offered for a fight."),
    "gm_text": gettext_lazy("No player ever sees this, even once the article is published."),
    "on_invite": gettext_lazy("Anybody who has an invite link can then read it, without its pictures."),
    "turns": gettext_lazy("Leave empty to keep it until you lift it."),
    "dice": gettext_lazy("With real dice, each roll waits until its player or the GM types the faces."),
}

CHOICES: dict[str, dict[str, StrOrPromise]] = {
    "language": dict(settings.LANGUAGES),
    "role": dict(ROLES),
    "attitude": {
        "friend": gettext_lazy("a friend"),
        "stranger": gettext_lazy("a stranger"),
        "enemy": gettext_lazy("an enemy"),
    },
    "dice": {"server": gettext_lazy("The server"), "table": gettext_lazy("We roll real dice")},
}
