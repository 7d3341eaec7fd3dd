"""The openai SDK, loaded without its response types, which are four fifths of its start-up."""

import sys
from functools import cache
from typing import cast, override

import httpx2

sys.set_lazy_imports_filter(lambda importer, name, names: name.startswith("openai.types"))
sys.set_lazy_imports("all")
try:
    import openai
    from openai._models import FinalRequestOptions
finally:
    sys.set_lazy_imports("normal")
    sys.set_lazy_imports_filter(None)

__all__ = ["Sdk", "openai"]


class Sdk(openai.AsyncOpenAI):
    """Requests to one address differ only in their bodies, so the rest is worked out once."""

    def __init__(self, api_key: str, base_url: str, http_client: httpx2.AsyncClient) -> None:
        super().__init__(api_key=api_key, base_url=base_url, http_client=http_client)
        self._heads: dict[str, tuple[httpx2.URL, httpx2.Headers]] = {}

    async def send(self, method: str, url: str, body: bytes = b"") -> httpx2.Response:
        """The response, still unread. It is tried once, and has no time limit."""
        options = _options(method, url).model_copy(update={"content": body})
        return await self.request(httpx2.Response, options, stream=True)

    @override
    def _build_request(self, options: FinalRequestOptions, **_: int) -> httpx2.Request:
        if options.url not in self._heads:
            first = super()._build_request(options)
            # No server needs to hear about the SDK and this machine.
            kept = {name: value for name, value in first.headers.items() if "stainless" not in name}
            kept.pop("content-length", None)
            self._heads[options.url] = first.url, httpx2.Headers(kept)
        url, headers = self._heads[options.url]
        body = httpx2.ByteStream(cast(bytes, options.content))
        return httpx2.Request(options.method, url, headers=headers, stream=body)


@cache
def _options(method: str, url: str) -> FinalRequestOptions:
    return FinalRequestOptions.construct(
        method=method, url=url, max_retries=0, idempotency_key="", security={"bearer_auth": True}
    )
