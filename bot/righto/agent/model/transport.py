"""The SDK's HTTP client, straight on aiohttp and without httpx's own layers."""

from collections.abc import AsyncIterator
from typing import Any

import aiohttp
import httpx2

from righto.proxy import proxy_for

CONNECT_TIMEOUT = 10
KEEP_ALIVE = 30


class Transport(httpx2.AsyncClient):
    """For the server at `url`, through the proxy that the environment names for it."""

    def __init__(self, url: httpx2.URL) -> None:
        super().__init__(transport=httpx2.AsyncBaseTransport())  # `send` needs none.
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0, keepalive_timeout=KEEP_ALIVE),
            timeout=aiohttp.ClientTimeout(sock_connect=CONNECT_TIMEOUT),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=proxy_for(str(url)),
        )

    async def send(self, request: httpx2.Request, **_: Any) -> httpx2.Response:
        reply = await self._session.request(
            request.method,
            str(request.url),
            headers=request.headers.multi_items(),
            data=await request.aread(),
        )
        kind = {"content-type": reply.headers.get("content-type", "")}
        return httpx2.Response(reply.status, headers=kind, stream=_Body(reply), request=request)

    async def aclose(self) -> None:
        await self._session.close()


class _Body(httpx2.AsyncByteStream):
    def __init__(self, reply: aiohttp.ClientResponse) -> None:
        self._reply = reply

    def __aiter__(self) -> AsyncIterator[bytes]:
        return self._reply.content.iter_any()

    async def aclose(self) -> None:
        self._reply.release()
