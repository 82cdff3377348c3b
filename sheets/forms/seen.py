"""A form that detects which inputs its user changed, and which were changed by others in the meantime.

It is rendered with a hidden `seen`: a fingerprint of each input, of whatever it `depends_on`, and of its `readers`.
On submission, each input has three values: `seen` (when rendered), `sent` (by the user), and `now` (if it were
rendered again).
"""

import json
from collections.abc import Iterable
from functools import cached_property
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.choices import flatten_choices
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise
from pydantic import TypeAdapter

from campaign.http.problems import validating
from campaign.models import digest
from rules.core.schema import Id
from sheets.forms.fields import tidy
from sheets.forms.rows import RowField

# What a page sends with a form, besides its fields.
GUARDS = {"csrfmiddlewaretoken", "nonce", "seen", "draft", "next", "preview", "only_asks", "other_submit"}
DEPENDS_ON_KEY, READERS_KEY = "", "*"  # the keys in `seen` that are no input's
FINGERPRINTS = TypeAdapter(dict[Id, Id])

Inputs = dict[str, list[str]]


def fingerprint(value: object) -> str:
    return digest(json.dumps(value, sort_keys=True))[:8] if value else ""


def as_sent(values: Iterable[object]) -> list[str]:
    """Normalises what browsers may alter in values: line breaks, whitespace, and the order of checkboxes."""
    texts = (tidy("\n".join(str(value).splitlines())) for value in values if value is not None)
    return sorted(filter(None, texts))


def labels_of(choices: Any) -> dict[str, str]:
    flat: Iterable[tuple[object, object]] = flatten_choices(choices)
    return {str(value): str(label) for value, label in flat}


def inputs_of(name: str, widget: forms.Widget, value: Any) -> Inputs:
    """What a browser sends for a widget that is drawn with this value and left alone."""
    match widget:
        case forms.MultiWidget():
            parts = enumerate(zip(widget.widgets, widget.decompress(value) or [], strict=True))
            return {key: sent for number, part in parts for key, sent in inputs_of(f"{name}_{number}", *part).items()}
        case forms.CheckboxInput():
            return {name: ["on"] if value else []}
        case forms.widgets.ChoiceWidget():
            offered = list(labels_of(widget.choices))
            chosen = [choice for choice in offered if choice in widget.format_value(value)]
            shows_first = isinstance(widget, forms.Select) and not widget.allow_multiple_selected
            return {name: (chosen or offered)[:1] if shows_first else chosen}
    return {name: [widget.format_value(value) or ""]}


def fingerprints(inputs: Inputs) -> dict[str, str]:
    return {name: mark for name, values in inputs.items() if (mark := fingerprint(as_sent(values)))}


class SeenForm(forms.BaseForm):
    data: QueryDict

    edits = False  # its fields open with stored values, which others may be changing too
    moved_on: StrOrPromise = gettext_lazy(
        "The game has moved on since you opened this, so nothing was done. Look it over, and press again."
    )

    no_longer_open: StrOrPromise = gettext_lazy(
        "Nothing was saved, because the marked fields can no longer be changed. Put them back, or cancel."
    )

    def depends_on(self) -> object:
        """Other state that the user relies on. If it has changed, the form is shown again, not carried out."""
        return None

    def readers(self) -> list[str] | None:
        """Who will read the form's text, besides the GMs; None for everybody. It is not sent if they have changed."""
        return None

    @cached_property
    def drawn(self) -> dict[str, Inputs]:
        """Each field's input values, as a freshly opened form would have them."""
        return {
            name: inputs_of(name, field.widget, field.prepare_value(self.get_initial_for_field(field, name)))
            for name, field in self.fields.items()
        }

    @cached_property
    def now(self) -> dict[str, str]:
        inputs = {name: values for field in self.drawn.values() for name, values in field.items()}
        readers = self.readers()
        others = {DEPENDS_ON_KEY: self.depends_on(), READERS_KEY: None if readers is None else ["GM", *readers]}
        return fingerprints(inputs) | {key: mark for key, value in others.items() if (mark := fingerprint(value))}

    @cached_property
    def seen(self) -> dict[str, str]:
        """A hand-written form may omit `seen`, as its URL names the roll or threat. It then counts as current."""
        with validating():
            return FINGERPRINTS.validate_json(self.data.get("seen", "")) if "seen" in self.data else self.now

    @cached_property
    def sent(self) -> dict[str, str]:
        return fingerprints({name: values for name, values in self.data.lists() if name not in GUARDS})

    def guard(self) -> str:
        """The value of the hidden `seen`. A preview keeps the old value, as it does not show the user what changed."""
        return json.dumps(self.seen if "preview" in self.data else self.now, separators=(",", ":"))

    def groups(self) -> Iterable[tuple[str, Inputs]]:
        """The inputs that merge as one, with their first field's name. A list's rows do, as a removal shifts them."""
        found: dict[str, tuple[str, Inputs]] = {}
        for name, field in self.fields.items():
            group = field.list_name if isinstance(field, RowField) else name
            found.setdefault(group, (name, {}))[1].update(self.drawn[name])
        return found.values()

    def touched(self) -> list[str]:
        """The inputs whose submitted values differ from those of a freshly opened form."""
        names = [name for inputs in self.drawn.values() for name in inputs] if self.is_bound else []
        return [name for name in names if self.sent.get(name) != self.now.get(name)]

    @cached_property
    def closed(self) -> list[str]:
        """The inputs that the user changed or ticked, but that the form no longer has."""
        drawn = {name for inputs in self.drawn.values() for name in inputs}
        gone = {*self.sent, *self.seen} - drawn - {DEPENDS_ON_KEY, READERS_KEY}
        changed = {name for name in gone if self.sent.get(name) != self.seen.get(name)}
        ticked = {name for name in gone if self.data.get(name) == "on"}
        return sorted(changed if self.edits else (changed | ticked) & self.sent.keys())

    def full_clean(self) -> None:
        objections = self.objections() if self.is_bound and "preview" not in self.data else []
        super().full_clean()
        for name, message in objections:
            self.add_error(name, forms.ValidationError(message, "stale"))

    @property
    def status(self) -> int:
        """The HTTP status for an invalid form."""
        return 409 if any(self.has_error(name, "stale") for name in self.errors) else 400

    def objections(self) -> list[tuple[str | None, StrOrPromise]]:
        if self.closed:
            return [(None, self.no_longer_open)]
        found: list[tuple[str | None, StrOrPromise]] = list(self.merge()) if self.edits else []
        if self.seen.get(DEPENDS_ON_KEY) != self.now.get(DEPENDS_ON_KEY):
            found.append((None, self.moved_on))
        if self.seen.get(READERS_KEY) != self.now.get(READERS_KEY):
            found.append(
                (None, _("Who reads this has changed since you began, so nothing was sent. Look, and press again."))
            )
        return found

    def merge(self) -> list[tuple[str, str]]:
        """Gives untouched inputs their current values. Returns errors for fields that two people both changed."""
        data, clashes = QueryDict(mutable=True), []
        for name, inputs in self.groups():
            seen, sent, now = ([marks.get(key) for key in inputs] for marks in (self.seen, self.sent, self.now))
            for key, values in inputs.items():
                data.setlist(key, values if sent == seen else self.data.getlist(key))
            if seen not in (sent, now) and sent != now:
                clashes.append((name, self.clash(name)))
        self.data = data  # the fields are cleaned from this
        del self.sent  # clear the cached property, as `data` has changed
        return clashes

    def clash(self, name: str) -> str:
        field, values = self.fields[name], self.drawn[name].get(name)
        if values is None:
            return _("This list has changed meanwhile. Save again to replace it with yours.")
        if isinstance(field, forms.ChoiceField):
            values = [labels_of(field.choices)[value] for value in values]
        elif isinstance(field, forms.BooleanField):
            values = [_("yes") if values else _("no")]
        message = _("This has changed meanwhile. Save again to replace it. It now reads: %(text)s")
        return message % {"text": ", ".join(values) or "—"}
