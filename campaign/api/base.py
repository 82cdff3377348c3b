import codecs
from typing import Any, TypeVar, cast

from django.http import HttpRequest
from django.utils import translation
from pydantic import BaseModel, TypeAdapter
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from campaign import access
from campaign.models import Membership, User
from campaign.problems import validating
from campaign.read import Reader
from campaign.wording.base import Wording

M = TypeVar("M", bound=BaseModel)


class Endpoint(APIView):
    wording: Wording | None = None

    @property
    def caller(self) -> User:
        return cast(User, self.request.user)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        if self.caller.language:
            translation.activate(self.caller.language)

    def raw_body(self) -> bytes:
        return cast(HttpRequest, self.request).body.removeprefix(codecs.BOM_UTF8)

    def body(self, model: type[M]) -> M:
        """No body at all is an empty object."""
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
        self.reader = Reader(self.seat)
        self.wording = self.reader.wording
        if not (self.caller.language or "Accept-Language" in request.headers):
            translation.activate(self.seat.campaign.language)


def reply(body: BaseModel, status: int = 200) -> Response:
    return Response(body.model_dump(mode="json"), status=status)
