"""Moving between rooms, where the map goes along."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from rules.core.views import RoomView
from sheets.forms import rooms
from sheets.forms.command import CommandForm
from sheets.svalker.forms.choices import game_of


class ArrangeForm(rooms.ArrangeForm):
    def on_leaving(self, room: RoomView, target: RoomView) -> Iterator[str]:
        carriers = [each for each in self.movers if each.room == room.id and not each.npc and each.status != "dead"]
        if carriers and game_of(self.reader).has_map:
            if target.private:
                text = _("The map goes along: the room that they come to will know every square that “%(room)s” knows.")
            else:
                text = _("The map goes along: everybody will know every square that “%(room)s” knows.")
            yield text % {"room": room.name}
        yield from super().on_leaving(room, target)


FORMS: dict[str, type[CommandForm]] = {"arrange": ArrangeForm}
