"""Accounts, campaigns, members and invites."""

from typing import IO, Literal, cast

from django.db import transaction
from django.http import StreamingHttpResponse
from drf_spectacular.utils import extend_schema
from pydantic import ConfigDict, Field, TypeAdapter
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.accounts import access
from campaign.accounts.time_zones import time_zones
from campaign.api import replies
from campaign.api.base import CampaignEndpoint, Endpoint, reply
from campaign.api.replies import ERRORS, CampaignSummary, InviteReply, Member
from campaign.campaigns import lifecycle, members
from campaign.campaigns.create import create_campaign, create_sample
from campaign.engine.reader import Reader
from campaign.engine.schemas import new_campaign_model
from campaign.games.registry import GAMES
from campaign.http.links import public_link
from campaign.models import Campaign
from campaign.notifications.channels import discord, mail
from campaign.schema.building import derive, tagged_union
from campaign.schema.commands import NewCampaign
from campaign.transfer import exporting, importing
from campaign.transfer.document import Export
from campaign.transfer.parsing import spooled
from campaign.uploads import storing
from rules.core.commands import drop_defaults
from rules.core.refusals import Invalid
from rules.core.schema import Line, Model

NEW_CAMPAIGN = tagged_union([new_campaign_model(system) for system in GAMES], "system")
NEW_CAMPAIGN_READER: TypeAdapter[NewCampaign] = TypeAdapter(NEW_CAMPAIGN)
NewSample = derive("NewSample", Model, system=(Literal[tuple(GAMES)], next(iter(GAMES))))


class Preferences(Model):
    """What is left out stays as it is. An empty language is the client's own, as is an empty zone on the pages."""

    model_config = ConfigDict(json_schema_extra=drop_defaults)

    language: Literal["", "en", "ru"] = ""
    time_zone: Line = ""


class Switches(Model):
    """What is left out stays as it is."""

    model_config = ConfigDict(json_schema_extra=drop_defaults)

    mail: bool = Field(default=False, description="Mail the caller their messages of this campaign.")
    muted: bool = Field(default=False, description="Send the caller nothing of this campaign, by any channel.")
    discord_webhook: Line | None = Field(default=None, description="GM only: its URL, or null to take it away.")
    public: bool = Field(default=False, description="GM only: anybody with `public_url` can watch the game.")
    archived: bool = Field(default=False, description="GM only: it can be read, and not played.")


class Me(Endpoint):
    @extend_schema(summary="The caller's account", responses={200: replies.Account} | ERRORS)
    def get(self, request: Request) -> Response:
        user = self.caller
        return reply(replies.Account(username=user.username, language=user.language, time_zone=user.time_zone))

    @extend_schema(
        summary="Set the language or time zone", request=Preferences, responses={200: replies.Account} | ERRORS
    )
    def patch(self, request: Request) -> Response:
        wanted = self.body(Preferences).given(Preferences)
        if wanted.get("time_zone") and wanted["time_zone"] not in time_zones():
            raise Invalid("unknown_time_zone", field="time_zone")
        for field, value in wanted.items():
            setattr(self.caller, field, value)
        self.caller.save(update_fields=wanted)
        return self.get(request)


class CreatesCampaign(Endpoint):
    def founded(self, campaign: Campaign) -> Response:
        return reply(CampaignSummary.of(self.request, campaign.seats.get(user=self.caller)), 201)


class Campaigns(CreatesCampaign):
    @extend_schema(
        operation_id="campaigns_list", summary="The caller's campaigns", responses={200: replies.CampaignList} | ERRORS
    )
    def get(self, request: Request) -> Response:
        seats = self.caller.seats.select_related("campaign")
        return reply(replies.CampaignList(results=[CampaignSummary.of(request, seat) for seat in seats]))

    @extend_schema(
        summary="Start a campaign, with the caller as its GM",
        request=replies.named("NewCampaign", NEW_CAMPAIGN),
        responses={201: CampaignSummary} | ERRORS,
    )
    def post(self, request: Request) -> Response:
        return self.founded(create_campaign(self.caller, self.tagged_body(NEW_CAMPAIGN_READER)))


class Sample(CreatesCampaign):
    @extend_schema(summary="Open a sample game", request=NewSample, responses={201: CampaignSummary} | ERRORS)
    def post(self, request: Request) -> Response:
        return self.founded(create_sample(self.caller, self.body(NewSample).dump()["system"]))


class OneCampaign(CampaignEndpoint):
    @extend_schema(summary="House rules, notes and members", responses={200: replies.CampaignDetail} | ERRORS)
    def get(self, request: Request, campaign: str) -> Response:
        game = self.seat.campaign
        in_sight = {member.id for member in Reader(self.seat).in_sight}
        seats = [Member.of(seat, in_sight=seat.key in in_sight, for_gm=self.seat.is_gm) for seat in game.seats.taken()]
        public = game.get_public_url() if self.seat.is_gm else None
        details = {"settings": game.house_rules, "notes": game.notes, "members": seats, "mail": self.seat.wants_mail}
        details["vacant_seats"] = (
            [Member.of(seat, for_gm=True) for seat in game.seats.vacant()] if self.seat.is_gm else []
        )
        space = {"used": storing.bytes_used(game), "limit": storing.most_bytes()} if self.seat.is_gm else None
        details |= {"notes_on_invite": game.notes_on_invite, "pictures": space, "muted": self.seat.muted}
        details["discord_webhook"] = bool(game.discord_webhook)
        details["discord_error"] = (game.discord_error or None) if self.seat.is_gm else None
        link = public and public_link(request, public)
        return reply(replies.CampaignDetail.of(request, self.seat, public_url=link, **details))

    @extend_schema(
        summary="Ask for mail, or mute it; publish a read-only link, set a webhook, or archive it (GM)",
        request=Switches,
        responses={200: replies.CampaignDetail} | ERRORS,
    )
    def patch(self, request: Request, campaign: str) -> Response:
        wanted = self.body(Switches).given(Switches)
        with transaction.atomic():
            if "archived" in wanted:
                lifecycle.set_archived(self.caller, campaign, archived=wanted["archived"])
            self.seat = access.locked_seat_of(self.caller, campaign)
            if "public" in wanted:
                members.publish(self.seat, public=wanted["public"])
            if "discord_webhook" in wanted:
                discord.set_webhook(self.seat, wanted["discord_webhook"])
            if "muted" in wanted:
                self.seat.muted = wanted["muted"]
                self.seat.save(update_fields=["muted"])
            if "mail" in wanted:
                mail.subscribe(self.seat, wanted=wanted["mail"])
        return self.get(request, campaign)

    @extend_schema(summary="Delete an archived campaign for good (GM)", responses={204: None} | ERRORS)
    def delete(self, request: Request, campaign: str) -> Response:
        lifecycle.delete(self.caller, campaign)
        return Response(status=204)


class ExportCampaign(CampaignEndpoint):
    costly = True

    @extend_schema(summary="The whole campaign as one document (GM)", responses={200: Export} | ERRORS)
    def get(self, request: Request, campaign: str) -> StreamingHttpResponse:
        return exporting.download(access.require_gm(self.seat).campaign)


class RunningImport(Model):
    name: str = Field(description="Of the campaign.")
    percent: int


class ImportList(Model):
    results: list[RunningImport] = Field(description="One that is still waiting for its turn is not among them.")


class ImportCampaign(CreatesCampaign):
    @extend_schema(summary="The caller's imports that are under way", responses={200: ImportList} | ERRORS)
    def get(self, request: Request) -> Response:
        running = [RunningImport(name=each.name, percent=each.imported) for each in importing.under_way(self.caller)]
        return reply(ImportList(results=running))

    @extend_schema(
        summary="Make a new campaign of an export, with the caller as its GM",
        request=Export,
        responses={201: CampaignSummary} | ERRORS,
    )
    def post(self, request: Request) -> Response:
        # Read as a stream, because `request.body` has the much smaller size limit of a command.
        with spooled(cast(IO[bytes], request)) as file:
            return self.founded(importing.import_campaign(self.caller, file))


class OneMember(CampaignEndpoint):
    @extend_schema(summary="Change a member's role (GM)", request=members.NewRole, responses={200: Member} | ERRORS)
    def patch(self, request: Request, campaign: str, member: str) -> Response:
        access.require_gm(self.seat)
        return reply(
            Member.of(members.change_role(self.caller, campaign, member, self.body(members.NewRole).role), for_gm=True)
        )

    @extend_schema(summary="Leave, or remove a member (GM)", responses={204: None} | ERRORS)
    def delete(self, request: Request, campaign: str, member: str) -> Response:
        members.remove(self.caller, campaign, member)
        return Response(status=204)


class Invites(CampaignEndpoint):
    @extend_schema(summary="The invites that still work (GM)", responses={200: replies.InviteList} | ERRORS)
    def get(self, request: Request, campaign: str) -> Response:
        invites = access.require_gm(self.seat).campaign.invites.live().select_related("seat")
        return reply(replies.InviteList(results=[InviteReply.of(request, invite) for invite in invites]))

    @extend_schema(summary="Make an invite (GM)", request=members.NewInvite, responses={201: InviteReply} | ERRORS)
    def post(self, request: Request, campaign: str) -> Response:
        invite = members.invite(access.require_gm(self.seat), self.body(members.NewInvite))
        return reply(InviteReply.of(request, invite), 201)


class OneInvite(CampaignEndpoint):
    @extend_schema(summary="Revoke an invite (GM)", responses={204: None} | ERRORS)
    def delete(self, request: Request, campaign: str, code: str) -> Response:
        members.revoke(self.seat, code)
        return Response(status=204)


class Accept(Endpoint):
    @extend_schema(summary="Join a campaign", request=members.Acceptance, responses={200: CampaignSummary} | ERRORS)
    def post(self, request: Request, code: str) -> Response:
        seat = members.accept(self.caller, code, give_up_seat=self.body(members.Acceptance).give_up_seat)
        return reply(CampaignSummary.of(request, seat))
