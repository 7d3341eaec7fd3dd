"""Socket Mode, kept alive."""

import asyncio
from contextlib import suppress

from slack_bolt.adapter.socket_mode.aiohttp import AsyncSocketModeHandler
from slack_bolt.async_app import AsyncApp

from righto import logs

PING = 3
TOLERATED = 4  # pings in a row at which the socket is down


class Socket:
    """The SDK reconnects by itself, but can get stuck on a dead URL. Then this starts afresh."""

    def __init__(self, app: AsyncApp, token: str, url: str) -> None:
        self._app = app
        self._token = token
        self._url: str | None = url
        self.connected = False

    async def run(self) -> None:
        while True:
            handler = AsyncSocketModeHandler(self._app, self._token, ping_interval=PING)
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
