"""A reader, and the address that it came by."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from django.urls import reverse

from campaign.engine.embeds import Embeds
from campaign.engine.reader import Reader
from campaign.log.events import EventView
from campaign.models import Membership
from rules.core.rooms import FIRST_ROOM

AS, IN = "-as-", "-in-"


def portrait_url(address: str, upload: str) -> str:
    return reverse("upload", args=[address, upload], query={"small": 1})


class Visit(Reader):
    """A `Reader` for one request.

    An *address* is the URL's campaign part: an id, a public code or `ID-as-SEAT`, and perhaps `-in-ROOM`. Links use
    `address`, and so stay in the room in view.
    """

    def __init__(self, seat: Membership, plain_address: str, own_seat: Membership | None, room: str | None) -> None:
        super().__init__(seat, room)
        self.plain_address, self.own_seat = plain_address, own_seat
        self.has_seat = own_seat is not None
        self.only_looks = own_seat is not seat

    @cached_property
    def address(self) -> str:
        return self.address_of(self.room.id)

    @cached_property
    def embeds(self) -> Embeds:
        return Embeds(self.articles, self.linkable_characters, self.plain_address, "upload")

    def _views_of(self, rows: Iterable[Sequence[Any]]) -> list[EventView]:
        return self.dressed(super()._views_of(rows))

    def address_of(self, room: str) -> str:
        return self.plain_address if room == FIRST_ROOM == self.home else f"{self.plain_address}{IN}{room}"

    def turn_to(self, room: str | None) -> None:
        """Takes another room in view; with None, that of the seat's own character. Call it before anything is read."""
        self._room = room
