"""Who will read what is typed into a form."""

from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from campaign.engine.reader import Reader
from rules.core.views import RoomView
from sheets.forms.seen import SeenForm


def readers_of(room: RoomView) -> list[str] | None:
    return room.readers if room.private else None


def read_by(names: list[str]) -> str:
    return _("Read by %(names)s and the GM.") % {"names": ", ".join(names)} if names else _("Read by the GM alone.")


class StoryBox(SeenForm, forms.Form):
    """The box on a sheet whose text goes with the next button's command. It guards only who will read that."""

    def __init__(self, reader: Reader, seen: str | None = None) -> None:
        super().__init__(None if seen is None else QueryDict(urlencode({"seen": seen})))
        self.reader = reader

    def readers(self) -> list[str] | None:
        return readers_of(self.reader.find_room(self.reader.scene))
