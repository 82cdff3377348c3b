"""Fields that take what people type."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))
MINUSES = dict.fromkeys(map(ord, "−–—‑"), "-")

# These replace Django's messages, which are too technical.
PLAIN_ERRORS = {
    "invalid_choice": _("What you chose is no longer on offer. Choose again."),
    "min_value": _("It must be %(limit_value)s or more."),
    "max_value": _("It must be %(limit_value)s or less."),
    "max_length": _("It is too long: the limit is %(limit_value)s, and this has %(show_value)s."),
}


def word_errors(field: forms.Field) -> None:
    field.error_messages |= PLAIN_ERRORS
    for part in getattr(field, "fields", ()):
        word_errors(part)


def tidy(text: str) -> str:
    return text.translate(INVISIBLE).strip()


class Number(forms.IntegerField):
    """Takes `+2` and `−1` too, which a browser's number box would silently drop."""

    widget = forms.TextInput
    default_error_messages = {"invalid": _("It must be a whole number.")}

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # A phone's number pad may have no minus.
        unsigned = self.min_value is not None and not callable(self.min_value) and self.min_value >= 0
        return {"class": "number", "autocomplete": "off"} | ({"inputmode": "numeric"} if unsigned else {})

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = re.sub(r"^([+-])\s+", r"\1", tidy(value).translate(MINUSES))
        return super().to_python(value)


class Words(forms.CharField):
    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # With `maxlength`, a browser would cut a pasted text short and say nothing.
        return {}

    def to_python(self, value: Any) -> str | None:
        return super().to_python(tidy(value).replace("\r\n", "\n") if isinstance(value, str) else value)


class Lines(Words):
    """A list of phrases, one to a line."""

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        lines = (" ".join(line.split()) for line in (super().to_python(self.prepare_value(value)) or "").splitlines())
        return [line for line in lines if line]


class Numbers(forms.Field):
    """A short list of whole numbers, with anything usual between them."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def to_python(self, value: Any) -> list[int | None]:
        return [
            Number().to_python(part) for part in re.findall(r"[^\s,;/\[\]]+", tidy(self.prepare_value(value) or ""))
        ]
