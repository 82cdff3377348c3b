"""Writing in the log, and changing what is written."""

from functools import cached_property
from typing import NamedTuple
from urllib.parse import urlencode

from django import forms
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.models import Entry
from campaign.schema import commands
from campaign.schema.posts import PostPayload, Voice
from rules.core.refusals import Forbidden, Missing, Refusal
from rules.core.schema import Json
from sheets.forms.choices import living, named, whole_party
from sheets.forms.command import CommandForm
from sheets.forms.readers import read_by, readers_of

MARKDOWN = _("Markdown works: *italic*, **bold**, > quote, - list.")


class LogForm(CommandForm):
    announces = False
    tab = "log"

    def destination(self, entry: Entry) -> str | None:
        """If sent from a filtered or older page of the log, goes to the newest page, which shows the new line."""
        return reverse("log", args=[self.reader.address]) if "away" in self.query else None


class OtherWhisper(NamedTuple):
    member: str
    to: str
    title: str


class InRoomForm(LogForm):
    """Writes in the room in view, and only for the readers that its sender saw."""

    def readers(self) -> list[str] | None:
        return readers_of(self.reader.room)

    def whole_payload(self) -> Json:
        return self.payload() | {"room": self.reader.room.id}


class PostForm(InRoomForm):
    """A post, or a whisper if the URL has `to`. The addressees are not a field, so they cannot change by accident."""

    model = commands.WritePost
    names = ("text",)
    shows_markdown = True

    def prepare(self) -> None:
        reader = self.reader
        self.addressees = list(dict.fromkeys(filter(None, self.query.get("to", "").split(","))))
        self.title, self.submit = self.title_for(self.addressees), self.button()
        self.intro = self.audience()
        speakers = living(reader) if reader.room.is_scene else whole_party(reader)
        voices = named(character for character in speakers if character.mine or reader.seat.is_gm)
        voices.insert(
            0 if reader.seat.is_gm else len(voices), (Voice.OUT_OF_CHARACTER.value, str(_("Out of character")))
        )
        if reader.seat.is_gm:
            voices.insert(0, (Voice.NARRATION.value, str(_("Narration"))))
        self.fields["text"].help_text = MARKDOWN
        self.fields["speaker"] = forms.ChoiceField(label=_("As whom"), choices=voices, required=False)

    @staticmethod
    def title_for(addressees: list[str]) -> str:
        return _("Whisper to %(names)s") % {"names": ", ".join(addressees)} if addressees else str(_("Write a post"))

    def button(self) -> str:
        """The submit button's label, which says who will read the post."""
        if not self.addressees:
            return str(_("Post for this room") if self.reader.room.private else _("Post for everybody"))
        gms = {member.name for member in self.reader.members if member.is_gm} - {self.reader.seat.name}
        if gms - set(self.addressees):
            return _("Whisper to %(names)s and the GM") % {"names": ", ".join(self.addressees)}
        return self.title_for(self.addressees)

    def audience(self) -> str:
        return read_by(self.reader.room.readers) if self.reader.room.private and not self.addressees else ""

    def other_whisper(self, name: str) -> OtherWhisper:
        """The same whisper, with this member added or removed."""
        names = [each for each in self.addressees if each != name] + [name] * (name not in self.addressees)
        return OtherWhisper(name, ",".join(names), self.title_for(names))

    @cached_property
    def wider(self) -> list[OtherWhisper]:
        present = {self.reader.seat.name, *self.addressees}
        return [self.other_whisper(name) for name in self.room_readers() if name not in present]

    def room_readers(self) -> list[str]:
        room = self.reader.room
        return [
            each.name for each in self.reader.members if each.is_gm or not room.private or each.name in room.readers
        ]

    def narrower(self) -> list[OtherWhisper]:
        """The whispers with one addressee fewer. The last cannot be removed, as that would make the post public."""
        return [self.other_whisper(name) for name in self.addressees] if len(self.addressees) > 1 else []

    def absent(self) -> list[str]:
        return [name for name in self.addressees if name not in self.room_readers()]

    def payload(self) -> Json:
        speaker = self.cleaned_data["speaker"] or Voice.OUT_OF_CHARACTER
        voice = {"voice": speaker} if speaker in list(Voice) else {"character": speaker}
        return {"text": self.cleaned_data["text"], "to": self.addressees or None, **voice}

    def destination(self, entry: Entry) -> str | None:
        """After a whisper, keeps its addressees in the URL, so that the next post is not public by accident."""
        log = super().destination(entry)
        return f"{log}?{urlencode({'to': self.query['to']})}" if log and self.addressees else log


class FreeRollForm(InRoomForm):
    model = commands.FreeRoll
    names = ("dice", "label", "secret")
    title = _("Roll any dice")
    intro: StrOrPromise = _("Everybody sees the roll.")
    submit = _("Roll it")
    announces = True

    def prepare(self) -> None:
        self.fields["dice"].label, self.fields["dice"].help_text = _("Dice"), _("Such as 5d6, d3, 2d6 + 1 or 4dF.")
        if self.reader.seat.is_gm:
            self.intro = _("Everybody sees the roll, unless it is secret.")
        else:
            del self.fields["secret"]
        if self.reader.room.private:
            self.intro = read_by(self.reader.room.readers)


class OwnPostForm(LogForm):
    about = ("event",)

    @cached_property
    def post(self) -> PostPayload:
        event = self.reader.event(self.query.get("event", ""))
        if event.post is None:
            raise Refusal("not_a_post")
        if not event.mine:
            raise Forbidden("not_the_author")
        return event.post


class EditPostForm(OwnPostForm):
    model = commands.EditPost
    names = ("text",)
    title = _("Edit the post")
    edits = True
    shows_markdown = True

    def prepare(self) -> None:
        self.initial = {"text": self.post.text}
        self.intro = _("Everybody reads it.") if (readers := self.readers()) is None else read_by(readers)
        self.fields["text"].help_text = MARKDOWN
        self.fields["text"].widget.attrs["rows"] = 8

    def readers(self) -> list[str] | None:
        return self.reader.readers_of(self.query["event"])


class WithdrawPostForm(OwnPostForm):
    model = commands.WithdrawPost
    title = _("Withdraw the post")
    submit = _("Withdraw")

    def prepare(self) -> None:
        warning = _("“%(text)s” will be erased for everybody, and leave a gap. That cannot be undone.")
        self.intro = warning % {"text": Truncator(self.post.text).chars(80)}


class RetractForm(LogForm):
    model = commands.Retract
    title = submit = _("Retract")
    intro = _("The players will see a gap in its place, and you can put it back. The game itself does not change.")

    def prepare(self) -> None:
        events = [event for event in self.reader.events_of(self.query.get("entry", "")) if not event.gm_only]
        if not events:
            raise Missing("entry")
        self.fields["events"] = forms.MultipleChoiceField(
            label=_("Events"),
            choices=[(event.id, Truncator(str(event.line)).chars(140)) for event in events],
            initial=[event.id for event in events],
            widget=forms.CheckboxSelectMultiple,
        )


class NotesForm(LogForm):
    model = commands.PinNotes
    names = ("text",)
    title = _("Campaign notes")
    intro = _("Pinned above the log for every member: the setting, the table's agreements, what is known so far.")
    announces = edits = shows_markdown = True

    def prepare(self) -> None:
        self.initial = {"text": self.reader.campaign.notes}
        self.fields["text"].required, self.fields["text"].help_text = False, MARKDOWN
        self.fields["text"].widget.attrs["rows"] = 12


FORMS: dict[str, type[CommandForm]] = {
    "post": PostForm,
    "free_roll": FreeRollForm,
    "edit_post": EditPostForm,
    "withdraw_post": WithdrawPostForm,
    "retract": RetractForm,
    "pin_notes": NotesForm,
}
