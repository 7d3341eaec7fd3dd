"""One session with a server, through the official SDK."""

import asyncio
import json
import logging
import os
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Any

import httpx2
from mcp import Client, MCPError, StdioServerParameters, stdio_client, types
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client

from righto.mcp_client.config import Server
from righto.mcp_client.remote import Offer, Output

MOST_PAGES = 20
UNKNOWN_OUTCOME = (types.CONNECTION_CLOSED, types.REQUEST_TIMEOUT, types.INTERNAL_ERROR)


class Session:
    def __init__(self, client: Client) -> None:
        self._client = client

    async def offers(self) -> list[Offer]:
        """Its tools. Hints such as read-only are left behind: a server can claim anything."""
        offers: list[Offer] = []
        cursor = None
        for _ in range(MOST_PAGES):
            page = await self._client.list_tools(cursor=cursor)
            offers += [Offer(t.name, t.description or "", t.input_schema) for t in page.tools]
            if not (cursor := page.next_cursor):
                break
        return offers

    async def call(self, name: str, arguments: dict[str, Any]) -> Output:
        try:
            result = await self._client.call_tool(name, arguments)
        except MCPError as error:
            if error.code in UNKNOWN_OUTCOME:
                raise
            return Output(error.message, failed=True)
        text = "\n".join(map(_words, result.content))
        if not text and result.structured_content is not None:
            text = json.dumps(result.structured_content, ensure_ascii=False)
        return Output(text, failed=result.is_error)


@asynccontextmanager
async def open_session(server: Server, patience: float) -> AsyncIterator[Session]:
    """Raises TimeoutError unless the server has answered within `patience` seconds."""
    # The SDK logs an error for each stray line that a server prints.
    logging.getLogger("mcp").setLevel(logging.CRITICAL)
    async with AsyncExitStack() as stack:
        if server.command:
            # It gets its own `env`, and of ours only the SDK's few: HOME, PATH and the like.
            # Servers write requests to stderr, so that goes nowhere.
            child = StdioServerParameters(
                command=os.path.expanduser(server.command),
                args=server.args,
                env=server.env,
                cwd=server.cwd,
            )
            nowhere = stack.enter_context(open(os.devnull, "w"))  # noqa: SIM115
            transport = stdio_client(child, nowhere)
        elif server.type.lower() == "sse":
            transport = sse_client(server.url, server.headers)
        else:
            http = await asyncio.to_thread(httpx2.AsyncClient, headers=server.headers, timeout=None)
            await stack.enter_async_context(http)
            transport = streamable_http_client(server.url, http_client=http)
        client = Client(transport, cache=None, validate_tool_results=False)
        async with asyncio.timeout(patience) as limit, client:
            limit.reschedule(None)
            yield Session(client)


def explain(error: BaseException, server: Server) -> str:
    """What went wrong and what to check. The error's own words may hold secrets."""
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, TimeoutError):
        return "it did not answer in time"
    if server.command and isinstance(
        error, FileNotFoundError | PermissionError | NotADirectoryError
    ):
        return 'it can\'t be started. Check its "command" and "cwd", and PATH'
    if server.command:
        return 'it stopped, or does not speak MCP. Run its "command" by hand to see why'
    if isinstance(error, httpx2.TransportError):
        return 'it can\'t be reached. Check its "url", and its certificate'
    return 'it refused, or does not speak MCP. Check its "url", "type" and "headers"'


def _words(block: types.ContentBlock) -> str:
    match block:
        case types.TextContent(text=text):
            return text
        case types.EmbeddedResource(resource=types.TextResourceContents(text=text)):
            return text
        case types.ResourceLink():
            return f"{block.name}: {block.uri}"
    return f"[{block.type} left out]"
