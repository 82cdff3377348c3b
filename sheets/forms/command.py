"""Forms that make a command."""

import json
from collections.abc import Mapping, Sequence
from copy import copy
from functools import cached_property
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign import access
from campaign.models import Entry, digest
from campaign.problems import problem_of
from campaign.read import Reader
from rules.commands import Command, Role
from rules.refusals import Forbidden, Missing, Refusal
from rules.schema import Json
from rules.views import Foreseen
from sheets.forms.fields import Words
from sheets.forms.schema import SchemaForm


class CommandForm(SchemaForm[Any]):
    model: type[Command]
    title: StrOrPromise = ""
    intro: StrOrPromise = ""
    submit: StrOrPromise = _("Save")
    about: tuple[str, ...] = ()  # the command's fields that come from the form's URL
    gm_only = False  # players send the same command another way
    idle = False  # it was sent with nothing to do
    previews = False  # shows the odds of the rolls that it calls for
    announces = True
    rewrites = False  # it opens with texts that somebody else may be rewriting too
    shows_markdown = False  # its `text` can be previewed
    page_template = "command.html"
    tab = "table"
    blanks: Json = {}  # stand-ins for what is yet to be typed, so that the odds can come first
    obstacle = ""  # why there is no preview

    def __init__(self, reader: Reader, query: Mapping[str, Any], data: Any = None) -> None:
        self.reader, self.query = reader, query
        super().__init__(reader.wording, data, auto_id="command-%s")
        self.prepare()
        if self.rewrites and (texts := self.texts()):
            seen = " ".join(map(fingerprint, texts.items()))
            self.fields["texts_seen"] = forms.CharField(widget=forms.HiddenInput, initial=seen, required=False)

    @classmethod
    def sender(cls) -> Role:
        return Role.GM if cls.gm_only else cls.model.sender

    def prepare(self) -> None:
        """Fits the fields to the game as it is now."""

    def texts(self) -> Json:
        """As they are saved now."""
        fields = {name: field for name, field in self.fields.items() if isinstance(field, Words)}
        return {name: field.to_python(self.get_initial_for_field(field, name)) for name, field in fields.items()}

    def clean(self) -> None:
        if seen := self.cleaned_data.get("texts_seen", "").split():
            self.protect_theirs(seen)
        super().clean()

    def protect_theirs(self, seen: list[str]) -> None:
        """Shows a text that has changed since the form was drawn. Sending the form again then replaces it."""
        for name, theirs in self.texts().items():
            mine = self.cleaned_data.get(name, theirs)
            left_alone = isinstance(self, PatchForm) and fingerprint((name, mine)) in seen
            if mine != theirs and fingerprint((name, theirs)) not in seen and not left_alone:
                message = _(
                    "Somebody else has changed this meanwhile. Save again to replace theirs, which reads:\n\n%(text)s"
                )
                text = self.fields[name].prepare_value(theirs) or "—"
                self.add_error(name, forms.ValidationError(message, "stale", {"text": text}))
                seen.append(fingerprint((name, theirs)))
        self.data = copy(self.data)
        self.data["texts_seen"] = " ".join(seen)  # type: ignore[index]

    @cached_property
    def character(self) -> Any:
        """The one that the URL names."""
        if (character := self.reader.game.character(self.query.get("character", ""))) is None:
            raise Missing("character")
        return character

    def require_own_character(self) -> None:
        access.require_in_play(self.reader.campaign)
        if not self.reader.runs(self.character):
            raise Forbidden("not_yours")

    @property
    def subject(self) -> str:
        return str(self.character.name) if "character" in self.about else ""

    def payload(self) -> Json:
        return super().payload() | {name: self.query.get(name, "") for name in self.about}

    def destination(self, entry: Entry) -> str | None:
        """Where to go afterwards, if not back."""
        return None

    @cached_property
    def foreseen(self) -> Sequence[Foreseen]:
        form = self
        if self.blanks or not self.is_bound:
            form = type(self)(self.reader, self.query, {field.name: field.value() for field in self} | self.blanks)
        try:
            return self.reader.preview(form.result) if form.is_valid() else []
        except Refusal as refusal:
            self.obstacle = problem_of(refusal, self.wording).message
            return []


class PatchForm(CommandForm):
    """Sends only what was edited, so that a form left open does not put back what has changed meanwhile."""

    rewrites = True

    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def current(self) -> Json:
        """The values as they are now, in the shape that `edited` gives them."""
        raise NotImplementedError

    def edited(self) -> Json:
        return self.values_for(self.model)

    def prepare(self) -> None:
        current = self.current()
        self.initial = {**self.initial, **current, "shown": " ".join(map(fingerprint, current.items()))}

    def payload(self) -> Json:
        shown = self.cleaned_data["shown"].split()
        changes = {name: value for name, value in self.edited().items() if fingerprint((name, value)) not in shown}
        self.idle = not changes
        return changes | {name: self.query.get(name, "") for name in self.about}


def fingerprint(field: tuple[str, object]) -> str:
    return digest(json.dumps(field, sort_keys=True))[:8]
