"""Rooms in words: their events and their refusals."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from campaign.wording.lines import Phrase
from rules.core.events import HEALTH
from rules.core.rooms import RoomKind
from rules.core.schema import Json

# Of the two rooms that a campaign starts with, until the GM renames them.
FIRST_NAMES = {RoomKind.SCENE: gettext_lazy("Main scene"), RoomKind.TALK: gettext_lazy("Table talk")}


def add_room(params: Json) -> str:
    return (_("A new private room: %(title)s") if params["private"] else _("A new room: %(title)s")) % params


def edit_room(params: Json) -> str:
    return _("The room is now called “%(title)s”") % params if params["title"] else _("The GM edits the room")


def room_member(params: Json) -> str:
    return (
        _("%(member)s is invited to this room") if params["reads"] else _("%(member)s is invited no longer")
    ) % params


EVENTS: dict[str, Phrase] = {
    "add_room": add_room,
    "edit_room": edit_room,
    "room_member": room_member,
    "close_room": lambda params: _("The GM closes the room") if params["closed"] else _("The GM opens the room again"),
    "reveal_room": gettext_lazy("The GM reveals the room “%(title)s” to everybody"),
    "leaves_room": gettext_lazy("%(name)s leaves"),
    "enters_room": gettext_lazy("%(name)s arrives"),
    HEALTH: gettext_lazy("The party's health is noted"),
}

REFUSALS: dict[str, Phrase] = {
    "not_found.room": gettext_lazy("There is no such room."),
    "other_room": gettext_lazy("%(name)s is in another room."),
    "which_room": gettext_lazy("There are fights in several rooms. Say which room is meant."),
    "not_a_scene": gettext_lazy("That room is for talk, and has no characters."),
    "not_in_room": gettext_lazy("%(name)s does not read this room, so a whisper here cannot reach them."),
    "read_only.closed": gettext_lazy("That room is closed: it can only be read."),
    "read_only.left": gettext_lazy("You are no longer in that room. You can read what happened while you were."),
    "open_room": gettext_lazy("That room is open to everybody already."),
    "open_room.members": gettext_lazy("Everybody reads an open room. Only a private one has readers of its own."),
    "cannot_close.first": gettext_lazy("The first room cannot be closed."),
    "cannot_close.occupied": gettext_lazy("Move the living out of the room first: %(names)s."),
    "already_there.room": gettext_lazy("They are all in that room already."),
    "busy.move": gettext_lazy("%(name)s cannot leave during a fight, or while a roll or an attack waits."),
    "forbidden.private_room": gettext_lazy("That would let somebody into a private room, so only the GM can do it."),
    "too_many.rooms": gettext_lazy("A campaign can have at most %(most)s rooms."),
}
