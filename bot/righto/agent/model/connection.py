"""HTTP through the openai SDK, without its response types, which cost more than the request.

Importing this is slow; `Model.warm` does it in a thread.
"""

from collections.abc import AsyncGenerator
from functools import cached_property
from typing import cast

import aiohttp
import httpx2
from pydantic_core import from_json

from righto.agent.model.errors import ModelError, broke_off, refusal
from righto.agent.model.events import Events
from righto.agent.model.sdk import Sdk, openai
from righto.agent.model.transport import Transport

OPENAI_URL = "https://api.openai.com/v1"
LOADING = 503


class Connection:
    """To one `path` of the model server."""

    def __init__(self, api_key: str, base_url: str | None, path: str) -> None:
        self._api_key = api_key.strip()
        self._base_url = base_url
        self._root = (base_url or OPENAI_URL).rstrip("/")
        self._url = self._root + path

    @cached_property
    def _sdk(self) -> Sdk:
        if not (self._api_key or self._base_url):
            raise ModelError("no API key is set", "OPENAI_API_KEY")
        if not (self._api_key.isascii() and self._api_key.isprintable()):
            raise ModelError("the API key holds characters that no key has", "OPENAI_API_KEY")
        url = httpx2.URL(self._url)
        if url.scheme not in ("http", "https") or not url.host:
            raise httpx2.InvalidURL("")
        if url.userinfo:
            raise ModelError("the model server's address holds a login, which can't be used")
        return Sdk(
            api_key=self._api_key or "none",  # The SDK insists on one; local servers ignore it.
            base_url=self._base_url or OPENAI_URL,
            http_client=Transport(url),
        )

    async def post(self, body: bytes) -> AsyncGenerator[str | bytes]:
        """The data of each streamed event as text or, if there is no stream, the body as bytes."""
        try:
            response = await self._sdk.send("post", self._url, body)
        except httpx2.InvalidURL:
            raise ModelError("the model server's address is not an http(s) URL") from None
        except openai.APIStatusError as error:
            raise refusal(error.status_code, error.response.text) from None
        except (openai.OpenAIError, httpx2.HTTPError, aiohttp.ClientError) as error:
            if isinstance(error.__cause__, aiohttp.ClientConnectorCertificateError):
                raise ModelError("the model server's certificate is not trusted") from None
            raise ModelError("the model server could not be reached", passing=True) from None
        try:
            if "text/event-stream" not in response.headers["content-type"]:
                yield await response.aread()
                return
            events = Events()
            async for chunk in cast(httpx2.AsyncByteStream, response.stream):
                for data in events.read(chunk):
                    yield data
        except httpx2.HTTPError, aiohttp.ClientError:
            raise broke_off() from None
        finally:
            await response.aclose()

    async def size(self) -> float | None:
        """The model's number of parameters, which llama.cpp lists. Other servers do not."""
        try:
            response = await self._sdk.send("get", f"{self._root}/models")
            listing = from_json(await response.aread())
        except openai.APIStatusError as error:
            if error.status_code == LOADING:
                raise refusal(LOADING, "") from None
            return None
        except openai.OpenAIError, httpx2.InvalidURL, aiohttp.ClientError:
            raise ModelError("the model server could not be reached") from None
        except ValueError:
            return None
        match listing:
            case {"data": [{"meta": {"n_params": int(parameters)}}]}:
                return parameters
        return None

    async def close(self) -> None:
        if "_sdk" in vars(self):
            await self._sdk.close()
