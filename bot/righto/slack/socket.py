"""Socket Mode, kept alive."""

import asyncio
import json
from contextlib import suppress

from righto import logs
from righto.slack.envelopes import by_a_person
from righto.slack.sdk import AsyncApp, AsyncSocketModeHandler, SocketModeClient, SocketModeRequest

PING = 3
TOLERATED = 4  # pings in a row at which the socket is down


class _Handler(AsyncSocketModeHandler):
    async def handle(self, client: SocketModeClient, req: SocketModeRequest) -> None:  # type: ignore[override]
        """Most events are Righto's own posts coming back. They need an ack, and none of Bolt."""
        event = req.payload.get("event", {})
        if event.get("type") == "message" and not by_a_person(event):
            await client.send_message(json.dumps({"envelope_id": req.envelope_id}))
        else:
            await super().handle(client, req)


class Socket:
    """The SDK reconnects by itself, but can get stuck on a dead URL. Then this starts afresh."""

    def __init__(self, app: AsyncApp, token: str, url: str) -> None:
        self._app = app
        self._token = token
        self._url: str | None = url
        self.connected = False

    async def run(self) -> None:
        while True:
            handler = _Handler(self._app, self._token, ping_interval=PING)
            handler.client.proxy = self._app.client.proxy
            handler.client.wss_uri, self._url = self._url, None
            try:
                with suppress(TimeoutError):
                    async with asyncio.timeout(PING * TOLERATED):
                        await handler.connect_async()  # type: ignore[no-untyped-call]
                    await self._watch(handler)
                logs.warn("socket_down")
            finally:
                self.connected = False
                with suppress(TimeoutError):
                    async with asyncio.timeout(1):
                        await handler.close_async()  # type: ignore[no-untyped-call]

    async def _watch(self, handler: AsyncSocketModeHandler) -> None:
        misses = 0
        while misses < TOLERATED:
            self.connected = await handler.client.is_connected()
            misses = 0 if self.connected else misses + 1
            await asyncio.sleep(PING)
