"""Ask a model for its next message, within a time limit."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import aclosing, suppress
from importlib import import_module
from typing import Literal

from pydantic_core import from_json, to_json

from righto.agent.model import chat, responses
from righto.agent.model.draft import Draft
from righto.agent.model.errors import ModelError, broke_off
from righto.agent.model.families import SMALL, is_large, is_local, size_in
from righto.agent.model.messages import Answer, Json, Message
from righto.agent.model.replay import replay
lazy from righto.agent.model.connection import Connection

DEFAULT_MODEL = "gpt-6-luna"
RETRY_PAUSE = 0.2
LISTING_TIMEOUT = 2
# Local servers default to about 0.8, at which a small model often passes over its best choice.
STEADY = {"temperature": 0.1}

OnText = Callable[[str], Awaitable[None]]


class Model:
    """One model on one server. `timeout` bounds a whole answer, its one retry included."""

    def __init__(
        self,
        name: str,
        *,
        api_key: str,
        base_url: str | None,
        api: Literal["chat", "responses"] | None,
        timeout: float,
        max_tokens: int,
        small: bool | None = None,
    ) -> None:
        self.name = name
        self.api = api or ("chat" if base_url else "responses")
        self._protocol = chat if self.api == "chat" else responses
        self._api_key = api_key
        self._base_url = base_url
        self._timeout = timeout
        self._max_tokens = max_tokens
        self._sampling = STEADY if is_local(base_url) and not is_large(name) else {}
        if small is None and (size := size_in(name)):
            small = size < SMALL
        self._small = small if is_local(base_url) else bool(small)
        self._connection: Connection | None = None
        self._warming = asyncio.Lock()
        self._tools: list[Json] = []
        self._tools_json = b""

    async def warm(self) -> None:
        """Import the SDK without holding up the event loop."""
        async with self._warming:
            if self._connection is None:
                await asyncio.to_thread(import_module, "righto.agent.model.connection")
                path = self._protocol.PATH
                self._connection = Connection(self._api_key, self._base_url, path)

    async def is_small(self) -> bool:
        """Unless that is known, a local server is asked, until it is up to answer."""
        if self._small is None:
            await self.warm()
            with suppress(ModelError, TimeoutError):
                async with asyncio.timeout(LISTING_TIMEOUT):
                    size = await self._connection.size() if self._connection else None
                self._small = bool(size and size < SMALL)
        return bool(self._small)

    async def ask(
        self,
        system: str,
        messages: Sequence[Message],
        tools: Sequence[Json],
        on_text: OnText | None = None,
    ) -> Answer:
        """The model's next message, or ModelError. `on_text` gets the text as it arrives."""
        if not self._connection:
            await self.warm()
        history = replay(messages)
        request = self._protocol.request(self.name, system, history, tools, self._max_tokens)
        body = self._encode(request | self._sampling)
        try:
            async with asyncio.timeout(self._timeout) as limit:
                draft = await self._draft(body, on_text)
        except TimeoutError:
            if not limit.expired():
                raise
            raise ModelError(f"the model did not answer in {self._timeout:g} s") from None
        return draft.answer(len(body), {call.id for each in messages for call in each.calls})

    async def close(self) -> None:
        if self._connection:
            await self._connection.close()
            self._connection = None

    def _encode(self, request: Json) -> bytes:
        """The tools are most of a request and seldom change, so their JSON is kept."""
        if not (tools := request.pop("tools", None)):
            return to_json(request)
        if tools != self._tools:
            self._tools, self._tools_json = tools, to_json(tools)
        return b'{"tools":%b,%b' % (self._tools_json, to_json(request)[1:])

    async def _draft(self, body: bytes, on_text: OnText | None) -> Draft:
        first = Draft()
        try:
            return await self._fill(first, body, on_text)
        except ModelError as error:
            # Text that someone has already seen cannot be taken back.
            if not error.passing or (on_text and first.text):
                raise
        await asyncio.sleep(RETRY_PAUSE)
        return await self._fill(Draft(), body, on_text)

    async def _fill(self, draft: Draft, body: bytes, on_text: OnText | None) -> Draft:
        if self._connection is None:
            raise ModelError("the model client was closed")
        async with aclosing(self._connection.post(body)) as pieces:
            async for piece in pieces:
                shown = len(draft.text)
                self._read(piece, draft)
                if draft.goes_round or (self._small and draft.writes_round):
                    return draft.cut_off()
                if on_text and len(draft.text) > shown:
                    await on_text(draft.text[shown:])
        if not draft.finished:
            raise broke_off()
        return draft

    def _read(self, piece: str | bytes, draft: Draft) -> None:
        if piece == "[DONE]":
            draft.finished |= self.api == "chat" and bool(draft.text or draft.calls)
            return
        read = self._protocol.read_event if isinstance(piece, str) else self._protocol.read_whole
        try:
            read(from_json(piece, cache_strings=False), draft)
        except ValueError, LookupError, TypeError, AttributeError, OverflowError:
            raise ModelError("the model server's answer made no sense") from None
