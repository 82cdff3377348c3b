from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.engine.reader import Reader
from campaign.log.filters import LogQuery
from sheets.forms.choices import names_of
from sheets.forms.fields import Number, Words
from sheets.forms.schema import SchemaForm


class LogFilter(SchemaForm[LogQuery]):
    model = LogQuery

    def __init__(self, reader: Reader, data: Any = None) -> None:
        super().__init__(reader.wording, data, auto_id="filter-%s")
        kinds = [(key, kind.label) for key, kind in reader.wording.events.kinds.items()]
        characters = [
            ("", _("Everyone")),
            *((character.id, character.listed_as) for character in reader.game.characters),
            *((key, _("%(name)s, in the archive") % {"name": name}) for key, name in reader.remembered().items()),
        ]
        self.fields = {
            "q": Words(label=_("Search"), max_length=300),
            "room": forms.ChoiceField(
                label=_("Room"), choices=[("", _("All rooms")), *names_of(reader.game.rooms).items()]
            ),
            "character": forms.ChoiceField(label=_("Character"), choices=characters),
            "kind": forms.ChoiceField(label=_("Events"), choices=[("", _("All")), *kinds]),
            "turn": Number(label=reader.wording.fields.labels["turn"], min_value=1),
            "cursor": forms.CharField(),
        }
        for field in self.fields.values():
            field.required = False

    @property
    def narrows(self) -> bool:
        return any(self.data.get(name) for name in ("q", "room", "character", "kind", "turn"))
