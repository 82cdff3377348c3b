"""The GM makes rooms, and splits or joins the party."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from django import forms
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from campaign.models import Entry
from rules.common import rooms
from rules.core.rooms import FIRST_ROOM, RoomKind
from rules.core.schema import Json
from rules.core.views import CharacterView, RoomView
from sheets.forms.choices import characters_field, named, names_of, whole_party
from sheets.forms.command import CommandForm, PatchForm

NEW_ROOMS = {
    "private": _("A new private scene"),
    "open": _("A new open scene"),
    "private_talk": _("A new private room for talk"),
    "open_talk": _("A new open room for talk"),
}


def listed(things: Any) -> str:
    return ", ".join(dict.fromkeys(things))


class RoomForm(CommandForm):
    timeless = True

    def members_field(self, label: Any) -> forms.Field:
        choices = [(member.name, member.name) for member in self.reader.members if not member.is_gm]
        return forms.MultipleChoiceField(
            label=label, choices=choices, widget=forms.CheckboxSelectMultiple, required=False
        )


class ArrangeForm(RoomForm):
    """Moves characters to a room, a new one or not, and says beforehand who will then see what."""

    model: type[rooms.AddRoom | rooms.MoveToRoom] = rooms.AddRoom
    names = ("name", "story")
    formatted = ("story",)
    title = _("Split or join the party")
    submit = _("Apply")
    previews = True
    preview_template = "campaign/rooms.html#consequences"
    preview_label = _("Show who will see what")

    def prepare(self) -> None:
        game = self.reader.game
        self.rooms, names = {room.id: room for room in game.rooms}, names_of(game.rooms)
        scenes = [room for room in game.rooms if room.is_scene and room.is_writable]
        # The dead stay behind unless the GM looks for them, on their own room's table.
        movable = self.offered(
            each
            for each in game.characters
            if each.room == self.reader.scene or not (each.npc or each.status == "dead")
        )
        movable.sort(key=lambda each: (each.status == "dead", each.npc, each.room != self.reader.scene))
        choices = [
            (key, f"{name} · {names[each.room]}" if len(scenes) > 1 else name)
            for each, (key, name) in zip(movable, named(movable), strict=True)
        ]
        party = [each.id for each in movable if not each.npc and each.status != "dead"]
        self.fields["characters"] = characters_field(self.reader, choices, [], party)
        self.fields["characters"].required = False
        self.fields["where"] = forms.ChoiceField(
            label=_("Where to"), choices=[*NEW_ROOMS.items(), *((room.id, names[room.id]) for room in scenes)]
        )
        self.fields["members"] = self.members_field(_("Who else reads it"))
        self.fields["name"].label, self.fields["name"].required = _("What the room is called"), False
        self.fields["story"].label = _("Narration, for the room that they come to")
        self.order_fields(["characters", "where", "name", "members"])
        self.initial = {"where": "private"}
        if self.where in self.rooms:
            self.model = rooms.MoveToRoom

    def readers(self) -> None:
        """They follow from what is chosen, and `consequences` names them."""

    def depends_on(self) -> object:
        """All that `consequences` tells of."""
        game = self.reader.game
        return [
            [(room.id, room.private, room.readers) for room in game.rooms],
            {each.id: each.room for each in whole_party(self.reader)},
        ]

    @cached_property
    def where(self) -> str:
        return str(self["where"].value())

    @cached_property
    def movers(self) -> list[CharacterView]:
        ticked = self["characters"].value() or []
        return [each for each in self.reader.game.characters if each.id in ticked and each.room != self.where]

    def target(self) -> RoomView:
        """The room that they go to, as it is now; a new one is empty."""
        if self.where in self.rooms:
            return self.rooms[self.where]
        kind = RoomKind.TALK if self.where.endswith("talk") else RoomKind.SCENE
        name, private = self["name"].value() or "", self.where.startswith("private")
        members = (self["members"].value() or []) if private else []
        return RoomView(id="", name=name, description="", kind=kind, private=private, readers=members)

    def consequences(self) -> Iterator[str]:
        target, party = self.target(), [each for each in self.movers if not each.npc]
        players = [each.player for each in party if each.player and each.player not in self.gms]
        if not target.private:
            yield str(_("Everybody will read the room, and so will the public link."))
            if shown := [each.name for each in self.movers if self.rooms[each.room].private and not each.npc]:
                yield _("These sheets come back into view: %(names)s.") % {"names": listed(shown)}
        else:
            if readers := listed([*target.readers, *players]):
                yield _("The room's readers will be you and %(names)s.") % {"names": readers}
            else:
                yield str(_("Only you will read the room."))
            if target.id and (new := listed(name for name in players if name not in target.readers)):
                yield _("Its past stays hidden from %(names)s.") % {"names": new}
            if party:
                yield _("Of %(names)s, everybody else will see only the name.") % {
                    "names": listed(each.name for each in party)
                }
        for room in dict.fromkeys(each.room for each in self.movers if self.rooms[each.room].private):
            yield from self.on_leaving(self.rooms[room], target)

    def on_leaving(self, room: RoomView, target: RoomView) -> Iterator[str]:
        """What it comes to that some of the movers leave this private room."""
        staying = {
            each.player for each in self.reader.game.characters if each.room == room.id and each not in self.movers
        }
        if gone := listed(name for name in room.readers if name not in staying and name not in room.members):
            yield _("“%(room)s” stays as it is now, with nothing later, for: %(names)s.") % {
                "room": room.name,
                "names": gone,
            }

    @property
    def gms(self) -> set[str]:
        return {member.name for member in self.reader.members if member.is_gm}

    def clean(self) -> None:
        data, target = self.cleaned_data, self.target()
        if self.errors:
            return
        if target.id and not self.movers:
            self.add_error("characters", _("Tick at least one character who is not there yet."))
        elif not target.id and not data["name"]:
            self.add_error("name", _("Give the new room a name."))
        elif not target.is_scene and self.movers:
            self.add_error("characters", _("A room for talk has no characters. Untick them, or choose a scene."))
        super().clean()

    def payload(self) -> Json:
        data, target = self.cleaned_data, self.target()
        payload = {"characters": data["characters"], "story": data["story"]}
        if target.id:
            return payload | {"room": target.id}
        return payload | target.model_dump(include={"name", "kind", "private"}) | {"members": target.readers}

    def destination(self, entry: Entry) -> str:
        target = self.target()
        address = self.reader.address_of(target.id or entry.reply["created"])
        return reverse("table" if target.is_scene else "story", args=[address])


class EditRoomForm(RoomForm, PatchForm):
    model = rooms.EditRoom
    names = ("name", "description", "closed")
    title = _("Edit the room")
    formatted = ("description",)
    tab = "story"

    def prepare(self) -> None:
        room = self.reader.room
        self.fields["name"].label, self.fields["name"].required = _("What the room is called"), True
        if room.private:
            self.fields["members"] = self.members_field(_("Who else reads it"))
            self.fields["members"].help_text = _("One who is added reads it from now on, and not its past.")
        if room.id == FIRST_ROOM:
            del self.fields["closed"]
        super().prepare()

    def current(self) -> Json:
        return self.reader.room.model_dump(include=set(self.fields))

    def payload(self) -> Json:
        return super().payload() | {"room": self.reader.room.id}


class RevealRoomForm(RoomForm):
    model = rooms.RevealRoom
    title = _("Reveal the room")
    submit = _("Reveal it to everybody")
    tab = "story"

    def prepare(self) -> None:
        warning = _(
            "Every member and the public link will read “%(room)s”, with all its past and all that it has found out. "
            "Only its whispers and your own secret lines stay hidden. "
            "This cannot be undone, and nor can any move that was made before it."
        )
        self.intro = warning % {"room": self.reader.room.name}

    def payload(self) -> Json:
        return {"room": self.reader.room.id}


FORMS: dict[str, type[CommandForm]] = {
    "arrange": ArrangeForm,
    "edit_room": EditRoomForm,
    "reveal_room": RevealRoomForm,
}
