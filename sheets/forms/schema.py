"""Django forms whose fields and limits come from a Pydantic model, as a ModelForm's come from a Django model."""

from collections.abc import Iterable
from functools import cache
from typing import Any, Generic, TypeVar

from django import forms
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from campaign.http.problems import Malformed, validating
from campaign.wording.game import Wording
from rules.core.schema import Json, Model
from sheets.forms.fields import Lines, Number, Numbers, Words, word_errors

M = TypeVar("M", bound=Model)

LONGEST_LINE = 300


@cache
def properties(model: type[Model]) -> dict[str, Json]:
    """Each field's JSON schema, with references and `| None` unwrapped."""
    schema = model.model_json_schema()

    def unwrap(part: Json) -> Json:
        if "anyOf" in part:
            return unwrap(part["anyOf"][0]) | {"nullable": True}
        if "$ref" in part:
            return unwrap(schema["$defs"][part["$ref"].rpartition("/")[2]])
        return part | ({"items": unwrap(part["items"])} if "items" in part else {})

    return {name: unwrap(part) for name, part in schema["properties"].items()}


def field_for(model: type[Model], name: str, wording: Wording) -> forms.Field:
    schema, info = properties(model)[name], model.model_fields[name]
    options: Json = {
        "label": wording.fields.labels[name],
        "help_text": wording.fields.hints.get(name, ""),
        "initial": None if info.is_required() else info.default,
        "required": info.is_required() and not schema.get("nullable"),
    }

    def choices(values: Iterable[str]) -> list[tuple[str, str]]:
        return [(value, capfirst(wording.fields.value(name, value))) for value in values]

    match schema:
        case {"enum": values}:
            blank = [("", "—")] if schema.get("nullable") else []
            return forms.ChoiceField(choices=blank + choices(values), **options)
        case {"items": {"enum": values}}:
            return forms.MultipleChoiceField(choices=choices(values), widget=forms.CheckboxSelectMultiple, **options)
        case {"items": {"type": "string"}}:
            return Lines(widget=forms.Textarea({"rows": 3}), **options)
        case {"items": {"type": "integer"}}:
            return Numbers(**options)
        case {"type": "boolean"}:
            return forms.BooleanField(**options)
        case {"type": "integer"}:
            highest = schema["maximum"] if "maximum" in schema else schema["exclusiveMaximum"] - 1
            return Number(min_value=schema["minimum"], max_value=highest, **options)
    widget = forms.Textarea({"rows": 3}) if schema["maxLength"] > LONGEST_LINE else forms.TextInput()
    return Words(max_length=schema["maxLength"], widget=widget, **options)


def labelled(label: object, cause: str) -> str:
    return _("%(field)s: %(cause)s") % {"field": label, "cause": cause} if label else cause


class SchemaForm(forms.Form, Generic[M]):
    """When it is valid, `result` is an instance of `model`."""

    model: type[M]
    names: tuple[str, ...] = ()  # the model's fields to show, in order
    result: M

    def __init__(self, wording: Wording, data: Any = None, **kwargs: Any) -> None:
        super().__init__(data, label_suffix="", **kwargs)
        self.wording = wording
        self.add_fields(self.model, [name for name in self.names if name not in self.fields])
        self.order_fields(self.names)

    def add_fields(self, model: type[Model], names: Iterable[str]) -> None:
        self.fields |= {name: field_for(model, name, self.wording) for name in names}

    def values_for(self, model: type[Model]) -> Json:
        """The cleaned values. An empty input becomes None if nullable, "" if a string, and else is omitted."""
        values = {}
        for name, schema in properties(model).items():
            if name not in self.cleaned_data:
                continue
            value = self.cleaned_data[name]
            if value not in ("", None) or (schema.get("type") == "string" and not schema.keys() & {"enum", "nullable"}):
                values[name] = value
            elif schema.get("nullable"):
                values[name] = None
        return values

    def payload(self) -> Json:
        return self.values_for(self.model)

    def whole_payload(self) -> Json:
        return self.payload()

    def full_clean(self) -> None:
        for field in self.fields.values():
            word_errors(field)
        super().full_clean()

    def clean(self) -> None:
        if self.errors:
            return
        try:
            with validating():
                self.result = self.model.model_validate(self.whole_payload())
        except Malformed as malformed:
            for path, causes in malformed.faults.items():
                self.add_fault(path.split("."), " ".join(causes))

    def add_fault(self, path: list[str], cause: str) -> None:
        """Attaches a Pydantic error to its form field. If the form lacks the field, adds a labelled non-field error."""
        name = next((part for part in path if part in self.fields), None)
        label = next(
            (self.wording.fields.labels[part] for part in reversed(path) if part in self.wording.fields.labels), None
        )
        self.add_error(name, cause if name else labelled(label, cause))

    def complaint(self) -> str:
        """All the errors in one line, for a form that is not drawn again."""
        return " ".join(
            labelled(name in self.fields and self.fields[name].label, " ".join(map(str, errors)))
            for name, errors in self.errors.items()
        )
