"""Slack's Web API, with every failure sorted into "later", "perhaps" and "never"."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from slack_sdk.errors import SlackApiError
from slack_sdk.web.async_client import AsyncWebClient

from righto.outbox import TryAgain, Undeliverable

Json = dict[str, Any]

TIMEOUT = 15
MAY_HAVE_WORKED = {"internal_error", "fatal_error", "request_timeout", "service_unavailable"}
TOO_FAST = {"ratelimited", "rate_limited"}
# The operator can put these right, and what is waiting then goes out.
TOKEN_TROUBLE = {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}
WITH_A_JSON_BODY = ("chat.", "views.", "agents.")


class SlackApi:
    """It never resends by itself, and holds calls back only once Slack has answered 429."""

    def __init__(self, token: str, url: str) -> None:
        self._token = token
        self._session = aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(total=TIMEOUT), connector=aiohttp.TCPConnector(limit=0)
        )
        self._client = self.client(url, token)
        self._not_before: dict[tuple[str, str], float] = {}

    def client(self, url: str, token: str | None = None) -> AsyncWebClient:
        return AsyncWebClient(token, url, session=self._session, retry_handlers=[])

    async def call(self, method: str, **arguments: Any) -> Json:
        """The reply, with the response's headers under "headers"."""
        # Posting is limited for each channel, and every other method for the workspace.
        limit = (method, arguments["channel"] if method == "chat.postMessage" else "")
        if (wait := self._not_before.get(limit, 0) - time.monotonic()) > 0:
            raise TryAgain("ratelimited", after=wait)
        self._not_before.pop(limit, None)
        body: Json = {"json" if method.startswith(WITH_A_JSON_BODY) else "data": arguments}
        try:
            with _network():
                response = await self._client.api_call(method, **body)
        except SlackApiError as error:
            failure = _sorted(error)
            if isinstance(failure, TryAgain) and failure.after:
                self._not_before[limit] = time.monotonic() + failure.after
            raise failure from None
        return {**response.data, "headers": response.headers}  # type: ignore[dict-item]

    async def insist(self, method: str, patience: float, **arguments: Any) -> Json:
        """A reading call, repeated for up to `patience` seconds."""
        deadline, pause = time.monotonic() + patience, 0.25
        while True:
            try:
                return await self.call(method, **arguments)
            except TryAgain as again:
                pause = again.after or min(2 * pause, 10)
                if time.monotonic() + pause > deadline:
                    raise
                await asyncio.sleep(pause)

    async def pages(
        self, method: str, field: str, patience: float, **arguments: Any
    ) -> AsyncIterator[Any]:
        cursor: Json = {}
        while True:
            page = await self.insist(method, patience, limit=200, **arguments, **cursor)
            for each in page.get(field, ()):
                yield each
            if not (following := (page.get("response_metadata") or {}).get("next_cursor")):
                return
            cursor = {"cursor": following}

    async def send(self, url: str, **body: Any) -> None:
        """Posts to a URL that Slack gave out: a response URL, or one for an upload."""
        with _network():
            async with self._session.post(url, **body) as response:
                await response.read()
        if response.status >= 300:
            raise _by_status(response.status, response.headers) or Undeliverable(
                f"HTTP {response.status}"
            )

    async def download(self, url: str, most: int) -> bytes:
        """Up to one byte more than `most`. The token goes to Slack's own hosts only."""
        host = urlsplit(url).hostname or ""
        if not host.endswith(".slack.com") and host != urlsplit(self._client.base_url).hostname:
            raise Undeliverable("the file is not kept in Slack")
        headers = {"Authorization": f"Bearer {self._token}"}
        with _network():
            async with self._session.get(url, headers=headers, allow_redirects=False) as response:
                if response.status != 200:
                    raise Undeliverable(f"HTTP {response.status}")
                try:
                    return await response.content.readexactly(most + 1)
                except asyncio.IncompleteReadError as whole:
                    return whole.partial

    async def close(self) -> None:
        await self._session.close()


@contextmanager
def _network() -> Iterator[None]:
    try:
        yield
    except aiohttp.ClientConnectorError:
        raise TryAgain("no connection") from None
    except (aiohttp.ClientError, TimeoutError) as error:
        raise TryAgain(type(error).__name__, doubtful=True) from None


def _sorted(error: SlackApiError) -> Exception:
    response = error.response
    data = getattr(response, "data", None)
    code = data.get("error") if isinstance(data, dict) else None
    status = getattr(response, "status_code", 500)
    if failure := _by_status(429 if code in TOO_FAST else status, response.headers):
        return failure
    if not code or code in MAY_HAVE_WORKED:
        return TryAgain(code or "a reply that made no sense", doubtful=True)
    return TryAgain(code) if code in TOKEN_TROUBLE else Undeliverable(code)


def _by_status(status: int, headers: Mapping[str, str]) -> TryAgain | None:
    if status == 429:
        after = headers.get("Retry-After", "")
        return TryAgain("ratelimited", after=max(float(after), 0.1) if after.isdecimal() else 1)
    return TryAgain(f"HTTP {status}", doubtful=True) if status >= 500 else None
