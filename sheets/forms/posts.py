"""Writing in the log, and changing what is written."""

from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from campaign.log.events import EventView
from campaign.models import Entry
from campaign.schema import commands
from campaign.schema.posts import Voice
from rules.core.refusals import Forbidden, Missing, Refusal
from rules.core.schema import Json
from sheets.forms.choices import living, named, whole_party
from sheets.forms.command import CommandForm
from sheets.forms.readers import read_by, readers_of


class LogForm(CommandForm):
    announces = False
    tab = "story"

    def destination(self, entry: Entry) -> str | None:
        """If sent from an older part of the story, goes to its end, which shows the new line."""
        return reverse("story", args=[self.reader.address], query={"end": 1}) if "away" in self.query else None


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
    """A post; a whisper if the URL has `to`, and a reply if it has `reply`.

    Those two are not fields, so that they cannot change by accident.
    """

    model = commands.WritePost
    names = formatted = ("text",)

    def prepare(self) -> None:
        reader = self.reader
        self.addressees = list(dict.fromkeys(filter(None, self.query.get("to", "").split(","))))
        self.title, self.submit = self.title_for(self.addressees), self.button()
        self.intro = self.audience()
        speakers = self.offered(living(reader)) if reader.room.is_scene else whole_party(reader)
        voices = named(character for character in speakers if character.mine or reader.seat.is_gm)
        voices.insert(
            0 if reader.seat.is_gm else len(voices), (Voice.OUT_OF_CHARACTER.value, str(_("Out of character")))
        )
        if reader.seat.is_gm:
            voices.insert(0, (Voice.NARRATION.value, str(_("Narration"))))
        self.fields["speaker"] = forms.ChoiceField(label=_("As whom"), choices=voices, required=False)
        awaitable = [(name, name) for name in self.awaitable]
        self.fields["awaits"] = forms.MultipleChoiceField(
            label=_("Await"), choices=awaitable, required=False, widget=forms.CheckboxSelectMultiple
        )
        self.fields["await_all"] = forms.BooleanField(required=False, widget=forms.HiddenInput)  # a second button

    @cached_property
    def awaitable(self) -> list[str]:
        """The GM's players in this room, or a player's GMs, of those who will read the post and are not away."""
        reader = self.reader
        others = [each for each in reader.members if each.plays and not each.away_until and each.id != reader.seat.key]
        if not reader.seat.is_gm:
            return [each.name for each in others if each.is_gm]
        here = {each.player for each in living(reader)}
        wanted = self.addressees or [name for name in self.room_readers() if name in here or not reader.room.is_scene]
        return [each.name for each in others if each.name in wanted and not each.is_gm]

    @cached_property
    def replied_to(self) -> EventView | None:
        """None also if it has been withdrawn or hidden since, and the post then goes without it."""
        with suppress(Missing):
            if (key := self.query.get("reply")) and (event := self.reader.event(key)).takes_replies:
                return event
        return None

    def mentionable(self) -> list[str]:
        readers = [name for name in self.room_readers() if name != self.reader.seat.name]
        return [each.name for each in whole_party(self.reader) if each.player in readers] + readers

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
        return voice | {
            "text": self.cleaned_data["text"],
            "to": self.addressees or None,
            "awaits": self.cleaned_data["awaits"] or (self.awaitable if self.cleaned_data["await_all"] else []),
            "reply_to": self.replied_to and self.replied_to.id,
        }

    def destination(self, entry: Entry) -> str | None:
        """After a whisper, keeps its addressees in the URL, so that the next post is not public by accident."""
        if "away" not in self.query and "reply" not in self.query:
            return None
        whisper = {"to": self.query["to"]} if self.addressees else {}
        return reverse("story", args=[self.reader.address], query={"end": 1, **whisper})


class FreeRollForm(InRoomForm):
    model = commands.FreeRoll
    names = ("dice", "label", "secret")
    title = _("Roll any dice")
    intro: StrOrPromise = _("Everybody sees the roll, unless it is secret.")
    submit = _("Roll it")
    announces = True

    def prepare(self) -> None:
        self.fields["dice"].label = _("Dice")
        self.fields["dice"].help_text = _("Such as 5d6, 2d6 + 1, 4dF, 2d20kh1, or 5d6>=5 to count successes.")
        self.fields["secret"].help_text = "" if self.reader.seat.is_gm else _("Only you and the GM see it.")
        if self.reader.room.private:
            self.intro = read_by(self.reader.room.readers)


class OwnPostForm(LogForm):
    about = ("event",)

    @cached_property
    def post(self) -> EventView:
        event = self.reader.event(self.query.get("event", ""))
        if event.post is None:
            raise Refusal("not_a_post")
        if not event.mine:
            raise Forbidden("not_the_author")
        return event


class EditPostForm(OwnPostForm):
    model = commands.EditPost
    names = formatted = ("text",)
    title = _("Edit the post")
    edits = True

    def prepare(self) -> None:
        self.initial = {"text": self.post.params["text"]}
        self.intro = _("Everybody reads it.") if (readers := self.readers()) is None else read_by(readers)
        self.fields["text"].widget.attrs["rows"] = 8

    def readers(self) -> list[str] | None:
        return self.reader.readers_of(self.query["event"])


class WithdrawPostForm(OwnPostForm):
    model = commands.WithdrawPost
    title = _("Withdraw the post")
    submit = _("Withdraw")

    def prepare(self) -> None:
        warning = _("“%(text)s” will be erased for everybody, and leave a gap. That cannot be undone.")
        self.intro = warning % {"text": self.post.excerpt}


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
            choices=[
                (event.id, f"{event.byline}: {event.excerpt}" if event.post else event.excerpt) for event in events
            ],
            initial=[event.id for event in events],
            widget=forms.CheckboxSelectMultiple,
        )


FORMS: dict[str, type[CommandForm]] = {
    "post": PostForm,
    "free_roll": FreeRollForm,
    "edit_post": EditPostForm,
    "withdraw_post": WithdrawPostForm,
    "retract": RetractForm,
}
