"""Commands that are asked for together go to Redis together, on one connection.

That costs a fraction of taking a pooled connection for each, and less the busier the worker is.
"""

import asyncio
from typing import Any

import hiredis
from redis.asyncio import Redis
from redis.asyncio.connection import Connection
from redis.exceptions import DataError

from righto.store.line import CLOSED, NO_ANSWER, Line, Waiting, fail


class Batches:
    def __init__(self, client: Redis, timeout: float) -> None:
        self._client = client
        self._timeout = timeout
        self._unsent: list[Waiting] = []
        self._connection: Connection | None = None
        self._line: Line | None = None
        self._opening: asyncio.Task[None] | None = None

    def call(self, command: tuple[Any, ...]) -> asyncio.Future[Any]:
        """A command that cannot be encoded fails here, and so fails no other."""
        name, *arguments = command
        try:
            packed = hiredis.pack_command((*name.split(), *arguments))
        except TypeError as error:
            raise DataError(error) from None
        loop = asyncio.get_running_loop()
        if not self._unsent:
            loop.call_soon(self._flush)
        self._unsent.append(Waiting(name, packed, reply := loop.create_future()))
        return reply

    async def close(self) -> None:
        if self._opening and self._opening.cancel():
            await asyncio.wait([self._opening])
        fail(self._take(), ConnectionError(CLOSED))
        if self._line:
            self._line.drop(ConnectionError(CLOSED))
        if self._connection:
            await self._connection.disconnect(nowait=True)

    def _take(self) -> list[Waiting]:
        unsent, self._unsent = self._unsent, []
        return [each for each in unsent if not each.reply.done()]

    def _flush(self) -> None:
        if self._line and self._line.is_open:
            self._line.send(self._take())
        elif self._unsent and (not self._opening or self._opening.done()):
            self._opening = asyncio.create_task(self._open())

    async def _open(self) -> None:
        """What is asked for meanwhile waits for this, and fails with it."""
        try:
            async with asyncio.timeout(self._timeout):
                connection = await self._connect()
            self._line = Line(connection, self._client.response_callbacks, self._timeout)
        except TimeoutError, UnicodeError:
            fail(self._take(), ConnectionError(NO_ANSWER))
        except Exception as error:
            fail(self._take(), error)
        else:
            self._line.send(self._take())

    async def _connect(self) -> Connection:
        if connection := self._connection:
            await connection.disconnect(nowait=True)
            await connection.connect()  # type: ignore[no-untyped-call]
        else:
            pool = self._client.connection_pool
            connection = self._connection = await pool.get_connection()  # type: ignore[no-untyped-call]
        return connection
