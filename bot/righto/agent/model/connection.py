"""HTTP through the openai SDK, without its response types, which cost more than the request.

Importing this is slow; `Model.warm` does it in a thread.
"""

from collections.abc import AsyncGenerator
from functools import cached_property

import aiohttp
import httpx2
import openai

from righto.agent.model.errors import ModelError, broke_off, refusal

OPENAI_URL = "https://api.openai.com/v1"
CONNECT_TIMEOUT = 10
# The aiohttp transport reads 0 as no cap, and None as 100.
LIMITS = httpx2.Limits(max_connections=0, keepalive_expiry=30)


class Connection:
    def __init__(self, api_key: str, base_url: str | None) -> None:
        self._api_key = api_key.strip()
        self._base_url = base_url

    @cached_property
    def _sdk(self) -> openai.AsyncOpenAI:
        if not (self._api_key or self._base_url):
            raise ModelError("no API key is set", "OPENAI_API_KEY")
        if not (self._api_key.isascii() and self._api_key.isprintable()):
            raise ModelError("the API key holds characters that no key has", "OPENAI_API_KEY")
        url = httpx2.URL(self._base_url or OPENAI_URL)
        if url.scheme not in ("http", "https") or not url.host:
            raise httpx2.InvalidURL("")
        return openai.AsyncOpenAI(
            api_key=self._api_key or "none",  # The SDK insists on one; local servers ignore it.
            base_url=url,
            max_retries=0,
            timeout=httpx2.Timeout(None, connect=CONNECT_TIMEOUT),
            http_client=openai.DefaultAioHttpClient(limits=LIMITS),
        )

    async def post(self, path: str, body: bytes) -> AsyncGenerator[str | bytes]:
        """The data of each streamed event as text or, if there is no stream, the body as bytes."""
        try:
            response = await self._sdk.post(
                path, cast_to=httpx2.Response, content=body, stream=True
            )
        except httpx2.InvalidURL:
            raise ModelError("the model server's address is not an http(s) URL") from None
        except openai.APIStatusError as error:
            raise refusal(error.status_code, error.response.text) from None
        except (openai.OpenAIError, httpx2.HTTPError, aiohttp.ClientError):
            raise ModelError("the model server could not be reached", passing=True) from None
        try:
            if "text/event-stream" not in response.headers.get("content-type", ""):
                yield await response.aread()
                return
            async for event in httpx2.EventSource(response):
                if event.data:
                    yield event.data
        except (httpx2.HTTPError, aiohttp.ClientError):
            raise broke_off() from None
        finally:
            await response.aclose()

    async def close(self) -> None:
        if "_sdk" in vars(self):
            await self._sdk.close()
