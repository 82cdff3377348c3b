"""An ASGI application whose answer is far more than a socket holds. It says at /healthz how much of it was taken."""

MEGABYTES = 100
taken = 0


async def application(scope, receive, send):
    global taken
    await send({"type": "http.response.start", "status": 200, "headers": []})
    if scope["path"] != "/healthz":
        for _ in range(MEGABYTES):
            await send({"type": "http.response.body", "body": bytes(2**20), "more_body": True})
            taken += 1
    await send({"type": "http.response.body", "body": str(taken).encode()})
