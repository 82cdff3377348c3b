"""A list of small records in a form: the existing rows, and some blank ones."""

from collections.abc import Callable, Sequence
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from rules.core.schema import Json

SPARE = 2


class RowWidget(forms.MultiWidget):
    def __init__(self, parts: dict[str, forms.Field]) -> None:
        self.names = list(parts)
        super().__init__([part.widget for part in parts.values()])

    def decompress(self, value: Json | None) -> list[Any]:
        return [(value or {}).get(name) or None for name in self.names]


class RowField(forms.MultiValueField):
    """One row of inputs. The first identifies the row; if it is empty, the row is ignored."""

    def __init__(self, list_name: str, parts: dict[str, forms.Field], **options: Any) -> None:
        self.list_name, self.names = list_name, list(parts)
        for part in parts.values():
            part.widget.attrs |= {"aria-label": part.label, "placeholder": part.label}
        super().__init__(list(parts.values()), widget=RowWidget(parts), required=False, **options)

    def compress(self, data_list: Sequence[Any]) -> Json | None:
        if data_list and data_list[0]:
            return {name: value for name, value in zip(self.names, data_list, strict=True) if value not in (None, "")}
        if any(isinstance(value, int) and value for value in data_list):
            raise forms.ValidationError(_("Fill in the first box of this row, or clear the others."))
        return None


def add_rows(
    form: forms.Form, name: str, label: Any, parts: Callable[[], dict[str, forms.Field]], rows: Sequence[Json] = ()
) -> None:
    for number, row in enumerate([*rows, *[None] * (SPARE if rows else SPARE + 1)]):
        form.fields[f"{name}{number}"] = RowField(name, parts(), label=label, initial=row)


def rows_of(form: forms.Form, name: str) -> list[Json]:
    return [row for key, row in form.cleaned_data.items() if row and key.removeprefix(name).isdigit()]
