"""What concerns the caller, and how they are told. A token cannot add a channel, or its thief would keep reading."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from campaign.api.base import Endpoint, reply
from campaign.api.replies import ERRORS
from campaign.notifications import notices, personal, wishes
from campaign.schema.notifications import Wishes
from rules.core.schema import Model


class NoticeList(Model):
    results: list[notices.Notice]


class Settings(Wishes):
    channels: personal.Channels


class Notices(Endpoint):
    @extend_schema(summary="What concerns the caller, in all their campaigns", responses={200: NoticeList} | ERRORS)
    def get(self, request: Request) -> Response:
        return reply(NoticeList(results=notices.on_the_site(self.caller)))


class Notifications(Endpoint):
    @extend_schema(
        summary="The caller's channels, kinds of message and quiet hours", responses={200: Settings} | ERRORS
    )
    def get(self, request: Request) -> Response:
        own = {name: getattr(self.caller, name) for name in Wishes.model_fields}
        return reply(Settings(**own, channels=personal.channels_of(self.caller)))

    @extend_schema(
        summary="Set the kinds of message, or quiet hours", request=Wishes, responses={200: Settings} | ERRORS
    )
    def patch(self, request: Request) -> Response:
        wishes.save(self.caller, self.body(Wishes))
        return self.get(request)


class Test(Endpoint):
    @extend_schema(summary="Send a test by `push`, `telegram` or `mail`", request=None, responses={204: None} | ERRORS)
    def post(self, request: Request, channel: str) -> Response:
        personal.send_test(self.caller, channel)
        return Response(status=204)


class OneDevice(Endpoint):
    @extend_schema(summary="Stop telling a browser, or the chat with the bot", responses={204: None} | ERRORS)
    def delete(self, request: Request, device: str) -> Response:
        personal.remove(self.caller, device)
        return Response(status=204)
