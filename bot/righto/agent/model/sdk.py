"""The openai SDK, loaded without its response types, which are four fifths of its start-up."""

from functools import cache, cached_property
from typing import cast, override

import httpx2

from righto.deferring import deferring

with deferring("openai.types"):
    import openai
    from openai._models import FinalRequestOptions

__all__ = ["Sdk", "openai"]

_parsed = cache(httpx2.URL)


class Sdk(openai.AsyncOpenAI):
    """Requests to one address differ only in their bodies, so the rest is worked out once."""

    async def send(self, method: str, url: str, body: bytes = b"") -> httpx2.Response:
        """The response, still unread. It is tried once, and has no time limit."""
        options = _options(method, url).model_copy(update={"content": body})
        return await self.request(httpx2.Response, options, stream=True)

    @override
    def _build_request(self, options: FinalRequestOptions, **_: int) -> httpx2.Request:
        url, body = _parsed(options.url), httpx2.ByteStream(cast(bytes, options.content))
        return httpx2.Request(options.method, url, headers=self._headers, stream=body)

    @cached_property
    def _headers(self) -> httpx2.Headers:
        """Without those about the SDK and this machine, which no server needs."""
        built = self._build_headers(_options("post", "")).items()
        return httpx2.Headers(
            {name: value for name, value in built if value and "stainless" not in name}
        )


@cache
def _options(method: str, url: str) -> FinalRequestOptions:
    return FinalRequestOptions.construct(
        method=method, url=url, max_retries=0, idempotency_key="", security={"bearer_auth": True}
    )
