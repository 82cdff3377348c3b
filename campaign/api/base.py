import codecs
from typing import Any, TypeVar, cast

from django.http import HttpRequest
from django.utils import translation
from drf_spectacular.utils import OpenApiParameter
from pydantic import BaseModel, TypeAdapter
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign.accounts import access, rate_limit, visits
from campaign.engine.reader import Reader
from campaign.http import input_limits
from campaign.http.problems import validating
from campaign.models import Membership, User
from campaign.wording.game import Wording
from rules.core.schema import Id

M = TypeVar("M", bound=BaseModel)

AS = OpenApiParameter("as", description="GM only: the id of the member to read it as.")


class Endpoint(APIView):
    wording: Wording | None = None
    costly = False  # if True, reads count towards the rate limit too; writes always do

    @property
    def caller(self) -> User:
        return cast(User, self.request.user)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if self.caller.language:
            translation.activate(self.caller.language)
        input_limits.require_utf8(request.META.get("QUERY_STRING", ""))
        if self.costly or request.method not in SAFE_METHODS:
            rate_limit.count_request(self.caller)

    def raw_body(self) -> bytes:
        body = cast(HttpRequest, self.request).body.removeprefix(codecs.BOM_UTF8)
        if body.count(b"[") + body.count(b"{") > input_limits.DEEPEST_JSON:
            input_limits.require_shallow_json(body)
        return body

    def body(self, model: type[M]) -> M:
        """Validates the request's body. An empty body counts as `{}`."""
        with validating():
            return model.model_validate_json(self.raw_body().strip() or b"{}", strict=True)

    def tagged_body(self, union: TypeAdapter[M]) -> M:
        with validating(tagged=True):
            return union.validate_json(self.raw_body(), strict=True)


class CampaignEndpoint(Endpoint):
    seat: Membership
    reader: Reader

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.seat = access.seat_of(self.caller, kwargs["campaign"])
        visits.note_visit(self.seat, by_itself=request.method in SAFE_METHODS)
        self.reader = Reader(self.seat)
        self.wording = self.reader.wording
        if not (self.caller.language or "Accept-Language" in request.headers):
            translation.activate(self.seat.campaign.language)


class ReadingEndpoint(CampaignEndpoint):
    """The GM can read it as any member would."""

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if member := request.query_params.get("as"):
            with validating():
                self.reader = Reader(access.seat_to_see_as(self.seat, TypeAdapter(Id).validate_python(member)))

    def query(self, model: type[M]) -> M:
        with validating():
            return model.model_validate(
                {name: value for name, value in self.request.GET.items() if value and name != "as"}
            )


def parameters(query: type[BaseModel]) -> list[OpenApiParameter]:
    fields = query.model_json_schema()["properties"]
    return [
        *(
            OpenApiParameter(name, part.get("anyOf", [part])[0], description=part.get("description", ""))
            for name, part in fields.items()
        ),
        AS,
    ]


def reply(body: BaseModel, status: int = 200) -> Response:
    return Response(body.model_dump(mode="json"), status=status)
