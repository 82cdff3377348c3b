"""The rooms, and how far each has been read."""

from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.accounts import access
from campaign.api.base import AS, CampaignEndpoint, ReadingEndpoint, reply
from campaign.api.replies import ERRORS
from campaign.engine import reading
from campaign.engine.reader import Reader
from campaign.log import marks
from rules.core.schema import Id, Model
from rules.core.views import RoomView


class RoomReply(RoomView):
    unread: int = Field(description="Others' posts after the caller's mark.")
    first_unread: str | None = Field(description="The id of the first of them.")


class RoomList(Model):
    results: list[RoomReply]


class Mark(Model):
    event: Id
    unread: bool = Field(default=False, description="Moves the mark back, to just before the event.")


class Receipts(Model):
    event: str | None = Field(description="The room's latest post.")
    read: dict[str, bool] = Field(description="By username, for the others who may read it.")


def rooms_of(reader: Reader) -> dict[str, RoomReply]:
    counts = marks.unread([reader.seat], most=None)[reader.seat.id].posts
    firsts = marks.first_unread_posts(reader.seat)
    return {
        room.id: RoomReply(
            **room.dump(),
            unread=sum(counts[key] for key in room.shows),
            first_unread=next((event for key, event in firsts if key in room.shows), None),
        )
        for room in reader.game.rooms
    }


class Rooms(ReadingEndpoint):
    @extend_schema(
        summary="The rooms that the caller reads or has read, the first room first",
        parameters=[AS],
        responses={200: RoomList} | ERRORS,
    )
    def get(self, request: Request, campaign: str) -> Response:
        return reply(RoomList(results=list(rooms_of(self.reader).values())))


class Read(CampaignEndpoint):
    @extend_schema(summary="Who has read the room's latest post (GM)", responses={200: Receipts} | ERRORS)
    def get(self, request: Request, campaign: str, room: str) -> Response:
        access.require_gm(self.seat)
        if not (posts := self.reader.latest_posts(room, 1)):
            return reply(Receipts(event=None, read={}))
        return reply(Receipts(event=posts[0].id, read=reading.receipts(self.reader, posts[0])))

    @extend_schema(
        summary="Mark the room as read, up to and with an event", request=Mark, responses={200: RoomReply} | ERRORS
    )
    def post(self, request: Request, campaign: str, room: str) -> Response:
        wanted = self.body(Mark)
        reading.mark(self.reader, room, wanted.event, unread=wanted.unread)
        return reply(rooms_of(self.reader)[room])
