"""Slack's Web API, with every failure sorted into "later", "perhaps" and "never"."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

import aiohttp
from pydantic_core import from_json, to_json

from righto.outbox import TryAgain, Undeliverable
from righto.proxy import proxy_for
from righto.slack.sdk import AsyncWebClient

Json = dict[str, Any]

TIMEOUT = 15
MAY_HAVE_WORKED = {"internal_error", "fatal_error", "request_timeout", "service_unavailable"}
TOO_FAST = {"ratelimited", "rate_limited"}
# The operator can put these right, and what is waiting then goes out.
TOKEN_TROUBLE = {"invalid_auth", "not_authed", "token_revoked", "token_expired", "account_inactive"}
WITH_A_JSON_BODY = ("chat.", "views.", "agents.")
AS_JSON = {"Content-Type": "application/json;charset=utf-8"}


class SlackApi:
    """It never resends by itself, and holds calls back only once Slack has answered 429.

    Each call is one plain POST, which the SDK's client would make at nearly twice the cost.
    """

    def __init__(self, token: str, url: str) -> None:
        self._url = f"{url.rstrip('/')}/"
        self._bearer = {"Authorization": f"Bearer {token.strip()}"}
        self._session = aiohttp.ClientSession(
            timeout=aiohttp.ClientTimeout(total=TIMEOUT),
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            proxy=proxy_for(url),
        )
        self._not_before: dict[tuple[str, str], float] = {}

    def client(self) -> AsyncWebClient:
        """For Bolt, which opens its sockets with it."""
        client = AsyncWebClient(base_url=self._url, session=self._session, retry_handlers=[])
        client.proxy = proxy_for(self._url)  # Given None, it would choose one and ignore NO_PROXY.
        return client

    async def call(self, method: str, **arguments: Any) -> Json:
        """The reply, with the response's headers under "headers"."""
        # Posting is limited for each channel, and every other method for the workspace.
        limit = (method, arguments["channel"] if method == "chat.postMessage" else "")
        if (wait := self._not_before.get(limit, 0) - time.monotonic()) > 0:
            raise TryAgain("ratelimited", after=wait)
        self._not_before.pop(limit, None)
        url = self._url + method
        if method.startswith(WITH_A_JSON_BODY):
            response, body = await self._post(url, to_json(arguments), self._bearer | AS_JSON)
        else:
            response, body = await self._post(url, arguments, self._bearer)
        reply = _object(body)
        if response.status == 200 and reply.get("ok"):
            return reply | {"headers": response.headers}
        failure = _sorted(response, reply.get("error"))
        if isinstance(failure, TryAgain) and failure.after:
            self._not_before[limit] = time.monotonic() + failure.after
        raise failure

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

    async def respond(self, url: str, body: Json, replace: bool = False) -> None:
        """Answers a command or a press through its response URL, for that person's eyes only."""
        how = {"response_type": "ephemeral", "replace_original": replace}
        await self._hand_in(url, to_json(body | how), AS_JSON)

    async def upload(self, url: str, content: bytes) -> None:
        await self._hand_in(url, content, {})

    async def download(self, url: str, most: int) -> bytes:
        """Up to one byte more than `most`. The token goes to Slack's own hosts only."""
        host = urlsplit(url).hostname or ""
        if not host.endswith(".slack.com") and host != urlsplit(self._url).hostname:
            raise Undeliverable("the file is not kept in Slack")
        with _network():
            async with self._session.get(url, headers=self._bearer, allow_redirects=False) as file:
                if file.status != 200:
                    raise Undeliverable(f"HTTP {file.status}")
                try:
                    return await file.content.readexactly(most + 1)
                except asyncio.IncompleteReadError as whole:
                    return whole.partial

    async def close(self) -> None:
        await self._session.close()

    async def _hand_in(self, url: str, data: bytes, headers: Json) -> None:
        """Posts to a URL that Slack gave out, which needs no token."""
        response, _ = await self._post(url, data, headers)
        if (status := response.status) >= 300:
            raise _by_status(status, response.headers) or Undeliverable(f"HTTP {status}")

    async def _post(
        self, url: str, data: bytes | Json, headers: Json
    ) -> tuple[aiohttp.ClientResponse, bytes]:
        with _network():
            async with self._session.post(url, data=data, headers=headers) as response:
                return response, await response.read()


@contextmanager
def _network() -> Iterator[None]:
    try:
        yield
    except aiohttp.ClientConnectorError:
        raise TryAgain("no connection") from None
    except (aiohttp.ClientError, TimeoutError) as error:
        raise TryAgain(type(error).__name__, doubtful=True) from None


def _object(body: bytes) -> Json:
    """Empty if the body is anything else, such as an error page."""
    try:
        reply = from_json(body, cache_strings=False)
    except ValueError:
        return {}
    return reply if isinstance(reply, dict) else {}


def _sorted(response: aiohttp.ClientResponse, code: str | None) -> Exception:
    if failure := _by_status(429 if code in TOO_FAST else response.status, response.headers):
        return failure
    if not code or code in MAY_HAVE_WORKED:
        return TryAgain(code or "a reply that made no sense", doubtful=True)
    return TryAgain(code) if code in TOKEN_TROUBLE else Undeliverable(code)


def _by_status(status: int, headers: Mapping[str, str]) -> TryAgain | None:
    if status == 429:
        after = headers.get("Retry-After", "")
        return TryAgain("ratelimited", after=max(float(after), 0.1) if after.isdecimal() else 1)
    return TryAgain(f"HTTP {status}", doubtful=True) if status >= 500 else None
