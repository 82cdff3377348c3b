"""Fields that take what people type."""

import re
from typing import Any

from django import forms

INVISIBLE = dict.fromkeys(map(ord, "\ufeff\u200b"))
MINUSES = dict.fromkeys(map(ord, "−–—‑"), "-")


def tidy(text: str) -> str:
    return text.translate(INVISIBLE).strip()


class Number(forms.IntegerField):
    """Takes `+2` and `−1` too, which a browser's number box would silently drop."""

    widget = forms.TextInput

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # A phone's number pad may have no minus.
        unsigned = self.min_value is not None and not callable(self.min_value) and self.min_value >= 0
        return {"class": "number", "autocomplete": "off"} | ({"inputmode": "numeric"} if unsigned else {})

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str):
            value = re.sub(r"^([+-])\s+", r"\1", tidy(value).translate(MINUSES))
        return super().to_python(value)


class Words(forms.CharField):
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
