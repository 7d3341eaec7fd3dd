"""Keeps one server connected and its tools in the registry. Its troubles go no further."""

import asyncio
import time
from contextlib import suppress
from importlib import import_module
from typing import Any

from righto import logs
from righto.mcp_client.config import Server
from righto.mcp_client.remote import Offer, Output, RemoteTool, adopt
from righto_tools.kit import Registry, Unavailable
lazy from righto.mcp_client.session import Session, explain, open_session

START_SECONDS = 120  # npx and uvx may first have to download it.
EARLY_SECONDS = 5
CHECK_EVERY = 60
MOST_TOOLS = 128  # in one request to a model


class Connection:
    def __init__(self, server: Server, registry: Registry) -> None:
        self._server = server
        self._registry = registry
        self._offers: list[Offer] | None = None
        self._tools: list[RemoteTool] = []
        self._began = time.monotonic()
        self._tried = asyncio.Event()
        self._wanted = asyncio.Event()
        self._callers: list[asyncio.Future[Session | None]] = []

    async def keep(self) -> None:
        """Connects, and again whenever the server is lost, until it is cancelled."""
        server = self._server
        if not server.users:
            return logs.warn("mcp_server_unused", server=server.name, cause='it has no "users"')
        try:
            await asyncio.to_thread(import_module, "righto.mcp_client.session")
        except ImportError as error:
            self._tried.set()
            return logs.failure("mcp_sdk_broken", error)
        pause, last_cause = 1, ""
        while True:
            was_up = False
            try:
                async with open_session(server, START_SECONDS) as session:
                    await self._refresh(session)
                    logs.event("mcp_server_up", server=server.name, tools=len(self._tools))
                    was_up, pause, last_cause = True, 1, ""
                    while True:
                        await self._answer_and_rest(session, CHECK_EVERY)
                        await self._refresh(session)
            except Exception as error:
                if (task := asyncio.current_task()) and task.cancelling():
                    raise  # Closing failed while Righto was stopping.
                if (cause := explain(error, server)) != last_cause:
                    logs.warn("mcp_server_down", server=server.name, cause=cause)
                last_cause = cause
            if was_up and self._callers:
                continue
            await self._answer_and_rest(None, pause)
            pause = min(2 * pause, CHECK_EVERY)

    async def arrival(self, person: str, name: str) -> None:
        """Just after start-up, waits for the first try: longer if `name` may be its tool.

        Raises Unavailable for such a name if the server has never listed its tools.
        """
        server = self._server
        if server.people is not None and person not in server.people:
            return
        its_own = name.startswith(server.prefix)
        if not self._tried.is_set() and (its_own or not name):
            seconds = server.seconds if name else self._began + EARLY_SECONDS - time.monotonic()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._tried.wait(), seconds)
        if its_own and self._offers is None:
            self._wanted.set()
            raise self._down(name)

    def _down(self, name: str) -> Unavailable:
        server = self._server.name
        return Unavailable(f"The {server} server is unavailable, so I did not run {name}.")

    async def _call(self, name: str, read_only: bool, arguments: dict[str, Any]) -> Output:
        """Sends a call once, and only to a server that has just answered."""
        server, session = self._server, None
        checked = asyncio.Future[Session | None]()
        self._callers.append(checked)
        self._wanted.set()
        try:
            async with asyncio.timeout(server.seconds):
                if session := await checked:
                    return await session.call(name, arguments)
        except Exception as error:
            logs.warn("mcp_call_failed", server=server.name, error=type(error).__name__)
            self._wanted.set()
        if not session:
            raise self._down(name)
        unsure = " I can't tell whether it took effect, and won't try again, so please check."
        raise Unavailable(
            f"The {server.name} server did not answer {name}.{'' if read_only else unsure}"
        )

    async def _answer_and_rest(self, session: Session | None, seconds: float) -> None:
        self._tried.set()
        self._wanted.clear()
        while self._callers:
            if not (caller := self._callers.pop()).done():
                caller.set_result(session)
        with suppress(TimeoutError):
            await asyncio.wait_for(self._wanted.wait(), seconds)

    async def _refresh(self, session: Session) -> None:
        """Lists its tools, which also shows that it is alive."""
        async with asyncio.timeout(self._server.seconds):
            offers = await session.offers()
        if offers == self._offers:
            return
        old = {each.name for each in self._tools}
        taken = self._registry.tools.keys() - old
        tools = await asyncio.to_thread(adopt, self._server, offers, taken, self._call)
        others = {each.name: each for each in self._registry if each.name not in old}
        room = max(0, MOST_TOOLS - sum(each.for_model for each in others.values()))
        if len(tools) > room:
            logs.warn("mcp_tools_left_out", server=self._server.name, count=len(tools) - room)
        self._offers, self._tools = offers, tools[:room]
        self._registry.tools = others | {each.name: each for each in self._tools}
