"""Forms that make a command."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from django.forms import BoundField
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.accounts import access
from campaign.http.problems import problem_of
from campaign.models import Entry
from rules.core.commands import Command, Role
from rules.core.play import GameCommand
from rules.core.refusals import Forbidden, Missing, Refusal
from rules.core.schema import Json
from rules.core.views import CharacterView, Foreseen
from sheets.forms.readers import read_by, readers_of
from sheets.forms.schema import SchemaForm
from sheets.forms.seen import SeenForm
from sheets.visit import Visit

C = TypeVar("C", bound=CharacterView)


def is_met(character: Any) -> bool:
    """Only the GM's view has one that is not."""
    return bool(not character.npc or getattr(character, "met", True))


class Folded(NamedTuple):
    """The fields that are seldom needed, under one heading."""

    title: StrOrPromise
    names: Sequence[str]


class CommandForm(SeenForm, SchemaForm[Any]):
    model: type[Command]
    title: StrOrPromise = ""
    intro: StrOrPromise = ""
    submit: StrOrPromise = _("Save")
    other_submit: StrOrPromise = ""  # the label of a second button, which sends this name
    folded: Folded | None = None
    about: tuple[str, ...] = ()  # the command's fields that come from the form's URL
    gm_only = False  # the form is for the GM, although players may send its command another way
    timeless = False  # stays valid when the turn changes, like a new recipe
    previews = False  # shows the odds of the rolls that it calls for
    preview_template = ""  # the game's own, for odds, by default
    preview_label: StrOrPromise = _("Show the odds")
    announces = True
    formatted: tuple[str, ...] = ()  # the fields that get a toolbar and a preview
    page_template = "campaign/command.html"
    tab = "table"
    blanks: Json = {}  # placeholder values for untyped fields, so that the odds can be previewed
    obstacle = ""  # why there is no preview
    left_out = 0  # how many characters `offered` has left out
    ask_for_all: StrOrPromise = _("Show those not yet met")

    def __init__(self, reader: Visit, query: Mapping[str, Any], data: Any = None) -> None:
        self.reader, self.query = reader, query
        super().__init__(reader.wording, data, auto_id="command-%s")
        self.prepare()
        if "story" in self.fields and not self.fields["story"].help_text and (readers := self.readers()) is not None:
            self.fields["story"].help_text = read_by(readers)

    @classmethod
    def sender(cls) -> Role:
        return Role.GM if cls.gm_only else cls.model.sender

    def prepare(self) -> None:
        """Fits the fields to the game as it is now."""

    def depends_on(self) -> object:
        is_move = issubclass(self.model, GameCommand) and not (self.edits or self.timeless)
        return [self.reader.game.turn, self.reader.round] if is_move else None

    def readers(self) -> list[str] | None:
        return readers_of(self.reader.find_room(self.reader.scene)) if "story" in self.fields else None

    @property
    def idle(self) -> bool:
        """Whether the form was sent with no changes, so that there is no command to run."""
        return self.edits and not self.touched()

    @cached_property
    def character(self) -> Any:
        """The character that the URL names."""
        if (character := self.reader.game.character(self.query.get("character", ""))) is None:
            raise Missing("character")
        return character

    def offered(self, characters: Iterable[C], is_likely: Callable[[Any], bool] | None = None) -> list[C]:
        """The party and those whom it has met, or the likely ones; everybody if the URL has `all`."""
        everyone, named = list(characters), self.query.get("character")
        if self.query.get("all"):
            return everyone
        kept = [each for each in everyone if each.id == named or (is_likely or is_met)(each)]
        self.left_out = len(everyone) - len(kept)
        return kept

    def folded_fields(self) -> list[BoundField]:
        return [self[name] for name in self.folded.names] if self.folded else []

    def is_unfolded(self) -> bool:
        return any(field.errors or field.name in self.touched() for field in self.folded_fields())

    def require_own_character(self) -> None:
        access.require_in_play(self.reader.campaign)
        if not self.reader.runs(self.character):
            raise Forbidden("not_yours")

    @property
    def heading(self) -> StrOrPromise:
        """For templates, where `form.title` would be the field of that name if there is one."""
        return self.title

    @property
    def subject(self) -> str:
        return str(self.character.listed_as) if "character" in self.about else ""

    def payload(self) -> Json:
        return super().payload() | {name: self.query.get(name, "") for name in self.about}

    def whole_payload(self) -> Json:
        """A command that takes a room is for the one in view, unless the form says otherwise."""
        return ({"room": self.reader.scene} if "room" in self.model.model_fields else {}) | self.payload()

    def destination(self, entry: Entry) -> str | None:
        """The URL to go to afterwards, or None to go back."""
        return None

    @cached_property
    def foreseen(self) -> Sequence[Foreseen]:
        form = self
        if self.blanks or not self.is_bound:
            values = {field.name: field.value() for field in self}
            form = type(self)(self.reader, self.query, values | self.blanks | {"preview": True})
        try:
            return self.reader.preview(form.result) if form.is_valid() else []
        except Refusal as refusal:
            self.obstacle = problem_of(refusal, self.wording).message
            return []


class PatchForm(CommandForm):
    """For a command that leaves alone the fields that it is not given."""

    edits = True

    def current(self) -> Json:
        """The values as they are now, in the shape that `edited` gives them."""
        raise NotImplementedError

    def edited(self) -> Json:
        return self.values_for(self.model)

    def prepare(self) -> None:
        self.initial = {**self.initial, **self.current()}

    def changes(self) -> Json:
        # Cleaning normalises text, so an untouched field could look changed. Compare only the touched ones.
        current, untouched = self.current(), self.fields.keys() - self.touched()
        edited = {name: value for name, value in self.edited().items() if name not in untouched}
        return {name: value for name, value in edited.items() if name not in current or value != current[name]}

    @property
    def idle(self) -> bool:
        return not self.changes()

    def payload(self) -> Json:
        return self.changes() | {name: self.query.get(name, "") for name in self.about}
