"""JSON from outside services, bounded in time and size, and cached."""

import asyncio
import json
from collections.abc import Mapping
from typing import Any, cast

from cachetools import TLRUCache
from pydantic import BaseModel
lazy import aiohttp

from righto_tools.kit.refusal import Unavailable

Query = Mapping[str, str | float]

TIMEOUT = 5
LARGEST = 2_000_000
CACHED = 2000


class Web:
    """One connection pool for all tools. People who ask the same thing share one request."""

    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None
        self._cache: TLRUCache[str, tuple[float, asyncio.Task[Any]]] = TLRUCache(
            CACHED, ttu=lambda _key, entry, now: now + entry[0]
        )

    async def get[Shape: BaseModel](
        self, service: str, url: str, query: Query, shape: type[Shape], keep: float = 0
    ) -> Shape:
        """The reply as a `shape`, kept for `keep` seconds, or else `service` is Unavailable."""
        key = json.dumps([url, query])
        if not (entry := self._cache.get(key)):
            entry = self._cache[key] = (keep, asyncio.create_task(self._fetch(url, query, shape)))
        try:
            return cast(Shape, await asyncio.shield(entry[1]))
        except aiohttp.ClientError, TimeoutError, ValueError:
            self._cache.pop(key, None)
            # The cause stays out of logs: its URL holds the person's words and the operator's key.
            raise Unavailable(f"{service} is unavailable right now. Try again soon.") from None

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def _fetch[Shape: BaseModel](self, url: str, query: Query, shape: type[Shape]) -> Shape:
        if not self._session:
            self._session = aiohttp.ClientSession(
                timeout=aiohttp.ClientTimeout(total=TIMEOUT),
                headers={"User-Agent": "Righto"},
                cookie_jar=aiohttp.DummyCookieJar(),
                raise_for_status=True,
            )
        async with self._session.get(url, params=query) as response:
            body = bytearray()
            async for chunk in response.content.iter_any():
                body += chunk
                if len(body) > LARGEST:
                    raise ValueError("The reply is too large.")
            return shape.model_validate_json(body)
