"""Playing: commands, the state, offers and previews."""

from drf_spectacular.utils import OpenApiParameter, extend_schema
from pydantic import ConfigDict, Field
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api import replies
from campaign.api.base import AS, CampaignEndpoint, ReadingEndpoint, parameters, reply
from campaign.api.replies import ERRORS
from campaign.engine.execute import execute
from campaign.engine.reader import Reader
from campaign.engine.schemas import command_reader, command_union
from campaign.games.registry import GAMES
from campaign.schema.building import any_of
from rules.core.commands import Command
from rules.core.schema import Id, Model

COMMAND = replies.named("Command", any_of(command_union(system) for system in GAMES))
IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    location=OpenApiParameter.HEADER,
    description="The same key and command again get the first reply, and change nothing.",
)


class TakesCommand(CampaignEndpoint):
    def command(self) -> Command:
        return self.tagged_body(command_reader(self.seat.campaign.system_key))


class Commands(TakesCommand):
    @extend_schema(
        summary="Send a command",
        parameters=[IDEMPOTENCY_KEY],
        request=COMMAND,
        responses={201: replies.RECEIPT} | ERRORS,
    )
    def post(self, request: Request, campaign: str) -> Response:
        entry = execute(self.caller, campaign, self.command(), key=request.headers.get("Idempotency-Key", ""))
        events = [replies.EventReply.of(event) for event in self.reader.events_of(entry.key)]
        return reply(replies.Receipt(entry=entry.key, events=events, **entry.reply), 201)


class Preview(TakesCommand):
    @extend_schema(
        summary="The rolls that a command would call for, with their odds; in Svalker, for the GM alone",
        request=COMMAND,
        responses={200: replies.PREVIEW} | ERRORS,
    )
    def post(self, request: Request, campaign: str) -> Response:
        results = [
            foreseen.dump() | {"text": "; ".join(map(str, self.reader.lines_of(foreseen.events)))}
            for foreseen in self.reader.preview(self.command())
        ]
        return Response({"results": results})


class Forecast(TakesCommand):
    @extend_schema(
        summary="How a `start_fight` would go, or a week of days that end with this `end_turn` (GM, Svalker)",
        request=COMMAND,
        responses={200: replies.OUTLOOK} | ERRORS,
    )
    def post(self, request: Request, campaign: str) -> Response:
        return reply(self.reader.look_ahead(self.command()))


class StateQuery(Model):
    model_config = ConfigDict(extra="ignore")

    room: Id | None = Field(default=None, description="Whose fight, map and camp to give; the caller's own by default.")


class State(ReadingEndpoint):
    @extend_schema(
        summary="The game, as the caller may see it",
        parameters=parameters(StateQuery),
        responses={200: replies.STATE} | ERRORS,
    )
    def get(self, request: Request, campaign: str) -> Response:
        return Response(Reader(self.reader.seat, self.query(StateQuery).room).for_the_api())


class Offers(ReadingEndpoint):
    @extend_schema(
        summary="What a character can do now, with the odds", parameters=[AS], responses={200: replies.OFFERS} | ERRORS
    )
    def get(self, request: Request, campaign: str, character: str) -> Response:
        return Response({"results": [offer.dump() for offer in self.reader.offers(character)]})
