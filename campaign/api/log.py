"""The log, and what is derived from it: text for a forum, the chronicle, and the charts' data."""

from django.http import HttpResponseBase
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from campaign.api import replies
from campaign.api.base import AS, ReadingEndpoint, parameters, reply
from campaign.api.replies import ERRORS
from campaign.copies import chronicle
from campaign.copies.forum import CopyQuery, copy
from campaign.engine import statistics
from campaign.http.links import public_link
from campaign.log.filters import LogQuery
from rules.core.schema import Model
from rules.core.state import Health


class Copied(Model):
    text: str = Field(description="Empty if nothing of it is public.")


class ChronicleQuery(Model):
    secrets: bool = Field(default=False, description="With all that the caller can see, and not only what is public.")


class HealthAtTurn(Model):
    turn: int
    values: Health = Field(description="By what is measured: what is left of it, and its maximum.")


class HealthHistory(Model):
    results: list[HealthAtTurn]


class Tally(Model):
    player: str | None = Field(description="Null for all that the GM runs.")
    faces: dict[str, int] = Field(description="How many times each has come up.")


class Tallies(Model):
    results: list[Tally]


class Log(ReadingEndpoint):
    @extend_schema(
        summary="The log, newest first by default",
        parameters=parameters(LogQuery),
        responses={200: replies.LogReply} | ERRORS,
    )
    def get(self, request: Request, campaign: str) -> Response:
        page = self.reader.log(query := self.query(LogQuery))
        here = public_link(request, request.get_full_path())
        following = replace_query_param(here, "cursor", page.next_cursor) if page.next_cursor else None
        sheets = [character.id for character in self.reader.sheets_with(query.q)] if query.q else []
        articles = [article.id for article in self.reader.articles.having(query.q)] if query.q else []
        events = [replies.LogEvent.of(event) for event in self.reader.dressed(page.events)]
        return reply(replies.LogReply(results=events, next=following, sheets=sheets, articles=articles))


class Copy(ReadingEndpoint):
    @extend_schema(
        summary="An event, a command, a turn or a sheet, as text for a forum",
        parameters=parameters(CopyQuery),
        responses={200: Copied} | ERRORS,
    )
    def get(self, request: Request, campaign: str) -> Response:
        return reply(Copied(text=copy(self.reader, self.query(CopyQuery))))


class Chronicle(ReadingEndpoint):
    costly = True

    @extend_schema(
        summary="The whole log as one page",
        parameters=parameters(ChronicleQuery),
        responses={(200, "text/html"): OpenApiTypes.STR} | ERRORS,
    )
    def get(self, request: Request, campaign: str) -> HttpResponseBase:
        return chronicle.download(self.reader, secrets=self.query(ChronicleQuery).secrets)


class CharacterHealth(ReadingEndpoint):
    @extend_schema(
        summary="A party member's health, turn by turn", parameters=[AS], responses={200: HealthHistory} | ERRORS
    )
    def get(self, request: Request, campaign: str, character: str) -> Response:
        history = statistics.health_of(self.reader, character)
        return reply(HealthHistory(results=[HealthAtTurn(turn=turn, values=values) for turn, values in history]))


class DiceTallies(ReadingEndpoint):
    @extend_schema(
        summary="The faces that each player's dice have shown", parameters=[AS], responses={200: Tallies} | ERRORS
    )
    def get(self, request: Request, campaign: str) -> Response:
        faces = self.seat.campaign.system.faces
        tallies = [
            Tally(player=player, faces={str(face): tally[face] for face in faces})
            for player, tally in statistics.dice(self.reader).items()
        ]
        return reply(Tallies(results=tallies))
