"""An ASGI application that does network I/O in the event loop, and runs Django on a few long-lived threads.

Django's own handler starts a thread, and so opens a database connection, for every request: see docs/speed.md.
"""

import asyncio
import tempfile
from contextlib import suppress
from typing import Any, ClassVar

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.urls import Resolver404, ResolverMatch, resolve

from campaign.accounts import rate_limit
from campaign.http import input_limits, problems
from campaign.server.lanes import Lanes
from campaign.server.news import News

BODY_FAULT = "turnkeeper.body_fault"  # the key in `request.META` for `Body.fault`
# Seconds without a byte before a client is dropped.
PATIENCE_WITH_SENDER, PATIENCE_WITH_READER = 60, 300


def route_of(path: str) -> ResolverMatch | None:
    try:
        return resolve(path)
    except Resolver404:
        return None


class Body(tempfile.SpooledTemporaryFile[bytes]):
    size = 0
    fault: OSError | problems.TooOften | None = None  # why the body could not be stored
    # Bodies are read before authentication, so all the large ones in a process share one size limit.
    large: ClassVar[set["Body"]] = set()

    async def receive(self, receive: Any, headers: dict[bytes, bytes], limit: int) -> None:
        """Stores at most `limit` bytes, but reads on: a proxy that is cut off mid-upload would hide our error reply."""
        stated = int(headers.get(b"content-length", 0))
        if stated > input_limits.LARGEST_IMPORT or (stated > limit and b"expect" in headers):
            self.size = stated
            return
        more = True
        while more and self.size <= input_limits.LARGEST_IMPORT:
            message = await asyncio.wait_for(receive(), PATIENCE_WITH_SENDER)
            if message["type"] == "http.disconnect":
                raise RequestAborted
            self.size, more = self.size + len(message["body"]), message.get("more_body", False)
            if self.size <= limit and not self.fault:
                self.keep(message["body"])
        if self.size < stated:
            raise RequestAborted

    def keep(self, part: bytes) -> None:
        if self.size > input_limits.LARGEST_REQUEST:
            self.large.add(self)
        try:
            if self in self.large and sum(body.size for body in self.large) > input_limits.ALL_UPLOADS:
                raise problems.TooOften(rate_limit.MINUTE, case="uploads")
            self.write(part)
        except (OSError, problems.TooOften) as error:
            self.fault = error
            self.large.discard(self)
            self.truncate(0)

    def __exit__(self, *error: Any) -> None:
        self.large.discard(self)
        super().__exit__(*error)


async def read_in_threads(parts: Any) -> Any:
    while (part := await asyncio.to_thread(next, parts, None)) is not None:
        yield part


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self.lanes, self.news = Lanes(), News()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async def send_in_time(message: Any) -> None:
            await asyncio.wait_for(send(message), PATIENCE_WITH_READER)

        route = route_of(scope["path"])
        with suppress(RequestAborted, TimeoutError):
            if route and route.view_name == "pulse":
                is_news = await self.news.wait(route.kwargs["drawn"])
                response = HttpResponse(status=205 if is_news else 204, headers={"Cache-Control": "no-store"})
                await self.send_response(response, send_in_time)
            else:
                await self.serve(route, scope, receive, send_in_time)

    async def serve(self, route: ResolverMatch | None, scope: Any, receive: Any, send: Any) -> None:
        with Body(input_limits.LARGEST_REQUEST, buffering=0) as body:
            await body.receive(
                receive, dict(scope["headers"]), input_limits.largest_body(route.view_name if route else "")
            )
            body.seek(0)
            request, response = self.create_request(scope, body)
            if request is not None:
                # A chunked request has no Content-Length of its own.
                request.META |= {"CONTENT_LENGTH": str(body.size), BODY_FAULT: body.fault}
                response = await self.lanes.choose(request, route).run(self.respond, request)
            assert response is not None
            try:
                if isinstance(response, StreamingHttpResponse):
                    response.streaming_content = read_in_threads(iter(response))
                await self.send_response(response, send)
            finally:
                response.close()

    def respond(self, request: HttpRequest) -> HttpResponseBase:
        """Runs on a lane's thread. Database connections are per thread, so they are cleaned up here too."""
        signals.request_started.send(sender=type(self))
        try:
            return self.get_response(request)
        finally:
            close_old_connections()
