"""The shapes of the API's replies that do not come from a game system."""

from datetime import date, datetime
from typing import Any, Self, get_args

from django.http import HttpRequest
from pydantic import BaseModel, Field, RootModel, create_model

from campaign.games.registry import GAMES
from campaign.http.links import public_link
from campaign.http.problems import Problem
from campaign.log.events import EventView
from campaign.models import Invite, Membership
from campaign.schema.building import any_of, derive
from campaign.schema.posts import AwaitedPost
from rules.core.commands import Role
from rules.core.schema import Json, Model
from rules.core.views import Elsewhere, GameView

ERRORS = dict.fromkeys((400, 401, 403, 404, 409, 413, 422, 429, 503), Problem)


def listing(name: str, item: Any) -> type[Model]:
    return derive(name, Model, results=(list[item], ...))


def named(name: str, annotation: Any) -> type[BaseModel]:
    """drf-spectacular documents models only, so a union or a list needs to be wrapped in one."""
    return create_model(name, __base__=RootModel[annotation])


def of_any_system(part: str) -> Any:
    return any_of(getattr(game.system.replies, part) for game in GAMES.values())


def whole_state(view: type[GameView]) -> type[GameView]:
    """The API lists those who are elsewhere among the characters, and adds what is no part of the rules."""
    (present,) = get_args(view.model_fields["characters"].annotation)
    return derive(
        view.__name__,
        view,
        characters=(list[present | Elsewhere], ...),  # type: ignore[valid-type]
        awaited_posts=(list[AwaitedPost], ...),
        deadline=(datetime | None, ...),
    )


class Account(Model):
    username: str
    language: str
    time_zone: str


class Member(Model):
    id: str
    username: str
    role: Role
    done_with: int | None = Field(
        description="The last turn in which they said that they were done; null if elsewhere."
    )
    away_until: date | None = Field(description="The day on which they are back, while they are away.")
    last_seen: datetime | None = Field(description="To within a few minutes. For the GM alone.")

    @classmethod
    def of(cls, seat: Membership, *, in_sight: bool = True, for_gm: bool) -> Self:
        return cls(
            id=seat.key,
            username=seat.name,
            role=Role(seat.role),
            done_with=seat.done_with if in_sight else None,
            away_until=seat.back_on,
            last_seen=seat.last_seen if for_gm else None,
        )


class CampaignSummary(Model):
    id: str
    url: str
    name: str
    system: str
    language: str
    role: Role = Field(description="The caller's.")
    archived: bool

    @classmethod
    def of(cls, request: HttpRequest, seat: Membership, **more: Any) -> Self:
        campaign = seat.campaign
        return cls(
            id=campaign.id,
            url=public_link(request, campaign.get_absolute_url()),
            name=campaign.name,
            system=campaign.system_key,
            language=campaign.language,
            role=Role(seat.role),
            archived=campaign.archived,
            **more,
        )


class PictureSpace(Model):
    used: int = Field(description="In bytes.")
    limit: int


class CampaignDetail(CampaignSummary):
    settings: Json
    notes: str
    notes_on_invite: bool
    pictures: PictureSpace | None = Field(description="For the GM alone.")
    members: list[Member]
    vacant_seats: list[Member] = Field(description="Of those who left, or have yet to come back. For the GM alone.")
    mail: bool = Field(description="The caller's messages of it are mailed to them.")
    muted: bool
    discord_webhook: bool = Field(description="Whether one is set.")
    discord_error: str | None = Field(description="The last, or why it was switched off. For the GM alone.")
    public_url: str | None = Field(description="The read-only link, if there is one. For the GM alone.")


class CampaignList(Model):
    results: list[CampaignSummary]


class InviteReply(Model):
    code: str
    url: str
    role: Role
    expires: datetime
    seat: str | None

    @classmethod
    def of(cls, request: HttpRequest, invite: Invite) -> Self:
        url = public_link(request, invite.get_absolute_url())
        return cls(
            code=invite.code,
            url=url,
            role=Role(invite.role),
            expires=invite.expires,
            seat=invite.seat and invite.seat.key,
        )


class InviteList(Model):
    results: list[InviteReply]


class EventReply(Model):
    id: str
    entry: str
    code: str
    turn: int
    character: str | None
    room: str | None = Field(description="Null for what concerns the whole campaign.")
    time: datetime
    author: str
    gm_only: bool
    params: Json = Field(description="The facts behind `text`; they differ by `code`.")
    text: str

    @classmethod
    def of(cls, event: EventView) -> Self:
        fields = {name: getattr(event, name) for name in cls.model_fields if name != "text"}
        return cls(**fields | ({"html": event.shown_html} if "html" in fields else {}), text=str(event.line))


class LogEvent(EventReply):
    undone: bool
    retracted: bool = Field(description="All but the GM get the code `retracted`, and nothing of what it was.")
    html: str | None = Field(description="Of a post: its text, rendered and sanitised.")
    edited: datetime | None
    reply_to: str | None = Field(description="The event that a post answers, if the caller may read that.")


class LogReply(Model):
    results: list[LogEvent]
    next: str | None
    sheets: list[str] = Field(description="The characters whose sheets have the words of `q`.")
    articles: list[str] = Field(description="Likewise, the articles.")


class Receipt(Model):
    entry: str
    events: list[EventReply]
    created: str | None = None
    roll: Json | None = None


# Versions of these replies with each game's own types filled in, used only for the OpenAPI schema.
RECEIPT = derive("CommandReceipt", Receipt, roll=(of_any_system("roll") | None, None))
STATE = named("State", any_of(whole_state(game.system.replies.view) for game in GAMES.values()))
OFFERS = listing("Offers", of_any_system("offer"))
OUTLOOK = named("Outlook", any_of(each for game in GAMES.values() for each in game.system.replies.outlooks))
PREVIEW = listing(
    "Preview",
    any_of(
        derive(f"{key.title()}Foreseen", game.system.replies.foreseen, text=(str, ...)) for key, game in GAMES.items()
    ),
)
