"""The caller's own unsent texts."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.accounts import drafts
from campaign.api.base import CampaignEndpoint, reply
from campaign.api.replies import ERRORS
from campaign.http.problems import validating


class Drafts(CampaignEndpoint):
    @extend_schema(
        operation_id="drafts_list",
        summary="What the caller has typed and not sent, newest first",
        responses={200: drafts.DraftList} | ERRORS,
    )
    def get(self, request: Request, campaign: str) -> Response:
        return reply(drafts.of(self.seat))


class OneDraft(CampaignEndpoint):
    @extend_schema(
        summary="Save or close a draft, under an id of the caller's choosing",
        request=drafts.DraftVersion,
        responses={204: None} | ERRORS,
    )
    def put(self, request: Request, campaign: str, draft: str) -> Response:
        with validating():
            saved = drafts.SavedDraft(id=draft, **self.body(drafts.DraftVersion).pick(drafts.DraftVersion))
        drafts.save(self.seat, saved)
        return Response(status=204)
