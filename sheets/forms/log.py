from typing import Any

from django import forms
from django.utils.translation import gettext as _

from campaign.read import LogQuery, Reader
from sheets.forms.fields import Number
from sheets.forms.schema import SchemaForm


class LogFilter(SchemaForm[LogQuery]):
    model = LogQuery

    def __init__(self, reader: Reader, data: Any = None) -> None:
        super().__init__(reader.wording, data, auto_id="filter-%s")
        characters = [(character.id, character.name) for character in reader.game.characters]
        kinds = [(key, kind.label) for key, kind in reader.wording.kinds.items()]
        self.fields = {
            "character": forms.ChoiceField(label=_("Character"), choices=[("", _("Everyone")), *characters]),
            "kind": forms.ChoiceField(label=_("Events"), choices=[("", _("All")), *kinds]),
            "turn": Number(label=reader.wording.labels["turn"], min_value=1),
            "cursor": forms.CharField(),
        }
        for field in self.fields.values():
            field.required = False

    @property
    def narrows(self) -> bool:
        return any(self.data.get(name) for name in ("character", "kind", "turn"))
